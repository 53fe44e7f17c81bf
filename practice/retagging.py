"""A game's exercises follow its moves and its tags, whether a person or a new review changed them."""

from django.db.models import Q

from coaching.reviews.stored_tags import Retagging
from practice.models import Exercise, Schedule
from practice.scheduling import bring_back


def follow_tags(change: Retagging) -> None:
    """An exercise that lost its tag goes, or rests if it has been answered. One that got it back is due."""
    before, now = ({(one.habit, one.ply) for one in side} for side in (change.before, change.now))
    exercises = Exercise.objects.filter(game_id=change.game_id, quiet=False)
    if lost := _only_in(before, now):
        exercises.filter(lost).exclude(schedules__answered_on__isnull=False).delete()
        Schedule.objects.filter(exercise__in=exercises.filter(lost)).update(due=None)
    if regained := _only_in(now, before):
        for schedule in Schedule.objects.filter(exercise__in=exercises.filter(regained), due=None):
            bring_back(schedule)


def detach_exercises(game_id: int, _unchanged_plies: int) -> None:
    """The game's moves or result have changed. Its next review takes back the exercises that still apply."""
    Exercise.objects.filter(game_id=game_id).update(game=None)


def _only_in(these: set[tuple[str, int]], those: set[tuple[str, int]]) -> Q:
    """Each habit that `those` lack altogether, and otherwise just the positions that they lack."""
    shared = {habit for habit, _ in those}
    parts = (Q(habit=habit, ply=ply) if habit in shared else Q(habit=habit) for habit, ply in these - those)
    return Q(*parts, _connector=Q.OR)
