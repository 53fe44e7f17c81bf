"""A game as read from a file or a site, before it belongs to anyone."""

import datetime as dt
from dataclasses import dataclass, field, replace
from enum import StrEnum

from games.skip_reasons import Cause, Reason

MATE = 100_000
"""An eval of ±(MATE - n) is a mate in n."""
MAX_CENTIPAWNS = 20_000
"""The largest eval that is not a mate. Others are clamped to it, so that none can pass for one."""
UNNUMBERED = -1
"""The index of a game that did not come from a file."""
RATINGS = range(100, 4001)
"""The ratings that are believed. Any other is a placeholder or a slip, and is read as unknown."""


class Site(StrEnum):
    LICHESS = "lichess"
    CHESSCOM = "chesscom"
    OTHER = "other"
    """Over the board, or any other site."""
    HERE = "here"
    """On this site, against a person."""
    COMPUTER = "computer"
    """On this site, against its human-like computer."""

    @property
    def rating_pool(self) -> str:
        """Whose ratings the move model takes the game's to be. The computer's levels are Chess.com's."""
        return {Site.HERE: "unknown", Site.COMPUTER: Site.CHESSCOM}.get(self, self)


class Speed(StrEnum):
    ULTRABULLET = "ultrabullet"
    """A speed that only Lichess has, and rates apart from bullet."""
    BULLET = "bullet"
    BLITZ = "blitz"
    RAPID = "rapid"
    CLASSICAL = "classical"
    DAILY = "daily"
    UNKNOWN = "unknown"

    @property
    def nearest_modelled(self) -> "Speed":
        """The speed that the models know. They have seen too few UltraBullet games to tell it from bullet."""
        return Speed.BULLET if self is Speed.ULTRABULLET else self


class Ending(StrEnum):
    MATE = "mate"
    RESIGNED = "resigned"
    FLAG = "flag"
    LEFT = "left"
    FORFEIT = "forfeit"
    DRAW = "draw"
    UNKNOWN = "unknown"


class Uncounted(StrEnum):
    """Why a game is kept but left out of a player's record."""

    UNFINISHED = "unfinished"
    ABORTED = "aborted"
    CASUAL = "casual"
    COMPUTER = "computer"
    FORFEITED = "forfeited"
    """Both players forfeited the game."""
    COACHED = "coached"
    """The player was told of their slips, and could take them back."""


@dataclass(frozen=True)
class TimeControl:
    base: float
    """Seconds for each side at the start."""
    increment: float = 0.0
    """Seconds added after each move."""
    delay: float = 0.0
    """Seconds that pass each move before the clock runs."""


@dataclass(frozen=True)
class GameRecord:
    """One legal game of standard chess."""

    index: int
    """Its place among the source's games, skipped ones included, from 0."""
    white: str
    black: str
    result: str
    """1-0, 0-1, 1/2-1/2, or * when unfinished."""
    moves: tuple[str, ...]
    """The game's moves, in UCI."""
    ending: Ending = Ending.UNKNOWN
    site: Site = Site.OTHER
    speed: Speed = Speed.UNKNOWN
    site_id: str = ""
    """The site's own id for the game, the same from its API and its PGN."""
    url: str = ""
    """The game's page on Lichess or Chess.com; never any other address."""
    date: dt.date | None = None
    """The day it began, when the source gives a whole date."""
    started: dt.datetime | None = None
    """When it began, in UTC, for ordering. It is as exact as the source: 1997.??.?? is the start of 1997."""
    white_elo: int | None = None
    black_elo: int | None = None
    time_control: TimeControl | None = None
    """The first period's time control; None when it is unknown, and in daily games."""
    start_fen: str = ""
    """The set-up position; empty for the usual start."""
    clocks: tuple[float | None, ...] = ()
    """Seconds left on the mover's clock after each ply; empty when the source has none."""
    evals: tuple[int | None, ...] = ()
    """Centipawns for White after each ply (see MATE); empty when the source has none."""
    event: str = ""
    round: str = ""
    eco: str = ""
    opening: str = ""
    uncounted: Uncounted | None = None
    berserk: tuple[bool, bool] = (False, False)
    """Whether White and Black are said to have given up time for an arena's extra point."""
    flag_or_left: bool = False
    """Whether the loser either ran out of time or left: Lichess's `Time forfeit` in a game without clocks."""
    remark: Cause | None = field(default=None, compare=False)
    """Something that was left out in reading it."""


@dataclass(frozen=True)
class Skipped:
    """A game that could not be read."""

    index: int
    reason: str
    """One sentence that names the cause."""
    label: str = ""
    """The players and date, as far as they could be read."""
    text: str = ""
    """The game's own PGN, so that nothing is lost."""
    legal_part: GameRecord | None = None
    """When a move is at fault: the game up to that move."""
    rest: tuple[str, ...] = ()
    """The move at fault and those after it, as written."""
    cause: Cause | None = None
    """The facts behind `reason`. None if the reason was stored as text."""

    def __post_init__(self) -> None:
        if isinstance(self.reason, Reason):
            object.__setattr__(self, "cause", self.reason.cause)
            object.__setattr__(self, "reason", str.__str__(self.reason))

    def as_facts(self) -> "Skipped":
        """This skipped game in the form that is stored: with the facts of its reason, and not the words."""
        return replace(self, reason="") if self.cause else self

    def in_words(self) -> "Skipped":
        """This skipped game with its stored reason worded in the reader's language."""
        return replace(self, reason=str(self.cause)) if self.cause else self


class Unreadable(ValueError):
    """A whole file is refused. The message is one line that names the cause."""
