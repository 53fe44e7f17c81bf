"""The games of a class's events, and correcting one."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import coached_class
from accounts.actions import once
from accounts.api.base import given, named, user_of
from teaching.events import standings
from teaching.events.correcting import correct_game
from teaching.events.publishing import RESULTS, with_seats
from teaching.group import Group
from teaching.models import EventGame


class EventGameRow(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="game.pk")
    event = serializers.CharField(source="game.record.event")
    round = serializers.CharField(source="game.record.round")
    day = serializers.DateField(source="game.day")
    white = serializers.SerializerMethodField()
    black = serializers.SerializerMethodField()
    result = serializers.CharField(source="game.result")
    for_ladder = serializers.BooleanField(source="game.for_ladder")
    played = serializers.SerializerMethodField(help_text="False for a forfeit, which is not rated.")
    removed = serializers.BooleanField(source="game.removed")
    why_unrated = serializers.CharField(help_text="Empty if it is on the ladder.")

    def get_played(self, row: standings.ShownGame) -> bool:
        return not row.game.is_unplayed

    def get_white(self, row: standings.ShownGame) -> str:
        return row.game.seats[0].name

    def get_black(self, row: standings.ShownGame) -> str:
        return row.game.seats[1].name


class GameCorrection(serializers.Serializer[Any]):
    white = serializers.CharField(
        required=False, allow_null=True, help_text="A username. Null is an outsider."
    )
    black = serializers.CharField(required=False, allow_null=True)
    result = serializers.ChoiceField([*RESULTS, "*"], required=False)
    for_ladder = serializers.BooleanField(required=False)
    played = serializers.BooleanField(required=False)
    removed = serializers.BooleanField(required=False)


class EventGames(generics.ListAPIView[EventGame]):
    """The games of the class's events, the newest first."""

    serializer_class = EventGameRow
    queryset = EventGame.objects.none()

    def filter_queryset(self, queryset: Any) -> Any:
        self.classroom = coached_class(user_of(self.request), self.kwargs["pk"])
        return with_seats(self.classroom.event_games.all())

    def paginate_queryset(self, queryset: Any) -> Any:
        return standings.shown(self.classroom, super().paginate_queryset(queryset) or [])


@once
class OneEventGame(APIView):
    @extend_schema(responses=EventGameRow, summary="One game of an event")
    def get(self, request: Request, pk: int) -> Response:
        game = _coached(request, pk)
        return Response(EventGameRow(standings.shown(game.classroom, [game])[0]).data)

    @extend_schema(request=GameCorrection, responses=EventGameRow, summary="Correct, move or restore a game")
    def patch(self, request: Request, pk: int) -> Response:
        game = _coached(request, pk)
        said = {name: value for name, value in given(GameCorrection, request).items() if name in request.data}
        students, seated = Group(user_of(request), game.classroom).students, {}
        for side in said.keys() & {"white", "black"}:
            username = said.pop(side)
            seated[side == "white"] = named(students, [username])[0].pk if username else None
        correct_game(game, seated, **said)
        return self.get(request, pk)

    @extend_schema(responses={204: None}, summary="Remove a game from the ladder and the students' games")
    def delete(self, request: Request, pk: int) -> Response:
        correct_game(_coached(request, pk), {}, removed=True)
        return Response(status=status.HTTP_204_NO_CONTENT)


def _coached(request: Request, pk: int) -> EventGame:
    return get_object_or_404(EventGame, pk=pk, classroom__coaches=user_of(request))
