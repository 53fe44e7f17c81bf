"""From a move that lost win chance to a Mistake: its refutation, the threat before it, and its habits."""

from dataclasses import replace

import chess

from engine.chances import MISTAKE
from engine.habits import find_cause, find_circumstance
from engine.habits.evidence import Evidence, GameContext
from engine.habits.king_safety import is_about_the_king
from engine.habits.tag import Tag
from engine.phases import phase_after
from engine.phrases import Phrase, template
from engine.reasons.motifs import themes
from engine.review.findings import Mistake
from engine.review.searches import evidence_at_hand, gather_evidence
from engine.uci.protocol import EngineLine
from engine.uci.stockfish import Stockfish
from translations import gettext_noop

SHOWN = 10
"""Plies of an engine line that are worth stepping through."""
SECOND_IDEA = 0.7
"""The share of the main idea's weight from which another is listed."""

MISSED = template("mistake.missed", gettext_noop("In the game your opponent missed it."))
STALEMATE = template("mistake.stalemate", gettext_noop("{played} ended the game in a draw by stalemate."))
DRAWN = template("mistake.drawn", gettext_noop("{played} ended the game in a draw."))
UNEXPLAINED = template(
    "mistake.no_simple_reason", gettext_noop("We see no simple reason why {played} fails, but {aftermath}.")
)


def examine(
    engine: Stockfish,
    board: chess.Board,
    move: chess.Move,
    setting: GameContext,
    chances: tuple[float, float],
    lines: tuple[EngineLine, EngineLine],
    *,
    briefly: bool = False,
) -> Mistake:
    """A mistake of a game, with the cause that the move has in any game or none.

    The game adds its circumstances, and its win chances before and after the move. `lines` is its own
    best play from those two positions, which is shown if the searches for a cause find no fault.
    `briefly` reads the cause from those lines, in place of those searches.
    """
    found = evidence_at_hand(engine, board, move, *lines) if briefly else gather_evidence(engine, board, move)
    evidence = replace(found, setting=setting)
    if evidence.fall <= 0:
        evidence = Evidence(board, move, *lines, None, *chances, setting)
        return mistake_from(evidence, None)
    cause = find_cause(evidence)
    return mistake_from(replace(evidence, win_before=chances[0], win_after=chances[1]), cause)


def explain_lines(board: chess.Board, move: chess.Move, best: EngineLine, reply: EngineLine) -> Mistake:
    """Explain a mistake from lines that the caller already has, with no search.

    `best` is best play from `board`, and `reply` from the position after the move, each scored for the
    side to move there. The rules are those of `explain_move`, but other lines can show another reason.
    """
    setting = GameContext(phase_after([board]))
    evidence = Evidence(board, move, best, reply, None, best.chance, 100 - reply.chance, setting)
    return mistake_from(evidence, find_cause(evidence))


def mistake_from(evidence: Evidence, cause: Tag | None) -> Mistake:
    board, move, best, setting = evidence.board, evidence.move, evidence.best, evidence.setting
    circumstance, punished = find_circumstance(evidence), _was_punished(evidence)
    is_a_miss = cause is not None and cause.habit == "missed_tactic"
    was_plain = cause is not None and not is_a_miss and bool(evidence.mate or evidence.any_loss)
    idea, squares = (cause.idea, cause.squares) if cause else ("", ())
    threat = evidence.reply_after_a_pass if evidence.threat or evidence.was_already_attacked else None
    sentences = (
        *_account(evidence, cause),
        *((MISSED(),) if punished is False and was_plain else ()),
        *(() if is_a_miss else (evidence.better_move(idea, [*map(chess.parse_square, squares)]),)),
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
        threat=threat.uci() if threat else None,
        motifs=themes(board, move, evidence.punishment),
        pattern=_pattern(evidence, cause),
        reason_line=cause.line if cause else (move.uci(), *shown(evidence.refutation)[:3]),
        tags=tuple(tag for tag in (cause, circumstance) if tag),
    )


def shown(line: EngineLine) -> tuple[str, ...]:
    return tuple(move.uci() for move in line.moves[: 2 * SHOWN if line.mates_in else SHOWN])


def _account(evidence: Evidence, cause: Tag | None) -> tuple[Phrase, ...]:
    """Why the move fails. Where no habit shows, only what happens."""
    if not evidence.refutation.moves:
        drawn = (STALEMATE if evidence.result.is_stalemate() else DRAWN)(played=evidence.played)
        return drawn, *(cause.phrases if cause else ())
    return cause.phrases if cause else (UNEXPLAINED(played=evidence.played, aftermath=evidence.sequel),)


def _was_punished(evidence: Evidence) -> bool | None:
    """Whether the opponent made the move pay in the game."""
    reply, chance = evidence.setting.reply, evidence.setting.chance_after_reply
    if reply is None or not evidence.refutation.moves:
        return None
    return reply == evidence.refutation.moves[0] or chance - evidence.win_after < MISTAKE


def _pattern(evidence: Evidence, cause: Tag | None) -> str:
    return "stalemate" if evidence.result.is_stalemate() else cause.pattern if cause else ""


def _ideas(evidence: Evidence, cause: Tag | None) -> tuple[str, ...]:
    """Beside mate or lost material, only the attack on the king that brought it about is a reason."""
    if cause is None:
        return ()
    if not cause.idea:
        if cause.habit != "king_safety":
            return ()
        return tuple(
            dict.fromkeys([*(one.idea for one in evidence.reasons if is_about_the_king(one)), "king_attack"])
        )
    enough = (one for one in evidence.reasons if one.weight >= evidence.reasons[0].weight * SECOND_IDEA)
    return tuple(dict.fromkeys([cause.idea, *(one.idea for one in enough)]))
