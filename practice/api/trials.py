"""Asking the engine about a move. While the demo is on, visitors may ask too."""

from typing import Any
from uuid import UUID

from django.conf import settings
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.exceptions import NotAuthenticated, Throttled
from rest_framework.parsers import JSONParser
from rest_framework.permissions import AllowAny, BasePermission
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actions import once_in_steps
from accounts.api.base import given
from accounts.events import announce
from games.fen import LONGEST_FEN, read_fen
from games.notation import board_after
from games.record import RATINGS
from practice.models import Trial
from practice.trials import BestLines, Failure, LineIsFull, Verdict, start_trial
from schemas.replies import described

MOST_PLIES = 400


class TrialQuestion(serializers.Serializer[Any]):
    fen = serializers.CharField(max_length=LONGEST_FEN)
    moves = serializers.ListField(
        child=serializers.CharField(max_length=5),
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
    rating = serializers.IntegerField(
        min_value=RATINGS[0],
        max_value=RATINGS[-1],
        default=None,
        allow_null=True,
        help_text="Also say how often players of this rating choose the move.",
    )
    lines = serializers.BooleanField(
        default=False, help_text="Give the three best lines after the moves, in place of a verdict."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs["moves"] and not attrs["lines"]:
            raise serializers.ValidationError({"moves": "Give at least one move."})
        try:
            attrs["fen"] = read_fen(attrs["fen"]).fen()
            board_after(attrs["fen"], attrs["moves"])
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from error
        return attrs


@extend_schema_field(
    {"anyOf": [described(Verdict), described(BestLines), described(Failure)], "nullable": True}
)
class TrialAnswer(serializers.JSONField):
    """The answer as it is stored, which has the same declared fields."""


class TrialState(serializers.ModelSerializer[Trial]):
    answer = TrialAnswer()

    class Meta:
        model = Trial
        fields = ["key", "answer"]


class SignedInOrDemo(BasePermission):
    def has_permission(self, request: Request, view: APIView) -> bool:
        if not (settings.DEMO or request.user.is_authenticated):
            raise NotAuthenticated(_("Sign in to have the site's engine judge your moves."))
        return True


@once_in_steps
class TrialsView(APIView):
    permission_classes = [SignedInOrDemo]
    parser_classes = [JSONParser]
    throttle_scope = "engine"

    @extend_schema(request=TrialQuestion, responses={202: TrialState}, summary="Try a move")
    def post(self, request: Request) -> Response:
        asked = given(TrialQuestion, request)
        announce("trial_starting", request.user.pk, asked["fen"], asked["moves"])
        try:
            trial = start_trial(player_id=request.user.pk, **asked)
        except LineIsFull as error:
            raise Throttled(10, _("The engine is busy with earlier moves.")) from error
        return Response(TrialState(trial).data, status.HTTP_202_ACCEPTED)


class TrialView(APIView):
    permission_classes = [AllowAny]
    throttle_classes = []

    @extend_schema(responses=TrialState, summary="The engine's answer; null until it is ready")
    def get(self, request: Request, key: UUID) -> Response:
        return Response(TrialState(get_object_or_404(Trial, key=key)).data)
