"""A player's cards."""

from typing import Any

from django.http import Http404, HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import visible_player
from accounts.actions import once
from accounts.api.base import given, user_of
from accounts.downloads import zip_download
from coaching.cards.overview import overview_of
from coaching.cards.periods import PERIODS
from coaching.personal_export import export_zip
from coaching.reviews.progress import progress_of, retry_stuck_work
from coaching.reviews.tagging import HABITS_BY_KEY


class WindowChoice(serializers.Serializer[Any]):
    scale = serializers.CharField(
        default="", help_text="A key from `scales`. The default is the most played."
    )
    period = serializers.ChoiceField(list(PERIODS), required=False)


class CardRow(serializers.Serializer[Any]):
    habit = serializers.CharField(source="habit.key")
    title = serializers.CharField(source="habit.title")
    status = serializers.CharField()
    decided = serializers.IntegerField()
    share = serializers.FloatField(source="worth.share")
    elo = serializers.IntegerField(allow_null=True)
    headline = serializers.CharField(allow_null=True)
    reason = serializers.CharField()
    withheld = serializers.CharField(allow_null=True, help_text="Why it has no number.")
    interval = serializers.ListField(
        child=serializers.FloatField(), allow_null=True, help_text="90%, in Elo."
    )
    advice = serializers.CharField(source="habit.advice")


class Cards(serializers.Serializer[Any]):
    scale = serializers.CharField(source="window.scale.key")
    period = serializers.CharField(source="window.period.key")
    rating = serializers.IntegerField(allow_null=True)
    wins = serializers.IntegerField(source="coaching.record.wins")
    draws = serializers.IntegerField(source="coaching.record.draws")
    losses = serializers.IntegerField(source="coaching.record.losses")
    reviewed_losses = serializers.IntegerField(source="coaching.reviewed_losses")
    fixable_fraction = serializers.FloatField(source="coaching.total.fixable_fraction")
    total_elo = serializers.IntegerField(source="coaching.total.elo", allow_null=True)
    lead = serializers.CharField(source="coaching.lead.habit.key", allow_null=True)
    focus = CardRow(source="coaching.focus_card", allow_null=True, help_text="The top card.")
    cards = CardRow(source="coaching.cards", many=True)


class CoachingTab(serializers.Serializer[Any]):
    simulated = serializers.BooleanField()
    working = serializers.BooleanField(help_text="Imports or reviews are still running.")
    problem = serializers.CharField(help_text="Why work has failed or is waiting, if it is.")
    scales = serializers.DictField(child=serializers.IntegerField(), help_text="Games on each.")
    window = Cards(allow_null=True, help_text="Null until a game counts.")


class RateRow(serializers.Serializer[Any]):
    seen = serializers.IntegerField(help_text="Games that showed the habit.")
    games = serializers.IntegerField()


class HabitEvidence(serializers.Serializer[Any]):
    card = CardRow(allow_null=True)
    games = serializers.ListField(
        child=serializers.IntegerField(), help_text="The losses that the card counts."
    )
    rate = RateRow(allow_null=True)
    peer_rate = RateRow(allow_null=True)


class CoachingView(APIView):
    @extend_schema(parameters=[WindowChoice], responses=CoachingTab, summary="The Coaching tab")
    def get(self, request: Request, username: str) -> Response:
        player, choice = visible_player(request.user, username), given(WindowChoice, request)
        progress = progress_of(player.pk)
        overview = overview_of(player.pk, choice["scale"], choice.get("period", ""))
        tab = {
            "simulated": player.is_demo,
            "working": progress.working,
            "problem": progress.problem,
            "scales": {scale.key: games for scale, games in overview.window.choices} if overview else {},
            "window": overview,
        }
        return Response(CoachingTab(tab).data)


class HabitView(APIView):
    @extend_schema(
        "players_habit",
        parameters=[WindowChoice],
        responses=HabitEvidence,
        summary="The evidence behind a card",
    )
    def get(self, request: Request, username: str, habit: str) -> Response:
        player, choice = visible_player(request.user, username), given(WindowChoice, request)
        overview = overview_of(player.pk, choice["scale"], choice.get("period", ""))
        if overview is None or habit not in HABITS_BY_KEY:
            raise Http404
        evidence = dict(zip(("rate", "peer_rate"), overview.rates(HABITS_BY_KEY[habit]), strict=True))
        found = {"card": overview.coaching.card_for(habit), "games": overview.decided_by(habit), **evidence}
        return Response(HabitEvidence(found).data)


@once
class RetryView(APIView):
    @extend_schema(request=None, responses={204: None}, summary="Retry your failed imports and reviews")
    def post(self, request: Request) -> Response:
        retry_stuck_work(user_of(request).pk)
        return Response(status=status.HTTP_204_NO_CONTENT)


class ExportView(APIView):
    throttle_scope = "export"

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY}, summary="All your data")
    def get(self, request: Request) -> HttpResponseBase:
        return zip_download(export_zip(user_of(request)), "elocoach-data")
