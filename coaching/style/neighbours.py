"""Who plays like a player, among those who chose to be found."""

from dataclasses import dataclass

import numpy as np

from coaching.forecasts.rating import rounded
from coaching.models import StyleProfile
from coaching.style.profiles import stored_traits
from engine.style.embedding import ENOUGH_DECISIONS, similarity
from engine.style.traits import TRAITS

MOST_SHOWN = 5
ALIKE = 0.1
"""The least cosine that is shown."""


@dataclass(frozen=True)
class Neighbour:
    username: str
    rating: int | None
    """The neighbour's rating, to the nearest 50."""
    similarity: float
    """The cosine of the two style vectors."""
    shared: list[str]
    """Traits that are clear in both players, in the same direction."""


def neighbours_of(profile: StyleProfile) -> list[Neighbour]:
    """The listed players most like this one. The demo has none, because anyone can open its page."""
    if profile.decisions < ENOUGH_DECISIONS or profile.player.is_demo:
        return []
    listed = StyleProfile.objects.filter(
        listed=True, player__is_active=True, version=profile.version, decisions__gte=ENOUGH_DECISIONS
    )
    vectors = dict(listed.exclude(pk=profile.pk).values_list("pk", "vector"))
    if not vectors:
        return []
    cosines = similarity(np.array([profile.vector]), np.array(list(vectors.values())))[0].tolist()
    nearest = sorted(zip(cosines, vectors, strict=True), reverse=True)[:MOST_SHOWN]
    others = listed.select_related("player").in_bulk([pk for cosine, pk in nearest if cosine >= ALIKE])
    return [_neighbour(profile, others[pk], cosine) for cosine, pk in nearest if pk in others]


def set_listed(player_id: int, listed: bool) -> None:
    StyleProfile.objects.update_or_create(player_id=player_id, defaults={"listed": listed})


def _neighbour(own: StyleProfile, other: StyleProfile, cosine: float) -> Neighbour:
    both = _clear(own) & _clear(other)
    shared = [
        trait.more if more else trait.less for trait in TRAITS for key, more in both if key == trait.key
    ]
    return Neighbour(other.player.username, other.rating and rounded(other.rating), round(cosine, 2), shared)


def _clear(profile: StyleProfile) -> set[tuple[str, bool]]:
    return {
        (each.trait, each.tendency.difference > 0)
        for each in stored_traits(profile)
        if each.tendency.is_clear
    }
