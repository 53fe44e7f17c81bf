"""How far a card's number could move by the luck of which games were played."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from statistics import NormalDist

from coaching.cards.worth import Worth

Z_90 = 1.645
Z_APART = 1.96
TAIL = 0.05
RIVAL_WEIGHT = 2.0
"""How much a close rival thins the top card's lower tail. It was set on `benchmarks.intervals --seed 1`."""


def interval(
    worth: Worth, decided: int, credit: float, by_tags: Sequence[int] = (), rivals: Sequence[float] = ()
) -> tuple[float, float]:
    """A 90% interval for the raw estimate. It takes the fixable fraction as given.

    The gain is the loss rate times the share, so their relative variances add. A score interval for a count
    with that variance stays above zero and leans upwards, as small counts do. `by_tags` counts the
    habit's losses that have one tag, two tags, and so on. `rivals` are the credits of the habits that the top
    card was picked from.
    """
    losses, reviewed = worth.record.losses, worth.reviewed_losses
    squares = sum(count / tags**2 for tags, count in enumerate(by_tags or fewest_tags(decided, credit), 1))
    variance = (1 - worth.record.loss_rate) / losses + max(0, squares / credit**2 - 1 / reviewed)
    if not variance:
        return worth.raw_elo, worth.raw_elo
    count = 1 / variance
    # A card is shown because its count came out large, so the lower end starts from one loss fewer.
    ends = _count_limit(max(count - 1, 0), -_lower_z(credit, rivals)), _count_limit(count, Z_90)
    low, high = (replace(worth, share=min(1, worth.share * end / count)).raw_elo for end in ends)
    return low, high


def fewest_tags(decided: int, credit: float) -> tuple[int, ...]:
    """A `by_tags` for callers that have only the totals: the fewest tags a loss that give this credit."""
    if credit <= 0:
        return ()
    tags = max(1, math.floor(decided / credit + 1e-9))
    with_one_more = round((decided / tags - credit) * tags * (tags + 1))
    return (*[0] * (tags - 1), decided - with_one_more, with_one_more)


def _lower_z(credit: float, rivals: Sequence[float]) -> float:
    """Luck helps the largest of several like counts to the top, so the tail is shared among its rivals.

    A rival counts by the chance of a gap as wide as the one seen, had the two been equal.
    """
    if not rivals:
        return Z_90
    normal = NormalDist()
    close = sum(2 * normal.cdf(-abs(credit - one) / math.sqrt(credit + one)) for one in rivals)
    return -normal.inv_cdf(TAIL / (1 + RIVAL_WEIGHT * close))


def _count_limit(count: float, z: float) -> float:
    return max(0, count + z**2 / 2 + z * math.sqrt(count + z**2 / 4))


def told_apart(tags_by_loss: Iterable[Collection[str]], one: str, other: str) -> bool:
    """Whether two habits' shares differ by more than chance. They are compared loss by loss."""
    differences = [((one in tags) - (other in tags)) / len(tags) for tags in tags_by_loss if tags]
    return abs(sum(differences)) > Z_APART * math.sqrt(sum(difference**2 for difference in differences))
