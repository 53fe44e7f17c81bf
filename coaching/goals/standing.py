"""How a goal is going, kept on its row so that a dashboard need not read anyone's games."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from coaching.goals.plan import goal_of, plan_of
from coaching.models import WeeklyGoal
from engine.skills.diagnosis import amount
from engine.skills.goals import GAMES


@dataclass(frozen=True)
class GoalStanding:
    sentence: str
    games: int
    on_target: bool | None
    """Whether the goal is on target, or None before a game has counted."""
    so_far: str


def note_goal_standing(player_id: int) -> None:
    if (plan := plan_of(player_id)) is None:
        return
    progress, games = plan.progress, len(plan.progress.games)
    scaled = progress.value if progress.goal.is_timed else progress.value * GAMES / max(1, games)
    WeeklyGoal.objects.filter(pk=plan.taken.pk).update(
        games_done=games,
        value_so_far=progress.value,
        on_target=progress.goal.is_met_by(scaled) if games else None,
    )


def standing_of(taken: WeeklyGoal) -> GoalStanding:
    goal = goal_of(taken)
    figures = {"value": amount(taken.value_so_far, goal.measure.unit), "done": taken.games_done, "all": GAMES}
    so_far = (
        _("%(value)s after %(done)d of %(all)d games") % figures if taken.games_done else _("No game yet")
    )
    return GoalStanding(goal.sentence, taken.games_done, taken.on_target, so_far)
