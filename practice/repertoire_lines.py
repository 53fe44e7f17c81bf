"""Exercises for the lines of a player's repertoire, which follow the repertoire as it changes."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import QuerySet

from games.notation import Step
from openings.kept.book import Book
from openings.kept.store import kept_book
from openings.models import KeptLine
from openings.position_keys import START, positions_after
from practice.kinds.line import RepertoireLine, line_problem
from practice.models import Exercise, Schedule
from practice.scheduling import bring_back

MEMORY = ("stability", "difficulty", "answered_on", "due")


@dataclass(frozen=True)
class AskedLine:
    """The board plays the opponent's moves and shows a miss at once, so it is given the whole line."""

    id: int
    name: str
    white: bool
    start: str
    steps: list[Step]
    also: list[list[str]]
    """For each ply, the repertoire's moves there. Another of them is no mistake."""


def lines_of(player_id: int) -> QuerySet[Schedule]:
    own = Schedule.objects.filter(player_id=player_id, exercise__source=Exercise.Source.REPERTOIRE)
    return own.select_related("exercise", "player")


def ask_line(schedule: Schedule) -> AskedLine:
    kind = RepertoireLine(schedule.exercise)
    book, whole = kept_book(schedule.player_id, kind.white) or Book(kind.white), kind.explain()
    also = [book.moves.get(position, []) for position in _turns(kind.line)]
    return AskedLine(schedule.pk, whole.text, kind.white, kind.problem.fen, whole.line, also)


def follow_repertoire(player_id: int, removed: Collection[tuple[str, ...]]) -> None:
    """Give each new line a schedule.

    A line that comes back has its old one. A line that was only shortened starts from the longer line's.
    """
    new = KeptLine.objects.filter(repertoire__player_id=player_id, drilled=True, schedule=None).order_by("pk")
    resting = {RepertoireLine(one.exercise).line: one for one in lines_of(player_id).filter(kept_line=None)}
    longer = {line[:end]: resting[line] for line in removed if line in resting for end in range(1, len(line))}
    returning, fresh = [], []
    for kept in new:
        if schedule := resting.get(kept.line):
            schedule.kept_line = kept
            returning.append(schedule)
        else:
            exercise = Exercise.posing(
                line_problem(kept.line), Exercise.Source.REPERTOIRE, owner_id=player_id
            )
            memory = (
                {name: getattr(longer[kept.line], name) for name in MEMORY} if kept.line in longer else {}
            )
            fresh.append(Schedule(player_id=player_id, exercise=exercise, kept_line=kept, **memory))
    Schedule.objects.bulk_update(returning, ["kept_line"], batch_size=500)
    Exercise.objects.bulk_create(one.exercise for one in fresh)
    Schedule.objects.bulk_create(fresh)
    unused = lines_of(player_id).filter(kept_line=None, answered_on=None)
    Exercise.objects.filter(schedules__in=unused).delete()


def bring_back_lines(player_id: int, white: bool, positions: Collection[str]) -> None:
    """The player left their repertoire in these positions. One line through each brings its move back."""
    answered = lines_of(player_id).filter(kept_line__repertoire__white=white, answered_on__isnull=False)
    waiting = set(positions)
    for schedule in answered.order_by("due"):
        if waiting and (passed := waiting.intersection(_turns(RepertoireLine(schedule.exercise).line))):
            bring_back(schedule)
            waiting -= passed


def _turns(line: tuple[str, ...]) -> list[str]:
    """The position before each move."""
    return [START, *positions_after(line[:-1])]
