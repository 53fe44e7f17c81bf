"""Reading the course's files. A level is a folder with a level.toml, and a unit is one more file in it."""

import logging
import os
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec

from translations import _

logger = logging.getLogger(__name__)

FOLDER = Path(os.environ.get("ELOCOACH_COURSE") or Path(__file__).with_name("units"))
LEVEL_FILE = "level.toml"
FEWEST_EXERCISES, CHECK_SIZE, MOST_EXERCISES = 8, 4, 26
"""With its check, the largest unit is the largest assignment."""
_NAME = re.compile(r"\d+-([a-z][a-z0-9-]{0,29})")

Text = Annotated[str, msgspec.Meta(min_length=1)]
Title = Annotated[str, msgspec.Meta(min_length=1, max_length=80)]
_File = TypeVar("_File")


class Fault(ValueError):
    """Something is wrong in a file of the course. The message is for whoever edits it."""


class Frame(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One step of a worked position."""

    say: Text
    move: str = ""
    """One move or several, as people write them."""
    arrows: str = ""
    circles: str = ""


class Example(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    fen: str
    steps: Annotated[tuple[Frame, ...], msgspec.Meta(min_length=1)]
    stars: str = ""
    side: Literal["white", "black"] = "white"
    """Whose side of the board it is seen from."""


class Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """An exercise as its file has it. docs/course.md says which fields each kind takes."""

    kind: Literal["reach", "take", "escape", "aim", "spot", "ending", "count", "solve", "defend", "finish"]
    fen: str
    task: str = ""
    squares: str = ""
    moves: str = ""
    ask: str = ""


class UnitFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: Title
    idea: Text
    remember: Text
    example: Annotated[tuple[Example, ...], msgspec.Meta(min_length=2, max_length=3)]
    exercise: Annotated[
        tuple[Entry, ...], msgspec.Meta(min_length=FEWEST_EXERCISES, max_length=MOST_EXERCISES)
    ]
    check: Annotated[tuple[Entry, ...], msgspec.Meta(min_length=CHECK_SIZE, max_length=CHECK_SIZE)]
    piece: Literal["K", "Q", "R", "B", "N", "P"] = "P"
    patterns: tuple[str, ...] = ()
    habits: tuple[str, ...] = ()


class LevelFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: Title
    can: Text
    rating: int
    placement: Annotated[tuple[str, ...], msgspec.Meta(min_length=3, max_length=3)]


@dataclass(frozen=True, eq=False)
class Unit:
    key: str
    level: int
    path: Path
    file: UnitFile

    @property
    def title(self) -> str:
        return _(self.file.title)

    @property
    def idea(self) -> str:
        return _(self.file.idea)

    @property
    def remember(self) -> str:
        return _(self.file.remember)

    @property
    def size(self) -> int:
        return len(self.file.exercise)

    @property
    def picture(self) -> str:
        """The name of its piece's image."""
        return f"w{self.file.piece.lower()}"


@dataclass(frozen=True, eq=False)
class Level:
    number: int
    file: LevelFile
    units: tuple[Unit, ...]

    @property
    def title(self) -> str:
        return _(self.file.title)

    @property
    def can(self) -> str:
        """What someone who has finished it can do, for the certificate and for parents."""
        return _(self.file.can)


@dataclass(frozen=True)
class Course:
    levels: tuple[Level, ...]
    faults: tuple[str, ...] = ()
    """Why a file was left out."""

    @cached_property
    def units(self) -> dict[str, Unit]:
        return {unit.key: unit for level in self.levels for unit in level.units}

    def level(self, number: int) -> Level | None:
        return next((level for level in self.levels if level.number == number), None)

    def unit_on(self, key: str, level: int | None = None) -> Unit | None:
        """The unit that treats a pattern or a habit. Of several, the first from `level` on, or the last."""
        units = [one for one in self.units.values() if key in one.file.patterns + one.file.habits]
        return next((one for one in units if level and one.level >= level), units[-1] if units else None)

    def texts(self) -> Iterator[str]:
        """Every text that a reader sees, for the translator."""
        for level in self.levels:
            yield from (level.file.title, level.file.can)
        for file in (unit.file for unit in self.units.values()):
            yield from (file.title, file.idea, file.remember)
            yield from (frame.say for example in file.example for frame in example.steps)
            yield from (entry.ask for entry in file.exercise + file.check if entry.ask)


@cache
def course() -> Course:
    """The site's course. A faulty file is left out, so that one slip of a teacher's costs one unit."""
    read = read_course(FOLDER)
    for fault in read.faults:
        logger.error("Left out of the course: %s", fault)
    return read


def read_course(folder: Path) -> Course:
    levels, faults, keys = list[Level](), list[str](), set[str]()
    for number, place in enumerate(_in_order(folder.glob("[!.]*/")), 1):
        units = []
        for path in _in_order(one for one in place.glob("[!.]*.toml") if one.name != LEVEL_FILE):
            try:
                unit = read_unit(path, number)
                if unit.key in keys:
                    raise Fault(f"{path}: another unit is already called {unit.key}.")
            except Fault as fault:
                faults.append(str(fault))
            else:
                units.append(unit)
                keys.add(unit.key)
        try:
            file = _read(place / LEVEL_FILE, LevelFile)
        except Fault as fault:
            faults.append(str(fault))
        else:
            levels += [Level(number, file, tuple(units))] if units else []
    return Course(tuple(levels), tuple(faults))


def read_unit(path: Path, level: int) -> Unit:
    if not (name := _NAME.fullmatch(path.stem)):
        raise Fault(f"{path}: name a unit's file like 03-back-rank.toml, with 30 small letters at most.")
    return Unit(name[1], level, path, _read(path, UnitFile))


def _in_order(paths: Iterator[Path]) -> list[Path]:
    """Sorted so that 10 comes after 9."""
    return sorted(paths, key=lambda path: re.sub(r"^\d+", lambda number: number[0].zfill(6), path.name))


def _read(path: Path, shape: type[_File]) -> _File:
    try:
        return msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), shape)
    except OSError as error:
        raise Fault(f"{path}: {error.strerror}.") from None
    except UnicodeError:
        raise Fault(f"{path}: save it as UTF-8.") from None
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        # msgspec counts from 0, and a teacher from 1.
        cause = re.sub(r"\[(\d+)\]", lambda place: f" {int(place[1]) + 1}", str(error)).replace("$.", "")
        raise Fault(f"{path}: {cause}.") from None
