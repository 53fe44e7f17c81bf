"""A player's games as the skills see them: every move, with what it cost and what a peer would have done."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

BREAK = dt.timedelta(minutes=15)
"""A pause that ends a sitting."""
USUAL_GAME = dt.timedelta(minutes=20)
"""The length assumed for a game whose time control is unknown."""


class JudgedMove(NamedTuple):
    """One of the player's moves. Win chances are theirs, 0-100; a time that is not known is -1."""

    ply: int
    phase: int
    """The phase: 0 for the opening, 1 for the middlegame, 2 for the endgame."""
    chance: float
    """The win chance before the move."""
    lost: float
    """The win chance lost by the move."""
    gift: float
    """What the opponent's last move gave away."""
    lost_before: float
    """The win chance lost by the player's previous move."""
    risk: float
    """The move model's probability that a player of this rating slips here."""
    threatened: bool = False
    """The king or a piece was under attack."""
    captures: bool = False
    leaves_piece: bool = False
    """Whether one of the player's pieces can be won after the move."""
    allows_check: bool = False
    """Whether the opponent has a safe check after the move."""
    left: float = -1
    """Seconds on the player's clock before the move."""
    their_left: float = -1
    spent: float = -1
    usual: float = -1
    """The seconds that such a player typically spends here."""
    spread: float = 0
    """How much those times vary, as the standard deviation of log(1 + seconds)."""


@dataclass(frozen=True)
class JudgedMoves:
    moves: tuple[JudgedMove, ...]
    rating: int
    """The one that the moves were judged at."""
    base: float = 0
    """The player's starting time in seconds, or 0."""
    bonus: float = 0


@dataclass(frozen=True)
class SkillGame:
    id: int
    judged: JudgedMoves
    white: bool
    points: float
    """The player's: 1, 0.5 or 0."""
    started: dt.datetime | None = None
    """When the game began. None unless the time of day is known and it was played in one go."""
    edge: int = 0
    """The player's rating less the opponent's."""
    speed: str = "unknown"
    site: str = "other"
    place: int | None = None
    """The game's number within a sitting, from 1."""
    after_loss: bool = False
    """The game before it in the sitting was lost."""

    @property
    def is_timed(self) -> bool:
        return any(move.spent >= 0 for move in self.judged.moves)


def in_sittings(games: Sequence[SkillGame]) -> list[SkillGame]:
    """Number games, given newest first, within their sittings."""
    placed: list[SkillGame] = []
    for game in reversed(games):
        last = placed[-1] if placed else None
        if game.started is None:
            placed.append(game)
        elif last and last.started and last.place and game.started - last.started <= _length(last) + BREAK:
            placed.append(replace(game, place=last.place + 1, after_loss=last.points == 0))
        else:
            placed.append(replace(game, place=1))
    return placed[::-1]


def _length(game: SkillGame) -> dt.timedelta:
    """About how long a game lasted. Between them, two players use about one side's allowance."""
    seconds = game.judged.base + 2 * game.judged.bonus * len(game.judged.moves)
    return dt.timedelta(seconds=seconds) if seconds else USUAL_GAME
