"""What a topic says to each person. A topic is a feed's name and a key, as in `game:7`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db.models import Q
from django.utils.module_loading import import_string

from accounts.access import Viewer, may_see
from accounts.models import Classroom, User

NUDGE = "changed"
"""The state of a topic that says only that the page should ask again."""
States = Sequence[Any]
"""A JSON value for each viewer, in order. None turns that viewer away."""


@dataclass(frozen=True)
class Feed:
    function: str
    """The dotted path of a function from a key and viewers to their `States`."""
    key: Callable[[str], object] = int
    pause: float = 0.0
    """The least seconds between two of its messages."""


def feed_of(topic: str) -> Feed | None:
    """None for a topic that is not well formed."""
    name, _, key = topic.partition(":")
    feed: Feed | None = import_string(settings.FEED_TABLE).get(name)
    try:
        is_plain = feed and str(feed.key(key)) == key and (feed.key is not int or len(key) < 16)
    except ValueError:
        return None
    return feed if is_plain else None


def states_of(topic: str, viewers: Sequence[Viewer]) -> States:
    if (feed := feed_of(topic)) is None:
        return [None] * len(viewers)
    states: States = import_string(feed.function)(feed.key(topic.partition(":")[2]), viewers)
    return states


def player_nudges(player_id: int, viewers: Sequence[Viewer]) -> States:
    """Some work of the player's has moved on."""
    player = User.objects.filter(pk=player_id).first()
    return [NUDGE if player and may_see(viewer, player) else None for viewer in viewers]


def class_nudges(classroom_id: int, viewers: Sequence[Viewer]) -> States:
    """A board or a result of the class has changed."""
    room = Classroom.objects.filter(pk=classroom_id)
    belongs = Q(coached_classes__in=room) | Q(memberships__classroom__in=room)
    inside = set(
        User.objects.filter(belongs, pk__in=[one.pk for one in viewers]).values_list("pk", flat=True)
    )
    return [NUDGE if viewer.pk in inside else None for viewer in viewers]
