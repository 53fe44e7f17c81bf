"""From a move that lost win chance to a Mistake: its refutation, the threat before it, and its habits."""

from dataclasses import replace

import chess

from engine.chances import MISTAKE
from engine.habits import exact_cause, tag_mistake
from engine.habits.evidence import Evidence, GameContext
from engine.habits.king_safety import is_about_the_king
from engine.habits.tag import Tag
from engine.material import SERIOUS, after, material_gain
from engine.phases import phase_after
from engine.phrases import Phrase, template
from engine.reasons.defence import natural_line
from engine.reasons.motifs import themes
from engine.reasons.refutation import Refutation, follow, lengthened
from engine.review.findings import Mistake
from engine.uci.protocol import EngineLine
from engine.uci.stockfish import Stockfish
from engine.wording import notation
from translations import gettext_noop

SHOWN = 10
"""Plies of an engine line that are worth stepping through."""
AS_BAD = 15.0
"""Points of win chance within which passing is as bad as the move, so that the move changed nothing."""


THOROUGH = 10_000
"""Nodes for each further search from which short lines are lengthened, and the natural defence tried."""
SECOND_IDEA = 0.7
"""The share of the main idea's weight from which another is listed."""

FOUND = template("mistake.found", gettext_noop("Your opponent found {reply}."))
OTHER_WAY = template(
    "mistake.other_way", gettext_noop("Your opponent played {reply} instead, which was strong too.")
)
MISSED = template("mistake.missed", gettext_noop("Your opponent missed it and played {reply}."))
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
    """Examine a mistake.

    `best` and `reply` are searches before and after it; `nodes` is for each further one.
    """
    if nodes >= THOROUGH:
        best = lengthened(engine, board, best, nodes // 4)
        reply = lengthened(engine, after(board, move), reply, nodes // 4)
    refutation = follow(engine, after(board, move), reply, nodes)
    threat = _standing_threat(engine, board, move, refutation.line, nodes)
    evidence = Evidence(board, move, best, refutation.line, threat, *chances, setting)
    if nodes >= THOROUGH and not exact_cause(evidence):
        evidence = replace(
            evidence, natural=natural_line(engine, evidence.result, refutation.line, nodes // 2)
        )
    return _mistake(evidence, _combination(evidence, refutation))


def explain_lines(board: chess.Board, move: chess.Move, best: EngineLine, reply: EngineLine) -> Mistake:
    """Explain a mistake from lines that the caller already has, with no search.

    `best` is best play from `board`, and `reply` from the position after the move, each scored for the
    side to move there. The rules are those of `explain_move`, but other lines can show another reason.
    """
    setting = GameContext(phase_after([board]))
    evidence = Evidence(board, move, best, reply, None, best.chance, 100 - reply.chance, setting)
    return _mistake(evidence, evidence.punishment)


def _mistake(evidence: Evidence, combination: tuple[chess.Move, ...]) -> Mistake:
    board, move, best, setting = evidence.board, evidence.move, evidence.best, evidence.setting
    cause, circumstance = tag_mistake(evidence)
    punished, answer = _punishment(evidence)
    sentences = (
        *_account(evidence, cause),
        *(() if _is_only_a_miss(evidence, cause) else answer),
        *_better(evidence, cause),
        *(circumstance.phrases if circumstance else ()),
    )
    return Mistake(
        ply=setting.ply,
        fen=board.fen(),
        played=move.uci(),
        best=best.moves[0].uci(),
        win_before=round(evidence.win_before, 1),
        win_after=round(evidence.win_after, 1),
        phase=setting.phase,
        explanation="",
        phrases=sentences,
        ideas=_ideas(evidence, cause),
        punished=punished,
        best_line=shown(best),
        refutation=shown(evidence.refutation),
        threat=evidence.threat.moves[0].uci() if evidence.threat else None,
        motifs=themes(board, move, combination),
        pattern=cause.pattern if cause else "",
        reason_line=cause.line if cause else (move.uci(), *shown(evidence.refutation)[:3]),
        tags=tuple(tag for tag in (cause, circumstance) if tag),
    )


def shown(line: EngineLine) -> tuple[str, ...]:
    return tuple(move.uci() for move in line.moves[: 2 * SHOWN if line.mates_in else SHOWN])


def _combination(evidence: Evidence, refutation: Refutation) -> tuple[chess.Move, ...]:
    """The forced part of the refutation, and in any case the move that cashes a tactic."""
    return refutation.line.moves[
        : max(refutation.forced, 3 if evidence.loss or evidence.win_after < 40 else 1)
    ]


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


def _account(evidence: Evidence, cause: Tag | None) -> tuple[Phrase, ...]:
    """Why the move fails. Where no habit shows, only what happens."""
    if not evidence.refutation.moves:
        drawn = (STALEMATE if evidence.result.is_stalemate() else DRAWN)(played=evidence.played)
        return drawn, *(cause.phrases if cause else ())
    return cause.phrases if cause else (UNEXPLAINED(played=evidence.played, aftermath=evidence.sequel),)


def _is_only_a_miss(evidence: Evidence, cause: Tag | None) -> bool:
    """A chance that goes by leaves the opponent nothing to find."""
    return bool(cause and cause.habit == "missed_tactic" and not evidence.mate and not evidence.any_loss)


def _better(evidence: Evidence, cause: Tag | None) -> tuple[Phrase, ...]:
    return () if cause and cause.habit == "missed_tactic" else (evidence.better_move,)


def _punishment(evidence: Evidence) -> tuple[bool | None, tuple[Phrase, ...]]:
    """Whether the opponent made the move pay in the game, and a sentence that says so."""
    reply, chance = evidence.setting.reply, evidence.setting.chance_after_reply
    if reply is None or not evidence.refutation.moves:
        return None, ()
    written = notation(evidence.result, reply)
    if reply == evidence.refutation.moves[0]:
        return True, (FOUND(reply=written),)
    if chance - evidence.win_after < MISTAKE:
        return True, (OTHER_WAY(reply=written),)
    return False, (MISSED(reply=written),)


def _ideas(evidence: Evidence, cause: Tag | None) -> tuple[str, ...]:
    """Beside mate or lost material, only the attack on the king that brought it about is a reason."""
    if cause and not cause.idea:
        if cause.habit != "king_safety":
            return ()
        return tuple(
            dict.fromkeys([*(one.idea for one in evidence.reasons if is_about_the_king(one)), "king_attack"])
        )
    enough = (one for one in evidence.reasons if one.weight >= evidence.reasons[0].weight * SECOND_IDEA)
    return tuple(dict.fromkeys(one.idea for one in enough))
