"""Setting a player's focus, by a person's choice or on the evidence. The goal and the practice follow it."""

import datetime as dt

from django.db import transaction
from django.utils import timezone

from accounts.events import announce
from coaching.cards.fraction import fixable_fraction
from coaching.cards.overview import Overview, focus_of, overview_of
from coaching.cards.ranking import outweighs
from coaching.goals.plan import leave_other_goal, plan_of, set_first_goal
from coaching.models import Commitment
from games.store import lock_games_of

SAME_EFFORT = dt.timedelta(days=180)
"""Going back to a focus within this time is no new start, and its worth is not promised twice."""
BETTER_INFORMED = 2
"""A focus that nobody has begun is chosen anew once there are so many times the losses to choose from."""


def choose_focus(player_id: int, key: str) -> None:
    """A person's choice, which stays until a person changes it. An empty key hands it back to the site."""
    overview = overview_of(player_id)
    if key:
        with transaction.atomic():
            lock_games_of(player_id)
            _begin(_set(player_id, key, overview, automatic=False))
    else:
        follow_the_evidence(player_id, overview, afresh=True)
    set_first_goal(player_id)


@transaction.atomic
def begin_work(player_id: int, key: str, overview: Overview | None) -> bool:
    """The player is about to practise. False if that is not their focus; with none yet, it becomes theirs."""
    lock_games_of(player_id)
    current, suggested = focus_of(player_id), overview and overview.coaching.suggested
    if key != (current.habit if current else suggested.key if suggested else key):
        return False
    _begin(current or _set(player_id, key, overview, automatic=True))
    return True


@transaction.atomic
def follow_the_evidence(player_id: int, overview: Overview | None, *, afresh: bool = False) -> None:
    """Set or change an automatic focus, from the default window.

    With `afresh`, a person has handed it back.
    """
    lock_games_of(player_id)
    current = focus_of(player_id)
    if current and afresh:
        current.automatic = True
        current.save(update_fields=["automatic"])
    elif current and overview and not current.automatic and current.scale != overview.window.scale.key:
        # A chosen focus stays, but its goal moves to the speed that is now played most.
        _set(player_id, current.habit, overview, automatic=False)
    if overview is None or (suggested := overview.coaching.suggested) is None:
        return
    if afresh or current is None or (current.automatic and _is_outdated(current, suggested.key, overview)):
        if not afresh and _is_finishing_goal(player_id):
            return
        _set(player_id, suggested.key, overview, automatic=True)


def _is_finishing_goal(player_id: int) -> bool:
    """Whether the goal's last games have been played, and only wait to be judged."""
    plan = plan_of(player_id)
    return plan is not None and 0 < plan.progress.games_left <= plan.waiting


def _is_outdated(current: Commitment, suggested: str, overview: Overview) -> bool:
    knows_more = overview.coaching.reviewed_losses >= BETTER_INFORMED * current.losses
    if current.scale != overview.window.scale.key or (knows_more and not current.begun):
        return True
    return outweighs(overview.habit_counts, suggested, current.habit)


def _set(player_id: int, key: str, overview: Overview | None, *, automatic: bool) -> Commitment:
    own, now, before = Commitment.objects.filter(player_id=player_id), timezone.now(), focus_of(player_id)
    scale = overview.window.scale.key if overview else ""
    own.filter(begun=False).exclude(habit=key).delete()
    same = (
        before
        if before and before.habit == key
        else own.filter(habit=key, made_at__gte=now - SAME_EFFORT).first()
    )
    commitment = same or Commitment(player_id=player_id, habit=key, begun=False)
    if not commitment.begun or not commitment.scale:
        card = overview.coaching.card_for(key) if overview else None
        commitment.estimate = card.worth.raw_elo if card and card.elo else None
        commitment.fixable_fraction = card.worth.fixable_fraction if card else fixable_fraction()
        commitment.rating = overview.rating if overview else None
    elif commitment.scale != scale:
        # What was promised on one rating scale cannot be checked on another.
        commitment.estimate = None
    if before is None or (before.habit, before.scale) != (key, scale):
        commitment.has_had_goal = False
        # A goal that was taken before there was any focus runs to its end.
        if before or not automatic:
            leave_other_goal(player_id, key, scale)
    commitment.scale, commitment.chosen_at, commitment.automatic = scale, now, automatic
    commitment.losses = overview.coaching.reviewed_losses if overview else 0
    commitment.save()
    announce("focus_changed", player_id)
    return commitment


def _begin(commitment: Commitment) -> None:
    if not commitment.begun:
        commitment.begun, commitment.made_at = True, timezone.now()
        commitment.save(update_fields=["begun", "made_at"])
    announce("work_begun", commitment.player_id)
