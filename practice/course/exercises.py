"""A unit's entries as rows of the one Exercise, which all players share."""

import hashlib
import logging
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

import msgspec
from django.utils.translation import gettext as _

from accounts.refusal import Refused
from engine.drills.problem import Problem
from practice.course.checking import problems_of
from practice.course.problems import mirrored
from practice.course.units import Entry, Fault, Unit
from practice.models import Exercise, Schedule

logger = logging.getLogger(__name__)
_Read = TypeVar("_Read")

EXERCISE, CHECK, MIRRORED, PLACEMENT = "exercise", "check", "mirrored", "placement"
"""The parts that an entry can play. Every second check is taken with the colours changed."""


def key_of(unit: Unit, part: str, entry: Entry) -> str:
    """An edited entry gets another key and is a new exercise. The old one keeps its answers."""
    asked = msgspec.json.encode([entry.kind, entry.fen, entry.task, entry.squares, entry.moves, entry.ask])
    return f"{unit.key}:{part}:{hashlib.sha256(asked).hexdigest()[:16]}"


def keys_of(unit: Unit, part: str) -> list[str]:
    return [
        key_of(unit, part, entry) for entry in (unit.file.exercise if part == EXERCISE else unit.file.check)
    ]


def part_of(exercise: Exercise) -> str:
    return exercise.course_key.split(":")[1] if exercise.course_key else ""


def exercises_of(unit: Unit, part: str) -> list[Exercise]:
    """The stored rows, in the file's order. Those that nobody has needed yet are stored first."""
    keys = keys_of(unit, part)
    stored = Exercise.objects.filter(course_key__in=keys)
    if stored.count() < len(keys):
        rows = unsaved_exercises(unit, part)
        Exercise.objects.bulk_create(rows, ignore_conflicts=True)
    return sorted(stored.all(), key=lambda one: keys.index(one.course_key or ""))


def unsaved_exercises(unit: Unit, part: str) -> list[Exercise]:
    problems, count = refusing_faults(_problems, unit), len(unit.file.exercise)
    own = problems[:count] if part == EXERCISE else problems[count:]
    return [
        Exercise.posing(
            mirrored(problem) if part == MIRRORED else problem,
            Exercise.Source.COURSE,
            unit="" if part == PLACEMENT else unit.key,
            course_key=key,
        )
        for key, problem in zip(keys_of(unit, part), own, strict=True)
    ]


def give(players: Iterable[int], exercises: Sequence[Exercise]) -> None:
    """Give each player a schedule for each exercise, unless they have one."""
    rows = (Schedule(player_id=player, exercise=exercise) for player in players for exercise in exercises)
    Schedule.objects.bulk_create(rows, ignore_conflicts=True)


def refusing_faults(read: Callable[[Unit], _Read], unit: Unit) -> _Read:
    """The cause goes to the log, since it names the server's files."""
    try:
        return read(unit)
    except Fault as fault:
        logger.error("%s", fault)
        text = _("The unit “%(title)s” has a fault in its file. Please tell whoever runs this site.")
        raise Refused(text % {"title": unit.title}) from None


@lru_cache(maxsize=16)
def _problems(unit: Unit) -> list[Problem]:
    return problems_of(unit)
