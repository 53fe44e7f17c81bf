"""Positions from a group's own losses, to show or to set."""

from django.db.models import F, Window
from django.db.models.functions import RowNumber

from coaching.replay import Summary, summarise
from coaching.teaching.group import Group
from games.models import Game

MOST_EXAMPLES = 12


def examples_of(group: Group, habit: str) -> list[Summary]:
    """Each student's newest comes before anyone's second, so that nobody is singled out."""
    games = Game.objects.filter(player__in=group.students, review__decided_by__contains=habit)
    games = games.exclude(review__decided_by="").annotate(
        turn=Window(RowNumber(), partition_by="player", order_by=F("started").desc())
    )
    ids = list(games.order_by("turn", "-started").values_list("pk", flat=True)[: 3 * MOST_EXAMPLES])
    found = Game.objects.select_related("review", "correction", "player").in_bulk(ids)
    summaries = (summarise(found[pk]) for pk in ids if pk in found)
    return list({one.fen: one for one in summaries if one.decisive}.values())[:MOST_EXAMPLES]
