"""The habits that count for a game: the reviewer's, then what other games and people add."""

import hashlib
from collections.abc import Sequence

from engine.findings import Phase, Review, Tag, Verdict
from engine.habits import HABITS
from engine.habits.opening_prep import repeated_mistake
from games.record import GameRecord

MOST_TAGS = 2
HABITS_BY_KEY = {habit.key: habit for habit in HABITS}


def opening_slip(record: GameRecord, review: Review) -> str:
    """A name for the moves up to and including the decisive one, if that came in the opening."""
    if review.decisive is None or review.decisive.phase != Phase.OPENING:
        return ""
    line = " ".join((record.start_fen, *record.moves[: review.decisive.ply]))
    return hashlib.blake2b(line.encode(), digest_size=16).hexdigest()


def deciding_tags(
    review: Review, repeats: int = 0, corrected: Sequence[str] | None = None
) -> tuple[Tag, ...]:
    """`repeats` counts earlier losses with the same opening slip; `corrected` overrules everything."""
    tags = review.tags
    if repeats and review.decisive:
        repeated = repeated_mistake(review.decisive, repeats)
        others = tuple(tag for tag in tags if tag.habit != repeated.habit)
        if len(others) < MOST_TAGS:
            tags = (*others, repeated)
    if corrected is None:
        return tags
    found = {tag.habit: tag for tag in tags}
    return tuple(found.get(key, Tag(key, "")) for key in corrected)


def habit_positions(review: Review, deciding: Sequence[Tag]) -> tuple[str, ...]:
    """A habit for each position that shows it. A gradual loss has no one position to point at."""
    at_the_loss = () if review.verdict == Verdict.GRADUAL else deciding
    earlier = (tag for mistake in review.turning_points for tag in mistake.tags)
    return tuple(tag.habit for tag in (*at_the_loss, *earlier))
