"""A repair, as it is stored."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.phrases import Phrase, worded
from openings.leaks import Leak
from openings.position_keys import position_after, positions_after
from openings.repairs.mistakes import Cost, cost_of
from openings.repairs.suspects import Suspect


@dataclass(frozen=True)
class Reply:
    move: str
    share: float
    """The share of opponents at the player's rating who reply so."""
    answer: str | None


@worded(reason="reason_phrases", plan="plan_phrases")
@dataclass(frozen=True)
class Repair:
    suspect: Suspect
    line: tuple[str, ...]
    """The move to play instead, the likeliest replies, and sound answers to them."""
    chance_lost: float
    """The points of win chance that the move played gives away."""
    replies: tuple[Reply, ...]
    reason: str = ""
    reason_phrases: tuple[Phrase, ...] = ()
    plan: str = ""
    plan_phrases: tuple[Phrase, ...] = ()
    practice_url: str = ""

    @property
    def played(self) -> str:
        return self.suspect.played.move

    @property
    def better(self) -> str:
        return self.line[0]

    @property
    def cost(self) -> Cost:
        return cost_of(self.suspect, self.chance_lost)

    @property
    def lines(self) -> list[tuple[str, ...]]:
        """All that it recommends, each from the start of the game."""
        start = self.suspect.line
        return [
            (*start, *self.line),
            *((*start, self.better, one.move, one.answer) for one in self.replies if one.answer),
        ]


def repair_in(leak: Leak, repairs: Sequence[Repair]) -> Repair | None:
    """The costliest repair that lies on a leak's line, or replaces the move that leads into it."""
    position = position_after(leak.line)
    return next(
        (one for one in repairs if position in positions_after((*one.suspect.line, one.played))), None
    )
