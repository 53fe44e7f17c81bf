"""The public calculator: the cards' formula on anyone's numbers."""

import math
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import FormParser, JSONParser
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actions import repeatable
from accounts.api.base import given
from coaching.cards.fraction import fixable_fraction
from coaching.cards.worth import Record, Worth, check_fixable_fraction

MOST_GAMES = 10_000_000


def _count() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=MOST_GAMES)


class WorthQuestion(serializers.Serializer[Any]):
    wins = _count()
    draws = _count()
    losses = _count()
    reviewed_losses = _count()
    decided = serializers.FloatField(
        min_value=0, help_text="A loss shared with another habit counts as half."
    )
    fixable_fraction = serializers.FloatField(
        required=False, allow_null=True, help_text="Above 0, at most 1. The default is the one in force here."
    )

    def validate_fixable_fraction(self, value: float | None) -> float | None:
        try:
            if value is not None:
                check_fixable_fraction(value)
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from error
        return value

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["wins"] + attrs["draws"] + attrs["losses"] == 0:
            raise serializers.ValidationError("The record needs at least one game.")
        if attrs["reviewed_losses"] > attrs["losses"]:
            raise serializers.ValidationError({"reviewed_losses": "Cannot be more than losses."})
        if math.isnan(attrs["decided"]) or attrs["decided"] > attrs["reviewed_losses"]:
            raise serializers.ValidationError({"decided": "Must be a number from 0 to reviewed_losses."})
        return attrs


class WorthAnswer(serializers.Serializer[Worth]):
    score = serializers.FloatField(source="record.score")
    gain = serializers.FloatField()
    raw_elo = serializers.FloatField()
    elo = serializers.IntegerField(allow_null=True, help_text="Null under 5, or under six reviewed losses.")
    headline = serializers.CharField(allow_null=True)


@repeatable
class WorthView(APIView):
    authentication_classes = []
    parser_classes = [JSONParser, FormParser]
    permission_classes = [AllowAny]
    throttle_scope = "calculator"

    @extend_schema(request=WorthQuestion, responses=WorthAnswer, summary="What fixing a habit is worth")
    def post(self, request: Request) -> Response:
        asked = given(WorthQuestion, request)
        reviewed = asked["reviewed_losses"]
        worth = Worth(
            Record(asked["wins"], asked["draws"], asked["losses"]),
            reviewed,
            asked["decided"] / reviewed if reviewed else 0.0,
            asked.get("fixable_fraction") or fixable_fraction(),
        )
        return Response(WorthAnswer(worth).data)
