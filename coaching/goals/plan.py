"""Taking a goal for ten games, and where the player stands with it."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.refusal import Refused
from coaching.cards.overview import focus_of
from coaching.cards.window import Window, choose_window, games_on
from coaching.models import Commitment, WeeklyGoal
from coaching.reviews.tagging import FOCUSES
from coaching.skills.stored import is_judging, stored_games
from engine.habits import Habit
from engine.skills.diagnosis import amount
from engine.skills.focus_tests import MEASURE_OF
from engine.skills.goals import GAMES, GameAgainstGoal, Goal, GoalProgress, goal_for, progress_of
from engine.skills.measures import MEASURES_BY_KEY
from games.models import Game
from games.scales import Scale
from games.store import lock_games_of

COUNTED = MEASURES_BY_KEY | {measure.key: measure for measure in MEASURE_OF.values()}
"""What a stored goal can count: a focus's missed tests, or one of the skills."""
GAMES_BEFORE = 150
GAMES_AFTER = 60
"""How many games after a goal are read: enough to find ten with clocks among them."""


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
        return FOCUSES.get(self.taken.habit)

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
    def habit(self) -> Habit | None:
        return FOCUSES.get(self.taken.habit)

    @property
    def is_met(self) -> bool:
        return self.goal.is_met_by(self.taken.result or 0)

    @property
    def figure(self) -> str:
        return amount(self.taken.result or 0, self.goal.measure.unit)


def goal_of(taken: WeeklyGoal) -> Goal:
    return Goal(COUNTED[taken.measure], taken.baseline, taken.target)


def plan_of(player_id: int) -> Plan | None:
    taken = WeeklyGoal.objects.filter(player_id=player_id, result__isnull=True).first()
    return plan_for(taken) if taken else None


def plan_for(taken: WeeklyGoal) -> Plan:
    player_id = taken.player_id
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


def offer(window: Window, plan: Plan | None) -> Goal | None:
    """The next goal, which counts the focus's missed tests. None while one is under way or games wait."""
    focus = focus_of(window.player_id)
    if focus is None or (plan and not plan.is_finished and plan.taken.measure == MEASURE_OF[focus.habit].key):
        return None
    games = stored_games(games_on(window.player_id, window.scale)[:GAMES_BEFORE])
    return goal_for(MEASURE_OF[focus.habit], games.judged) if games.is_ready else None


def take_goal(window: Window, measure: str = "", *, by_email: bool = False) -> None:
    """Take the goal on offer. If it is under way already, only the wish for its report by email changes."""
    player_id, plan = window.player_id, plan_of(window.player_id)
    goal = offer(window, plan)
    if goal is None and plan and not plan.is_finished and measure in ("", plan.taken.measure):
        set_email(player_id, by_email)
    elif goal is None or measure not in ("", goal.measure.key):
        raise Refused(_("That goal is not on offer. A goal is always about your focus."))
    else:
        _start(window, goal, plan, by_email=by_email)


def set_first_goal(player_id: int) -> None:
    """A new focus gets its goal as soon as enough games have been judged."""
    focus = focus_of(player_id)
    if focus and not focus.has_had_goal and (window := choose_window(player_id)):
        plan = plan_of(player_id)
        if not plan and (goal := offer(window, plan)):
            _start(window, goal, plan, by_email=False)


def leave_other_goal(player_id: int, focus: str, scale: str) -> None:
    """The focus has changed, and the goal goes with it. The caller holds the lock on the player's games."""
    plan = plan_of(player_id)
    if plan and (plan.taken.habit, plan.taken.scale) != (focus, scale):
        _close(plan)


@transaction.atomic
def _start(window: Window, goal: Goal, plan: Plan | None, *, by_email: bool) -> None:
    """Nothing is started if the focus or the goal has changed since `goal` and `plan` were read."""
    lock_games_of(player_id := window.player_id)
    focus = focus_of(player_id)
    in_hand = WeeklyGoal.objects.filter(player_id=player_id, result__isnull=True).first()
    if focus is None or focus.habit != goal.measure.habit or in_hand != (plan and plan.taken):
        return
    _close(plan)
    played = games_on(player_id, window.scale).filter(started__lte=_tomorrow())
    WeeklyGoal.objects.create(
        player_id=player_id,
        scale=window.scale.key,
        measure=goal.measure.key,
        habit=focus.habit,
        baseline=goal.baseline,
        target=goal.target,
        newest_game=played.values_list("started", flat=True).first() or timezone.now(),
        by_email=by_email,
    )
    Commitment.objects.filter(pk=focus.pk).update(has_had_goal=True)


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


def _tomorrow() -> dt.datetime:
    """A game dated later than this has a mistyped date."""
    return timezone.now() + dt.timedelta(days=1)
