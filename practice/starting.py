"""Starting to practise: today's practice on the focus, or another topic beside it."""

from django.db import transaction
from django.urls import reverse

from coaching.cards.overview import overview_of
from coaching.focus.choosing import begin_work
from practice.models import SideTopic
from practice.preparing import request_drills


@transaction.atomic
def start_practice(player_id: int, topic: str) -> None:
    """Begin work on the focus, or prepare drills on another topic and leave the focus as it is."""
    if not begin_work(player_id, topic, overview_of(player_id)):
        SideTopic.objects.update_or_create(player_id=player_id, defaults={"habit": topic})
        request_drills(player_id)


@transaction.atomic
def start_theme(player_id: int, pattern: str) -> None:
    SideTopic.objects.update_or_create(player_id=player_id, defaults={"theme": pattern})
    request_drills(player_id)


def practice_url(topic: str = "") -> str:
    return reverse("practice:practice", query={"topic": topic} if topic else None)
