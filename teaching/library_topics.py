"""What a coach can assign from the library."""

from collections.abc import Collection, Iterator

from django.utils.translation import gettext as _

from coaching.reviews.tagging import TOPICS
from practice.library.choosing import mates_in_one_near, near_level
from practice.library.shipped import LibraryPosition

MATE_IN_ONE = "mate_in_one"
LEVELS = range(600, 2201, 200)


def library_topics() -> dict[str, str]:
    return {key: topic.title for key, topic in TOPICS.items()} | {MATE_IN_ONE: _("Mate in one")}


def positions_on(topic: str, level: int, known: Collection[str] = ()) -> Iterator[LibraryPosition]:
    """The library's positions on a topic, the nearest to the level first."""
    return mates_in_one_near(level, 0, known) if topic == MATE_IN_ONE else near_level(topic, level, 0, known)
