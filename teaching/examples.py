"""Positions from a group's own losses, to show or to set."""

from django.db.models import F, Window
from django.db.models.functions import RowNumber

from coaching.cards.moments import ExplainedGame, explain_game
from coaching.reviews.stored_tags import decided_by
from games.models import Game
from games.perspective import Outcome
from teaching.group import Group

MOST_EXAMPLES = 12


def examples_of(group: Group, habit: str) -> list[ExplainedGame]:
    """The group's losses that show the habit, or any.

    Each student's newest comes first, so nobody is singled out.
    """
    games = Game.objects.filter(player__in=group.students, outcome=Outcome.LOSS, review__isnull=False)
    games = (games.filter(decided_by(habit)) if habit else games).annotate(
        turn=Window(RowNumber(), partition_by="player", order_by=F("started").desc())
    )
    ids = list(games.order_by("turn", "-started").values_list("pk", flat=True)[: 3 * MOST_EXAMPLES])
    found = Game.objects.select_related("review", "correction", "player").in_bulk(ids)
    summaries = (explain_game(found[pk]) for pk in ids if pk in found)
    return list({one.fen: one for one in summaries if one.decisive}.values())[:MOST_EXAMPLES]
