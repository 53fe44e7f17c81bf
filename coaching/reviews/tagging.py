"""The habits that count for a game: the reviewer's, then what other games and people add."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.habits import HABITS
from engine.habits.habit import Habit, Role
from engine.habits.routines import CHECKING
from engine.habits.tag import Tag
from engine.phases import Phase
from engine.review.findings import Review, Verdict
from engine.review.repeats import repeated_mistake
from games.record import GameRecord
from translations import gettext_noop

MOST_TAGS = 2
HABITS_BY_KEY = {habit.key: habit for habit in HABITS}
UNTAGGED = Habit(
    "untagged",
    gettext_noop("Losses with no one habit"),
    gettext_noop("The review found where these games went wrong, but no habit that fits."),
    gettext_noop("Before you move, name your opponent's best reply and what you will do about it."),
    Role.CAUSE,
    rank=0,
)
"""The topic of losses with no habit. It has no card, but can be filtered for, practised and assigned."""
TOPICS = {**HABITS_BY_KEY, UNTAGGED.key: UNTAGGED}
"""What can be practised."""
FOCUSES = {CHECKING.key: CHECKING, **TOPICS}
"""What a player can work on."""


class Sighting(NamedTuple):
    """A habit showed in a game. The site stores each as a HabitTag."""

    habit: str
    decided: bool
    has_position: bool


def opening_slip(record: GameRecord, review: Review) -> str:
    """A name for the moves up to and including the decisive one, if that came in the opening."""
    if review.decisive is None or review.decisive.phase != Phase.OPENING:
        return ""
    line = " ".join((record.start_fen, *record.moves[: review.decisive.ply]))
    return hashlib.blake2b(line.encode(), digest_size=16).hexdigest()


def deciding_tags(
    review: Review, repeats: int = 0, corrected: Sequence[str] | None = None
) -> tuple[Tag, ...]:
    """The tags that lost a game.

    `repeats` counts earlier losses with its opening slip; `corrected` overrules all.
    """
    tags = review.tags
    if repeats and review.decisive:
        repeated = repeated_mistake(review.decisive, repeats)
        others = tuple(tag for tag in tags if tag.habit != repeated.habit)
        if len(others) < MOST_TAGS:
            tags = (*others, repeated)
    if corrected is None:
        return tags
    found = {tag.habit: tag for tag in tags}
    return tuple(found.get(key, Tag(key, "")) for key in dict.fromkeys(corrected))


def sightings(review: Review, deciding: Sequence[Tag]) -> list[Sighting]:
    """The deciding habits first, then those of the turning points."""
    return [
        *(Sighting(tag.habit, True, review.verdict != Verdict.GRADUAL) for tag in deciding),
        *(Sighting(tag.habit, False, True) for mistake in review.turning_points for tag in mistake.tags),
    ]


def habit_positions(review: Review, deciding: Sequence[Tag]) -> tuple[str, ...]:
    """A habit for each position that shows it."""
    return tuple(one.habit for one in sightings(review, deciding) if one.has_position)


def repeat_counts(slips: Iterable[str]) -> Iterator[int]:
    """For each loss's opening slip, oldest first: how many earlier losses had the same one."""
    earlier: Counter[str] = Counter()
    for slip in slips:
        yield earlier[slip]
        earlier[slip] += bool(slip)


def habit_choices() -> list[tuple[str, str]]:
    """Each habit's key, and its title in the reader's language."""
    return [(habit.key, habit.title) for habit in HABITS]


def topic_choices() -> list[tuple[str, str]]:
    return [(key, topic.title) for key, topic in TOPICS.items()]
