"""The week's plan: taking a goal for ten games, and where the player stands with it."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.refusal import Refused
from coaching.cards.commitments import start_on
from coaching.cards.overview import Overview
from coaching.cards.window import games_on
from coaching.models import WeeklyGoal
from coaching.reviews.tagging import HABITS_BY_KEY
from coaching.skills.positions import positions_of
from coaching.skills.profile import Profile
from coaching.skills.stored import is_judging, stored_games
from engine.habits import Habit
from engine.skills.diagnosis import amount
from engine.skills.goals import GAMES, GameAgainstGoal, Goal, GoalProgress, goals_for, progress_of
from engine.skills.measures import MEASURES_BY_KEY
from games.models import Game
from games.scales import Scale
from games.store import lock_games_of

GAMES_BEFORE = 150
GAMES_AFTER = 60
"""How many games after a goal are read: enough to find ten with clocks among them."""
LATELY = 2
"""Goals. One that was met so recently is offered last."""


@dataclass(frozen=True)
class Plan:
    """The goal that a player is working on."""

    taken: WeeklyGoal
    progress: GoalProgress
    waiting: int
    """Newer games that will count once they have been looked at."""

    @property
    def is_finished(self) -> bool:
        return not self.progress.games_left

    @property
    def report(self) -> GoalProgress | None:
        return self.progress if self.is_finished else None

    @property
    def numbers_to_come(self) -> range:
        return range(len(self.progress.games) + 1, GAMES + 1)

    @property
    def scale(self) -> Scale:
        return Scale.of_key(self.taken.scale)

    @property
    def habit(self) -> Habit | None:
        return HABITS_BY_KEY.get(self.taken.habit)

    @cached_property
    def games(self) -> list[tuple[Game, GameAgainstGoal]]:
        games = Game.objects.defer("encoded").in_bulk([one.game for one in self.progress.games])
        return [(games[one.game], one) for one in self.progress.games if one.game in games]

    @property
    def played_earlier(self) -> int:
        """Games that count, though they were played before the day on which the goal was taken."""
        return sum(game.started < self.taken.taken_at - dt.timedelta(days=1) for game, _one in self.games)


@dataclass(frozen=True)
class PastGoal:
    taken: WeeklyGoal
    goal: Goal

    @property
    def is_met(self) -> bool:
        return self.goal.is_met_by(self.taken.result or 0)

    @property
    def figure(self) -> str:
        return amount(self.taken.result or 0, self.goal.measure.unit)


def goal_of(taken: WeeklyGoal) -> Goal:
    return Goal(MEASURES_BY_KEY[taken.measure], taken.baseline, taken.target)


def plan_of(player_id: int) -> Plan | None:
    taken = WeeklyGoal.objects.filter(player_id=player_id, result__isnull=True).first()
    if taken is None:
        return None
    judging, games = is_judging(player_id), games_on(player_id, Scale.of_key(taken.scale))
    newer = games.filter(started__gt=taken.newest_game, started__lte=_tomorrow()).reverse()[:GAMES_AFTER]
    order, after = list(newer.values_list("pk", flat=True)), stored_games(newer)
    # Losses are reviewed first, so counting past a game that still waits would count the wrong ten.
    ready = order.index(after.waiting[0]) if after.waiting and judging else len(order)
    counted = [game for game in after.judged if game.id in order[:ready]]
    earlier = games.filter(started__lte=taken.newest_game)[:GAMES_BEFORE]
    progress = progress_of(
        goal_of(taken), stored_games(earlier).judged if len(counted) >= GAMES else [], counted
    )
    return Plan(taken, progress, min(len(order) - ready, progress.games_left))


def past_goals(player_id: int) -> list[PastGoal]:
    """The goals that ran their ten games, newest first."""
    return [
        PastGoal(one, goal_of(one))
        for one in WeeklyGoal.objects.filter(player_id=player_id, result__isnull=False)
    ]


def offers(player_id: int, profile: Profile, plan: Plan | None) -> list[Goal]:
    """The goals that the player could take next, the best first."""
    met = [one.taken.measure for one in past_goals(player_id)[:LATELY] if one.is_met]
    if plan and plan.is_finished and plan.progress.is_met:
        met.append(plan.taken.measure)
    goals = goals_for(profile.skills, profile.games.judged, met)
    if plan and plan.is_finished and not plan.progress.is_met:
        goals.sort(key=lambda goal: goal.measure.key != plan.taken.measure)
    return [goal for goal in goals if not plan or plan.is_finished or goal.measure.key != plan.taken.measure]


@transaction.atomic
def take_goal(overview: Overview, profile: Profile, measure: str, *, by_email: bool = False) -> None:
    """Take a goal.

    It replaces an unfinished goal, unless it is that same goal. Practice turns to its habit.
    """
    player_id, scale = overview.window.player_id, overview.window.scale
    lock_games_of(player_id)
    plan = plan_of(player_id)
    if plan and not plan.is_finished and plan.taken.measure == measure:
        set_email(player_id, by_email)
        return
    goal = next((one for one in offers(player_id, profile, plan) if one.measure.key == measure), None)
    if goal is None:
        raise Refused(_("That goal is not on offer for these games."))
    _close(plan)
    newest = (
        games_on(player_id, scale).filter(started__lte=_tomorrow()).values_list("started", flat=True).first()
    )
    habit = goal.measure.habit or _commonest_habit(profile, measure) or _lead(overview)
    WeeklyGoal.objects.create(
        player_id=player_id,
        scale=scale.key,
        measure=measure,
        habit=habit,
        baseline=goal.baseline,
        target=goal.target,
        newest_game=newest or timezone.now(),
        by_email=by_email,
    )
    if habit:
        start_on(player_id, habit, overview)


@transaction.atomic
def end_goal(player_id: int) -> None:
    lock_games_of(player_id)
    _close(plan_of(player_id))


def set_email(player_id: int, wanted: bool) -> None:
    WeeklyGoal.objects.filter(player_id=player_id, result__isnull=True).update(by_email=wanted)


def _close(plan: Plan | None) -> None:
    """A finished goal is kept with its result. One that was given up leaves nothing to keep."""
    if plan and plan.is_finished:
        WeeklyGoal.objects.filter(pk=plan.taken.pk).update(result=plan.progress.value)
    elif plan:
        plan.taken.delete()


def _commonest_habit(profile: Profile, measure: str) -> str:
    skill = profile.skill(measure)
    mistakes = (position.mistake for position in positions_of(skill.examples if skill else ()))
    habits = Counter(mistake.tags[0].habit for mistake in mistakes if mistake and mistake.tags)
    return max(habits, key=habits.__getitem__, default="")


def _lead(overview: Overview) -> str:
    return overview.coaching.lead.habit.key if overview.coaching.lead else ""


def _tomorrow() -> dt.datetime:
    """A game dated later than this has a mistyped date."""
    return timezone.now() + dt.timedelta(days=1)
