"""Marking an answer against the scores made beforehand."""

from dataclasses import dataclass, field

import chess
from django.utils.translation import gettext as _

from engine.drills.composing import passed
from engine.drills.problem import Goal, Grade, Kind, Problem
from engine.wording import notation
from games.notation import Step, steps

QUICK_SECONDS = 12
SLOW_SECONDS = 10
PLAYOUT_MOVES = 12
GOAL_MOVES = 30
"""Allowed for giving mate, or for making a queen."""
WINNING, STILL_WINNING, STILL_HOLDING = 75, 62, 28
"""Win chances: from which a play-out is to be won, and the least that keeps each goal alive."""


@dataclass(frozen=True)
class Mark:
    grade: Grade
    text: str
    answer: str = ""
    """What was answered, as people write moves."""
    line: list[Step] = field(default_factory=list)
    """A wrong move and its refutation."""
    helped: bool = False
    """It was right, after a hint that named the piece."""


def mark_threat(problem: Problem, threat: str | None) -> Mark:
    """`threat` is the opponent's move in UCI, or None for "there is none"."""
    board = passed(chess.Board(problem.fen))
    named = notation(board, chess.Move.from_uci(threat)) if threat else _("no threat")
    if not problem.threats:
        text = _("Right: there is no threat.") if threat is None else _("There is no real threat here.")
        return Mark(Grade.WRONG if threat else Grade.GOOD, text, named)
    if threat in problem.threats:
        return Mark(Grade.GOOD, _("Yes, %(move)s is the threat.") % {"move": named}, named)
    real = notation(board, chess.Move.from_uci(problem.threats[0]))
    return Mark(Grade.WRONG, _("The threat is %(move)s.") % {"move": real}, named)


def mark_move(problem: Problem, move: str | None, seconds: float, threat: str | None = None) -> Mark:
    """`move` is None when the player gave up or their time ran out."""
    if move is None:
        late = problem.kind == Kind.QUICK and seconds >= QUICK_SECONDS
        return Mark(Grade.WRONG, _("Time is up.") if late else _("Here is the answer."), _("no answer"))
    option = problem.options[move]
    written = notation(chess.Board(problem.fen), chess.Move.from_uci(move))
    if problem.kind == Kind.SLOW and seconds < SLOW_SECONDS and option.grade != Grade.WRONG:
        early = _("You moved before the bar was full, so it does not count either way. Look again.")
        return Mark(Grade.CLOSE, early, written)
    late = problem.kind == Kind.QUICK and seconds > QUICK_SECONDS
    answer, fault = written, _("But your time was up.") if late else ""
    if problem.kind == Kind.THREAT:
        seen = mark_threat(problem, threat)
        answer = _("saw %(threat)s, played %(move)s") % {"threat": seen.answer, "move": written}
        fault = "" if seen.grade == Grade.GOOD else _("But you misread the threat, so it counts as missed.")
    line = steps(problem.fen, option.line)
    if option.grade == Grade.WRONG:
        return Mark(Grade.WRONG, option.why, answer, line)
    if option.grade == Grade.CLOSE:
        return Mark(Grade.CLOSE, try_again(problem, [move], written), answer)
    text = _("%(move)s is a good move.") % {"move": written}
    if fault:
        return Mark(Grade.WRONG, f"{text} {fault}", answer)
    return Mark(Grade.GOOD, f"{text} {option.why}".strip(), answer)


def try_again(problem: Problem, moves: list[str], written: str) -> str:
    """For a move that is neither right nor wrong."""
    if not problem.script.lines:
        return _("%(move)s is playable, but there is better.") % {"move": written}
    text = _("%(move)s is playable, but your coach has another move in mind.") % {"move": written}
    return f"{text} {problem.script.comment_on(moves)}".strip()


def moves_allowed(problem: Problem) -> int:
    return PLAYOUT_MOVES if problem.goal == Goal.KEEP else GOAL_MOVES


def plays_to_win(problem: Problem) -> bool:
    return problem.best.chance >= WINNING


def mark_playout(
    problem: Problem, moves: list[str], chance: float, result: str | None, why: str
) -> Mark | None:
    """None while it goes on. `moves` ends with the player's, after which their win chance is `chance`."""
    board, own_moves = chess.Board(problem.fen), (len(moves) + 1) // 2
    answer = notation(board, *map(chess.Move.from_uci, moves))[:200]
    winning = plays_to_win(problem)
    if result == ("1-0" if board.turn else "0-1"):
        return Mark(Grade.GOOD, _("Checkmate. Well played."), answer)
    if result == "1/2-1/2":
        return Mark(Grade.WRONG if winning else Grade.GOOD, _("The game is drawn."), answer)
    if result or chance < (STILL_WINNING if winning else STILL_HOLDING):
        slipped = _("The win has slipped away.") if winning else _("The position has slipped.")
        return Mark(Grade.WRONG, f"{slipped} {why}".strip(), answer)
    if problem.goal == Goal.PROMOTE and len(moves[-1]) == len("e7e8q"):
        return Mark(Grade.GOOD, _("The pawn is through, and you are winning."), answer)
    if problem.goal != Goal.KEEP and own_moves >= GOAL_MOVES:
        return Mark(
            Grade.WRONG,
            _("You are still winning, but your %(count)d moves are up.") % {"count": GOAL_MOVES},
            answer,
        )
    if problem.goal == Goal.KEEP and own_moves >= PLAYOUT_MOVES:
        kept = _("You are still winning.") if winning else _("You have held the position.")
        return Mark(Grade.GOOD, kept, answer)
    return None
