"""Taking a drill's answer move by move, until its point is reached or missed."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import chess
from django.utils.translation import gettext as _

from accounts.refusal import Refused
from engine.drills.fairness import MISSES_MATE
from engine.drills.point import is_mate, mates_in_one, to_the_point
from engine.drills.problem import Grade, Problem
from engine.wording import notation
from games.notation import Step, board_after, steps
from practice import marking
from practice.hints import THE_MOVE, THE_PIECE
from practice.marking import Mark
from practice.models import Drill
from practice.progress import Progress, changing_progress


@dataclass(frozen=True)
class Answer:
    move: str | None
    """None gives up."""
    seconds: float = 0
    threat: str | None = None
    played: Sequence[str] = ()
    """The moves of both sides before it."""
    to_the_point: bool = False
    """Otherwise the first move decides."""
    verdict: dict[str, Any] | None = field(default=None, hash=False)
    """The engine's on `move`, from a trial."""


@dataclass(frozen=True)
class GoesOn:
    """The move was good, and the opponent has replied."""

    text: str
    reply: Step


class NeedsTheEngine(Exception):
    """The move leaves the line that was worked out beforehand, and may be just as good."""


def name_threat(drill: Drill, threat: str | None) -> tuple[Mark, str | None]:
    """The mark, and the threat to show. While the answer counts, the first naming stands."""
    with changing_progress(drill) as progress:
        if not (progress.threat_named and progress.counts):
            progress.threat_named, progress.threat = True, threat
    return marked_threat(drill.problem, progress)


def marked_threat(problem: Problem, progress: Progress) -> tuple[Mark, str | None]:
    mark = marking.mark_threat(problem, progress.threat)
    return mark, progress.threat if mark.grade == Grade.GOOD else next(iter(problem.threats), None)


def take_answer(drill: Drill, answer: Answer) -> Mark | GoesOn:
    problem, plies = drill.problem, len(answer.played)
    with changing_progress(drill) as progress:
        check_place(progress, answer.played)
        if plies == 0 or answer.move is None:
            threat = progress.threat if progress.threat_named else answer.threat
            mark = marking.mark_move(problem, answer.move, answer.seconds, threat)
            if answer.move and mark.grade == Grade.GOOD:
                progress.line = list(problem.line_after(answer.move))
        else:
            mark = _later_move(problem, progress, answer, answer.move)
    if mark.grade != Grade.GOOD:
        return mark
    if answer.to_the_point and len(progress.line) > plies + 1:
        *_earlier, own, reply = steps(problem.fen, progress.line[: plies + 2])
        text = _("%(move)s is good. Go on after %(reply)s.") % {"move": own.label, "reply": reply.label}
        # The comment on the first move is the reason for the whole line, and is kept for its end.
        prompts = [
            problem.script.comment_on(progress.line[:end]) for end in range(max(2, plies + 1), plies + 3)
        ]
        return GoesOn(" ".join(filter(None, (text, *prompts))), reply)
    return with_help(mark, progress) if progress.counts else mark


def check_place(progress: Progress, played: Sequence[str]) -> None:
    if played and (len(played) % 2 or list(played) != progress.line[:-1][: len(played)]):
        raise Refused(_("This drill has moved on, perhaps in another tab. Reload the page."))


def with_help(mark: Mark, progress: Progress) -> Mark:
    """A right answer after the last hint was not found, and one after the second was hard."""
    if mark.grade == Grade.GOOD and progress.help_taken >= THE_MOVE:
        shown = _("You were shown a move, so it counts as missed and comes back soon.")
        return replace(mark, grade=Grade.WRONG, text=f"{mark.text} {shown}")
    return replace(mark, helped=progress.help_taken >= THE_PIECE)


def _later_move(problem: Problem, progress: Progress, answer: Answer, move: str) -> Mark:
    moves = [*answer.played, move]
    board = board_after(problem.fen, answer.played)
    written = notation(board, chess.Move.from_uci(move))
    whole = notation(chess.Board(problem.fen), *map(chess.Move.from_uci, moves))
    if (mates := mates_in_one(board)) and move not in mates:
        return Mark(Grade.WRONG, str(MISSES_MATE(written=written)), whole)
    if mates:
        progress.line = moves
    elif scripted := problem.script.line_from(moves):
        progress.line = list(scripted)
    elif move != progress.line[len(answer.played)]:
        if (verdict := answer.verdict) is None:
            raise NeedsTheEngine
        line = [*moves, *verdict["line"]]
        if verdict["mistake"]:
            why = problem.script.comment_on(moves) or verdict["explanation"]
            return Mark(Grade.WRONG, why, whole, steps(board.fen(), line[len(moves) - 1 :]))
        new = to_the_point(problem.fen, line, verdict["win_after"])
        lost_the_mate = is_mate(problem.fen, progress.line) and not is_mate(problem.fen, new)
        if not verdict["good"] or lost_the_mate or problem.script.lines:
            return Mark(Grade.CLOSE, marking.try_again(problem, moves, written), whole)
        progress.line = list(new if len(new) > len(moves) else moves)
    ending = _("Checkmate.") if mates else _("%(line)s: you have played it to the end.") % {"line": whole}
    words = (ending, problem.script.comment_on(moves), problem.options[moves[0]].why)
    return Mark(Grade.GOOD, " ".join(filter(None, words)), whole)
