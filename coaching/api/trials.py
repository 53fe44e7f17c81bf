"""Asking the engine about a move. Open to visitors, who try moves in the demo's games."""

from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.exceptions import Throttled
from rest_framework.parsers import JSONParser
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.base import given
from coaching.models import Trial
from coaching.practice.trials import start_trial
from games.notation import board_after
from games.record import RATINGS
from jobs.leases import claimable

MOST_WAITING = 60
MOST_PLIES = 400


class TrialQuestion(serializers.Serializer[Any]):
    fen = serializers.CharField(max_length=100)
    moves = serializers.ListField(
        child=serializers.CharField(max_length=5),
        min_length=1,
        max_length=MOST_PLIES,
        help_text="UCI moves from the position; the last is the one to judge.",
    )
    opponent_rating = serializers.IntegerField(
        min_value=RATINGS[0],
        max_value=RATINGS[-1],
        default=None,
        allow_null=True,
        help_text="Reply as a player of this rating might. Without it, the engine plays its best.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        try:
            board_after(attrs["fen"], attrs["moves"])
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from error
        return attrs


class TrialState(serializers.ModelSerializer[Trial]):
    class Meta:
        model = Trial
        fields = ["key", "answer"]


class TrialsView(APIView):
    permission_classes = [AllowAny]
    parser_classes = [JSONParser]
    throttle_scope = "engine"

    @extend_schema(request=TrialQuestion, responses={202: TrialState}, summary="Try a move")
    def post(self, request: Request) -> Response:
        asked = given(TrialQuestion, request)
        if claimable("interactive").count() >= MOST_WAITING:
            raise Throttled(10, "The engine is busy with other players.")
        trial = start_trial(player_id=request.user.pk, **asked)
        return Response(TrialState(trial).data, status.HTTP_202_ACCEPTED)


class TrialView(APIView):
    permission_classes = [AllowAny]
    throttle_classes = []
    """A board asks several times a second while it waits."""

    @extend_schema(responses=TrialState, summary="The engine's answer; null until it is ready")
    def get(self, request: Request, key: UUID) -> Response:
        return Response(TrialState(get_object_or_404(Trial, key=key)).data)
