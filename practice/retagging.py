"""A game's drills follow its tags, whether a person or a new review changed them."""

from django.db.models import Q
from django.utils import timezone

from coaching.reviews.stored_tags import Retagging
from practice.models import Drill


def follow_tags(change: Retagging) -> None:
    """A drill that lost its tag goes, or rests if it has been answered. One that got it back is due."""
    before, now = ({(one.habit, one.ply) for one in side} for side in (change.before, change.now))
    drills = Drill.objects.filter(game_id=change.game_id, quiet=False)
    if lost := _only_in(before, now):
        drills.filter(lost, memory__isnull=True).delete()
        drills.filter(lost).update(due=None)
    if regained := _only_in(now, before):
        drills.filter(regained, memory__isnull=False).update(due=timezone.now())


def _only_in(these: set[tuple[str, int]], those: set[tuple[str, int]]) -> Q:
    """Each habit that `those` lack altogether, and otherwise just the positions that they lack."""
    shared = {habit for habit, _ in those}
    parts = (Q(habit=habit, ply=ply) if habit in shared else Q(habit=habit) for habit, ply in these - those)
    return Q(*parts, _connector=Q.OR)
