"""Finding every fault in a course's files, and having the engine answer what is new in them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from engine.drills.problem import Problem
from engine.habits import HABITS
from engine.habits.routines import CHECKING
from engine.reasons.patterns import PATTERNS
from engine.uci.stockfish import Stockfish
from practice.course.answers import ENGINE_KINDS, Answers, key_of, table_in, work_out, write_table
from practice.course.problems import board_of, moves_of, problem_of
from practice.course.units import LEVEL_FILE, Course, Fault, Unit
from practice.course.worked import Picture, pictures_of

HABIT_KEYS = {*(habit.key for habit in HABITS), CHECKING.key, "untagged"}


def problems_of(unit: Unit) -> list[Problem]:
    """A unit's exercises, then its check."""
    problems, table = [], table_in(unit.path.parents[1])
    for part, entries in (("exercise", unit.file.exercise), ("check", unit.file.check)):
        for place, entry in enumerate(entries, 1):
            with _at(unit, f"{part} {place}"):
                if (problem := problem_of(entry, table)) in problems:
                    raise Fault("it repeats an earlier one")
                problems.append(problem)
    return problems


def examples_of(unit: Unit) -> list[list[Picture]]:
    examples = []
    for place, example in enumerate(unit.file.example, 1):
        with _at(unit, f"example {place}"):
            examples.append(pictures_of(example))
    return examples


def faults_in(course: Course) -> Iterator[str]:
    yield from course.faults
    for unit in course.units.values():
        unknown = (set(unit.file.patterns) - set(PATTERNS)) | (set(unit.file.habits) - HABIT_KEYS)
        yield from (f"{unit.path}: no pattern or habit is called {key}." for key in sorted(unknown))
        for read in (examples_of, problems_of):
            try:
                read(unit)
            except Fault as fault:
                yield str(fault)
    for level in course.levels:
        path = level.units[0].path.with_name(LEVEL_FILE)
        yield from (
            f"{path}: no unit is called {key}." for key in level.file.placement if key not in course.units
        )


def build_table(course: Course, folder: Path, engine: Stockfish) -> int:
    """Returns how many positions were new. Those that are in the table keep their answers."""
    old, table = table_in(folder), dict[str, Answers]()
    for unit in course.units.values():
        for entry in (one for one in unit.file.exercise + unit.file.check if one.kind in ENGINE_KINDS):
            # `faults_in` reports an entry that cannot be read.
            with suppress(Fault):
                key = key_of(entry)
                table[key] = old.get(key) or work_out(engine, entry.kind, board_of(entry), moves_of(entry))
    # A unit that cannot be read today will want its answers again.
    write_table(folder, old | table if course.faults else table)
    return len(table.keys() - old.keys())


@contextmanager
def _at(unit: Unit, place: str) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise Fault(f"{unit.path}: {place}: {fault}.") from None
