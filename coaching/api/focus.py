"""A player's focus, the digest of their newest games, and their progress."""

from typing import Any

from django.http import Http404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import may_act_for, visible_player
from accounts.actions import once_in_steps
from accounts.api.base import check_form, given
from coaching.api.cards import CardRow
from coaching.cards.overview import focus_of, overview_of, shown_focus
from coaching.focus.choosing import choose_focus
from coaching.focus.digest import digest_of
from coaching.focus.periods import PeriodsForm
from coaching.focus.progress import history_tally, shown_focuses
from coaching.reviews.tagging import FOCUSES
from engine.habits.routines import habits_of
from engine.skills.change import Change


class ScoreRow(serializers.Serializer[Any]):
    games = serializers.IntegerField()
    tests = serializers.IntegerField()
    met = serializers.IntegerField()
    peers_meet = serializers.FloatField()


class TestRow(serializers.Serializer[Any]):
    game = serializers.IntegerField(source="game.pk")
    ply = serializers.IntegerField(source="example.ply")
    fen = serializers.CharField()
    played = serializers.CharField()


class BestMomentRow(TestRow):
    ply = serializers.IntegerField()


class DigestRow(serializers.Serializer[Any]):
    sentence = serializers.CharField()
    score = ScoreRow()
    waiting = serializers.IntegerField(help_text="New games that are still being looked at.")
    misses = TestRow(many=True)
    best = BestMomentRow(allow_null=True)


class PeriodRow(serializers.Serializer[Any]):
    first = serializers.DateField(allow_null=True)
    last = serializers.DateField(allow_null=True)
    score = ScoreRow()
    slips_a_game = serializers.FloatField()
    rating = serializers.IntegerField(allow_null=True)


class ComparisonRow(serializers.Serializer[Any]):
    earlier = PeriodRow()
    later = PeriodRow()
    change = serializers.ChoiceField([change.value for change in Change], allow_null=True)
    verdict = serializers.CharField()


class FocusRow(serializers.Serializer[Any]):
    key = serializers.CharField()
    habits = serializers.ListField(child=serializers.CharField())
    title = serializers.CharField()
    advice = serializers.CharField()
    chosen = serializers.BooleanField(help_text="By a person, so that it stays until one changes it.")
    began = serializers.DateTimeField(allow_null=True)
    card = CardRow(allow_null=True)
    digest = DigestRow(allow_null=True)
    progress = ComparisonRow(allow_null=True)


class PlayersFocus(serializers.Serializer[Any]):
    focus = FocusRow(allow_null=True)


class FocusChoice(serializers.Serializer[Any]):
    focus = serializers.ChoiceField(list(FOCUSES), allow_null=True, help_text="Null lets the games decide.")


@once_in_steps
class FocusView(APIView):
    @extend_schema(
        parameters=[OpenApiParameter(name, description="A day.") for name in PeriodsForm.base_fields],
        responses=PlayersFocus,
        summary="The focus, with its digest and its progress",
    )
    def get(self, request: Request, username: str) -> Response:
        player = visible_player(request.user, username)
        overview, stored = overview_of(player.pk), focus_of(player.pk)
        if not (topic := shown_focus(player.pk, overview)):
            return Response({"focus": None})
        found: dict[str, Any] = {
            "key": topic.key,
            "habits": overview.coaching.habits_in(topic.key) if overview else habits_of(topic.key),
            "title": topic.title,
            "advice": topic.advice,
            "chosen": stored is not None and not stored.automatic,
            "began": stored.made_at if stored and stored.begun else None,
        }
        if overview:
            focuses = [topic.key, *(one.habit for one in shown_focuses(player.pk))]
            history, form = history_tally(overview.window, focuses).read(), PeriodsForm(request.query_params)
            periods = form.games_in(history) or history.around(stored)
            check_form(form)
            found["card"], found["digest"] = (
                overview.coaching.focus_card,
                digest_of(overview.window, topic.key),
            )
            found["progress"] = history.compare(topic.key, *periods)
        return Response(PlayersFocus({"focus": found}).data)

    @extend_schema(request=FocusChoice, responses=PlayersFocus, summary="Choose another focus")
    def put(self, request: Request, username: str) -> Response:
        player = visible_player(request.user, username)
        if not may_act_for(request.user, player):
            raise Http404
        choose_focus(player.pk, given(FocusChoice, request)["focus"] or "")
        return self.get(request, username)
