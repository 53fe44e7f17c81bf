"""From a move that lost win chance to a Mistake: its refutation, the threat before it, and its habits."""

import chess

from engine.habits import tag_mistake
from engine.habits.evidence import Evidence, GameContext
from engine.material import SERIOUS, after, material_gain
from engine.phrases import Phrase, template
from engine.reasons.motifs import themes
from engine.reasons.refutation import Refutation, follow
from engine.review.findings import Mistake
from engine.uci.protocol import EngineLine
from engine.uci.stockfish import Stockfish
from translations import gettext_noop

SHOWN = 10
"""Plies of an engine line that are worth stepping through."""
AS_BAD = 15.0
"""Points of win chance within which passing is as bad as the move, so that the move changed nothing."""

STALEMATE = template("mistake.stalemate", gettext_noop("{played} ended the game in a draw by stalemate."))
DRAWN = template("mistake.drawn", gettext_noop("{played} ended the game in a draw."))
UNEXPLAINED = template("mistake.unexplained", gettext_noop("{played} was a mistake: {aftermath}."))


def examine(
    engine: Stockfish,
    board: chess.Board,
    move: chess.Move,
    *,
    best: EngineLine,
    reply: EngineLine,
    chances: tuple[float, float],
    setting: GameContext,
    nodes: int,
) -> Mistake:
    """`best` and `reply` are searches from before and after the move; `nodes` is for each further search."""
    refutation = follow(engine, after(board, move), reply, nodes)
    threat = _standing_threat(engine, board, move, refutation.line, nodes)
    scene = Evidence(board, move, best, refutation.line, threat, *chances, setting)
    cause, circumstance = tag_mistake(scene)
    sentences = [*cause.phrases] if cause else [_plain_account(scene)]
    if not cause or cause.habit != "missed_tactic":
        sentences.append(scene.better_move)
    if circumstance:
        sentences += circumstance.phrases
    return Mistake(
        ply=setting.ply,
        fen=board.fen(),
        played=move.uci(),
        best=best.moves[0].uci(),
        win_before=round(scene.win_before, 1),
        win_after=round(scene.win_after, 1),
        phase=setting.phase,
        explanation="",
        phrases=tuple(sentences),
        best_line=shown(best),
        refutation=shown(refutation.line),
        threat=threat.moves[0].uci() if threat else None,
        motifs=themes(board, move, _combination(scene, refutation)),
        tags=tuple(tag for tag in (cause, circumstance) if tag),
    )


def shown(line: EngineLine) -> tuple[str, ...]:
    return tuple(move.uci() for move in line.moves[: 2 * SHOWN if line.mates_in else SHOWN])


def _combination(scene: Evidence, refutation: Refutation) -> tuple[chess.Move, ...]:
    """The forced part of the refutation, and in any case the move that cashes a tactic."""
    return refutation.line.moves[: max(refutation.forced, 3 if scene.loss or scene.win_after < 40 else 1)]


def _standing_threat(
    engine: Stockfish, board: chess.Board, move: chess.Move, refutation: EngineLine, nodes: int
) -> EngineLine | None:
    """The refutation's first move, if it would have won just the same had the player passed."""
    if board.is_check() or not refutation.moves:
        return None
    # A check only puts the threat off by a move.
    delay = 2 if board.gives_check(move) and len(refutation.moves) > 2 else 0
    passed = chess.Board(after(board, chess.Move.null()).fen())
    replies = (refutation.moves[0], refutation.moves[delay])
    # On either square of the move, the same reply would be a different move had the player passed.
    changed = (move.from_square, move.to_square)
    usable = [one for one in replies if one.to_square not in changed and passed.is_legal(one)]
    reply = next((one for one in usable if not delay or passed.is_capture(one)), None)
    if reply is None:
        return None
    line = engine.search(passed, nodes, searchmoves=[reply])[0]
    wins = line.mates_in or material_gain(passed, line.moves, passed.turn, SERIOUS)
    return line if wins and line.chance >= refutation.chance - AS_BAD else None


def _plain_account(scene: Evidence) -> Phrase:
    """What happened, for a mistake that shows none of the habits."""
    if scene.result.is_stalemate():
        return STALEMATE(played=scene.played)
    if not scene.refutation.moves:
        return DRAWN(played=scene.played)
    return UNEXPLAINED(played=scene.played, aftermath=scene.sequel)
