"""A player's skills, and their goal."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import visible_player
from accounts.actions import once_in_steps
from accounts.api.base import given, user_of
from accounts.refusal import Refused
from coaching.api.cards import WindowChoice
from coaching.cards.skill_profile import Profile, profile_of
from coaching.cards.window import choose_window
from coaching.goals.mail import can_be_mailed
from coaching.goals.plan import COUNTED, end_goal, offer, plan_of, take_goal
from engine.skills.change import Change
from engine.skills.diagnosis import Verdict
from engine.skills.measure import Unit


class SlipRow(serializers.Serializer[Any]):
    game = serializers.IntegerField()
    ply = serializers.IntegerField()


class SkillRow(serializers.Serializer[Any]):
    key = serializers.CharField()
    title = serializers.CharField()
    unit = serializers.ChoiceField([unit.value for unit in Unit], help_text="Of `observed` and `expected`.")
    chances = serializers.IntegerField(help_text="Moves, or games where the unit is points.")
    observed = serializers.FloatField()
    expected = serializers.FloatField()
    effect = serializers.FloatField(help_text="A shrunk log ratio, positive where the player does worse.")
    interval = serializers.ListField(child=serializers.FloatField(), help_text="90%, of the effect.")
    verdict = serializers.ChoiceField([verdict.value for verdict in Verdict])
    sentence = serializers.CharField()
    advice = serializers.CharField(allow_null=True, help_text="For a weakness.")
    positions = SlipRow(many=True)


class Skills(serializers.Serializer[Any]):
    player = serializers.CharField()
    games = serializers.IntegerField(help_text="Those of the window that have been judged.")
    waiting = serializers.IntegerField(help_text="The rest. `skills` is empty while they are over 5%.")
    working = serializers.BooleanField()
    skills = SkillRow(many=True)


class GoalRow(serializers.Serializer[Any]):
    measure = serializers.CharField(source="measure.key")
    baseline = serializers.FloatField(help_text="Seconds on a hard move, or slips in ten games.")
    target = serializers.IntegerField()
    sentence = serializers.CharField()
    advice = serializers.CharField()


class GoalGameRow(serializers.Serializer[Any]):
    game = serializers.IntegerField()
    chances = serializers.IntegerField()
    value = serializers.FloatField()
    on_target = serializers.BooleanField(allow_null=True)


class GoalReport(serializers.Serializer[Any]):
    met = serializers.BooleanField(source="is_met")
    change = serializers.ChoiceField([change.value for change in Change])
    what_changed = serializers.CharField()
    unknown = serializers.ListField(child=serializers.CharField())


class CurrentGoal(serializers.Serializer[Any]):
    goal = GoalRow(source="progress.goal")
    scale = serializers.CharField(source="taken.scale")
    habit = serializers.CharField(source="taken.habit", help_text="The one that is practised for it.")
    by_email = serializers.BooleanField(source="taken.by_email")
    games = GoalGameRow(source="progress.games", many=True)
    games_left = serializers.IntegerField(source="progress.games_left")
    value = serializers.FloatField(source="progress.value")
    report = GoalReport(allow_null=True, help_text="After ten games.")


class WeeksPlan(serializers.Serializer[Any]):
    current = CurrentGoal(allow_null=True)
    offers = GoalRow(many=True, help_text="The next goal for the focus, if there is one to take.")


class GoalChoice(WindowChoice):
    measure = serializers.ChoiceField(list(COUNTED), default="", help_text="That of the goal on offer.")
    by_email = serializers.BooleanField(default=False, help_text="Ignored where no mail can be sent.")


class SkillsView(APIView):
    @extend_schema(
        parameters=[WindowChoice], responses=Skills, summary="Where a player differs from their peers"
    )
    def get(self, request: Request, username: str) -> Response:
        player, choice = visible_player(request.user, username), given(WindowChoice, request)
        window = choose_window(player.pk, choice["scale"], choice.get("period", ""))
        profile = profile_of(window) if window else Profile()
        found = {
            "player": player.username,
            "games": profile.judged,
            "waiting": profile.waiting,
            "working": profile.working,
            "skills": [skill.described() | {"positions": skill.examples} for skill in profile.skills],
        }
        return Response(Skills(found).data)


class PlanView(APIView):
    @extend_schema(parameters=[WindowChoice], responses=WeeksPlan, summary="The goal and its report")
    def get(self, request: Request, username: str) -> Response:
        player, choice = visible_player(request.user, username), given(WindowChoice, request)
        return _plan(player.pk, choice)


@once_in_steps
class GoalView(APIView):
    @extend_schema(request=GoalChoice, responses=WeeksPlan, summary="Take a goal for your next ten games")
    def put(self, request: Request) -> Response:
        player, choice = user_of(request), given(GoalChoice, request)
        if (window := choose_window(player.pk, choice["scale"])) is None:
            raise Refused(_("A goal needs games, and there are none at that speed."))
        take_goal(window, choice["measure"], by_email=choice["by_email"] and can_be_mailed(player))
        return _plan(player.pk, choice)

    @extend_schema(responses={204: None}, summary="End your goal")
    def delete(self, request: Request) -> Response:
        end_goal(user_of(request).pk)
        return Response(status=status.HTTP_204_NO_CONTENT)


def _plan(player_id: int, choice: dict[str, Any]) -> Response:
    plan = plan_of(player_id)
    window = choose_window(
        player_id, choice["scale"] or (plan.taken.scale if plan else ""), choice.get("period", "")
    )
    goals = [goal] if window and (goal := offer(window, plan)) else []
    return Response(WeeksPlan({"current": plan, "offers": goals}).data)
