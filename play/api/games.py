"""Starting a game, and playing it. Every route answers with the game as it then stands."""

import math
from collections.abc import Callable
from typing import Any

import chess
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actions import once, once_in_steps
from accounts.api.base import given, user_of
from accounts.models import User
from coaching.forecasts.opponent import LEVELS
from games.fen import LONGEST_FEN
from play import playing, starting
from play.access import open_to, watched_by
from play.changing import bring_up_to_date
from play.models import LiveGame
from play.state import GameState, state_for
from schemas.replies import described, reply

STATE = described(GameState)
RESULTS = ["1-0", "1/2-1/2", "0-1"]


class NewGame(serializers.Serializer[Any]):
    colour = serializers.ChoiceField(["white", "black", "random"], default="random")
    base = serializers.IntegerField(
        min_value=0,
        max_value=starting.LONGEST_BASE,
        default=0,
        allow_null=True,
        help_text="Seconds. 0 for no clock.",
    )
    increment = serializers.IntegerField(
        min_value=0, max_value=starting.LONGEST_INCREMENT, default=0, allow_null=True
    )
    opponent_rating = serializers.IntegerField(
        min_value=LEVELS[0],
        max_value=LEVELS[-1],
        default=None,
        allow_null=True,
        help_text="Play the computer.",
    )
    opponent = serializers.CharField(
        max_length=150, default=None, allow_null=True, help_text="A classmate's username."
    )
    coached = serializers.BooleanField(default=False, help_text="Against the computer, with no clock.")
    fen = serializers.CharField(max_length=LONGEST_FEN, default=chess.STARTING_FEN)
    moves = serializers.ListField(
        child=serializers.CharField(max_length=5),
        max_length=starting.MOST_GIVEN,
        default=list,
        help_text="A line in UCI, after which play begins.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if bool(attrs["opponent"]) == bool(attrs["opponent_rating"]):
            raise serializers.ValidationError("Give either opponent or opponent_rating.")
        if attrs["opponent"] and attrs["coached"]:
            raise serializers.ValidationError("Only a game against the computer can be coached.")
        return attrs | {"base": attrs["base"] or 0, "increment": attrs["increment"] or 0}


class PlayedMove(serializers.Serializer[Any]):
    ply = serializers.IntegerField(min_value=1, max_value=10_000, help_text="1 for the game's first move.")
    move = serializers.CharField(max_length=5, help_text="In UCI.")
    clock = serializers.FloatField(
        default=None,
        allow_null=True,
        help_text="The seconds that your clock showed, so that lag is not charged.",
    )

    def validate_clock(self, clock: float | None) -> float | None:
        return clock if clock is not None and math.isfinite(clock) else None


class Adjudication(serializers.Serializer[Any]):
    result = serializers.ChoiceField(RESULTS)


class OpenGame(serializers.ModelSerializer[LiveGame]):
    class Meta:
        model = LiveGame
        fields = ["id", "stage", "level", "base", "increment", "started"]


@once
class Games(generics.ListAPIView[LiveGame]):
    """Your games that are on offer or under way."""

    serializer_class = OpenGame
    queryset = LiveGame.objects.none()

    def filter_queryset(self, queryset: Any) -> Any:
        return LiveGame.objects.of(user_of(self.request).pk).exclude(stage=LiveGame.Stage.OVER)

    @extend_schema(request=NewGame, responses={201: STATE}, summary="Play the computer, or offer a game")
    def post(self, request: Request) -> Response:
        player, asked = user_of(request), given(NewGame, request)
        opponent, level, coached = (asked.pop(name) for name in ("opponent", "opponent_rating", "coached"))
        if opponent:
            game = starting.offer_game(player, opponent, starting.Terms(**asked))
        else:
            game = starting.play_computer(player, level, starting.Terms(**asked), coached=coached)
        return _state(request, game, status.HTTP_201_CREATED)


class OneGame(APIView):
    @extend_schema(responses={200: STATE}, summary="A game as it stands")
    def get(self, request: Request, pk: int) -> Response:
        bring_up_to_date(game := get_object_or_404(open_to(user_of(request)), pk=pk))
        return _state(request, game)


@once_in_steps
class Moves(APIView):
    @extend_schema(request=PlayedMove, responses={200: STATE}, summary="Make a move")
    def post(self, request: Request, pk: int) -> Response:
        """The same ply and move again change nothing. Any other that is out of turn gives 409."""
        game = _own_game(request, pk)
        try:
            playing.make_move(user_of(request), game, **given(PlayedMove, request))
        except playing.OutOfStep as error:
            return Response({"detail": str(error)}, status.HTTP_409_CONFLICT)
        return _state(request, game)


def action(act: Callable[[User, LiveGame], LiveGame | None], summary: str) -> Callable[..., Any]:
    """The view of something that a player does to their game, with nothing more to say."""

    @once_in_steps
    class Action(APIView):
        @extend_schema(request=None, responses={200: STATE}, summary=summary)
        def post(self, request: Request, pk: int) -> Response:
            game = _own_game(request, pk)
            return _state(request, act(user_of(request), game) or game)

    return Action.as_view()


@once_in_steps
class Adjudicating(APIView):
    @extend_schema(
        request=Adjudication, responses={200: STATE}, summary="As their coach, end two pupils' game"
    )
    def post(self, request: Request, pk: int) -> Response:
        game = get_object_or_404(watched_by(user_of(request)), pk=pk, level=None)
        playing.adjudicate(game, given(Adjudication, request)["result"])
        return _state(request, game)


def _own_game(request: Request, pk: int) -> LiveGame:
    return get_object_or_404(LiveGame.objects.of(user_of(request).pk), pk=pk)


def _state(request: Request, game: LiveGame, code: int = status.HTTP_200_OK) -> Response:
    return Response(reply(state_for(user_of(request), game)), code)
