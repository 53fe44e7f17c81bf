"""The public calculator."""

from dataclasses import asdict
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import JSONParser
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actions import repeatable
from accounts.api.base import given
from ratings.bounds import LARGEST_TEAM, PARAMETERS
from ratings.trueskill import Result, Rules, Skill, forecast, rate


class Number(serializers.FloatField):
    """One of the parameters, within its bounds."""

    def __init__(self, parameter: str, **options: Any) -> None:
        bounds = PARAMETERS[parameter]
        super().__init__(min_value=bounds.least, max_value=bounds.most, **options)

    def to_internal_value(self, data: Any) -> float:
        value = super().to_internal_value(data)
        if value != value or isinstance(data, bool):
            self.fail("invalid")
        return value


class PlayerSkill(serializers.Serializer[Any]):
    mu = Number("mu")
    sigma = Number("sigma")


def _pair(child: serializers.Field[Any, Any, Any, Any], **options: Any) -> serializers.ListField:
    return serializers.ListField(child=child, min_length=2, max_length=2, **options)


class SkillQuestion(serializers.Serializer[Any]):
    teams = _pair(serializers.ListField(child=PlayerSkill(), min_length=1, max_length=LARGEST_TEAM))
    ranks = _pair(serializers.IntegerField(), help_text="The lower rank wins; equal ranks are a draw.")
    beta = Number("beta", required=False, allow_null=True)
    tau = Number("tau", required=False, allow_null=True)
    draw_probability = Number("draw_probability", required=False, allow_null=True)


class SkillAnswer(serializers.Serializer[Any]):
    teams = _pair(serializers.ListField(child=PlayerSkill()))
    quality = serializers.FloatField()
    draw_margin = serializers.FloatField()
    win_probability = serializers.FloatField(help_text="The first team's, before the match.")
    v = serializers.FloatField(help_text="Positive when the first team's means rise.")
    w = serializers.FloatField()


@repeatable
class SkillView(APIView):
    authentication_classes = []
    parser_classes = [JSONParser]
    permission_classes = [AllowAny]
    throttle_scope = "calculator"

    @extend_schema(request=SkillQuestion, responses=SkillAnswer, summary="Rate one match between two teams")
    def post(self, request: Request) -> Response:
        asked = given(SkillQuestion, request)
        first, second = ([Skill(**one) for one in team] for team in asked.pop("teams"))
        own, other = asked.pop("ranks")
        result = Result.DRAW if own == other else Result.FIRST if own < other else Result.SECOND
        rules = Rules(**{name: value for name, value in asked.items() if value is not None})
        update, odds = rate(first, second, result, rules), forecast(first, second, rules)
        return Response(SkillAnswer({**asdict(update), **asdict(odds), "win_probability": odds.first}).data)
