"""Stored games, their reviews, corrections and notes."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import generics, serializers, status
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import visible_player
from accounts.actions import once, once_in_steps
from accounts.api.base import Versioned, check_form, given, user_of
from accounts.downloads import pgn_download
from accounts.versions import version_of
from coaching.models import Variations
from coaching.reviews import running
from coaching.reviews.annotated_pgn import game_pgn
from coaching.reviews.correcting import correct_tags
from coaching.reviews.game_filter import GameFilter, with_habits
from coaching.reviews.tagging import HABITS_BY_KEY, MOST_TAGS
from coaching.reviews.variations import save_variations, variations_of
from engine.review.findings import Review
from games.access import game_to_act_on, visible_game
from games.api.imports import EnteredGame, entry_in
from games.editing import delete_game
from games.entering import edit_game, game_version
from games.models import Game
from games.record import GameRecord
from schemas.replies import described, reply

PGN = {(200, "application/x-chess-pgn"): OpenApiTypes.STR}


class GameRow(serializers.ModelSerializer[Game]):
    habits = serializers.SerializerMethodField(
        help_text="What lost it, after any correction. Null until reviewed."
    )

    class Meta:
        model = Game
        fields = [
            *("id", "date", "site", "speed", "as_white", "outcome", "ending", "opponent", "rating"),
            *("opponent_rating", "opening", "eco", "plies", "uncounted", "habits"),
        ]

    def get_habits(self, game: Game) -> list[str] | None:
        return game.review.habits if hasattr(game, "review") else None


class WholeGame(GameRow):
    record = serializers.SerializerMethodField(help_text="Players, UCI moves, clocks and tags.")
    review = serializers.SerializerMethodField(help_text="The decisive move, turning points and win chances.")
    version = serializers.SerializerMethodField(help_text="To send with an edit.")

    class Meta(GameRow.Meta):
        fields = [*GameRow.Meta.fields, "record", "review", "version"]

    def get_version(self, game: Game) -> str:
        return game_version(game)

    @extend_schema_field(described(GameRecord))
    def get_record(self, game: Game) -> Any:
        return reply(game.record)

    @extend_schema_field({"allOf": [described(Review)], "nullable": True})
    def get_review(self, game: Game) -> Any:
        return reply(game.review.findings) if hasattr(game, "review") else None


class EditedGame(Versioned, EnteredGame):
    pass


class TagCorrection(serializers.Serializer[Any]):
    habits = serializers.ListField(child=serializers.ChoiceField(list(HABITS_BY_KEY)), max_length=MOST_TAGS)
    note = serializers.CharField(default="", allow_blank=True, max_length=500)


@extend_schema(parameters=[OpenApiParameter(name) for name in GameFilter.base_fields])
class Games(generics.ListAPIView[Game]):
    """A player's games, newest first."""

    serializer_class = GameRow
    queryset = Game.objects.none()

    def filter_queryset(self, queryset: Any) -> Any:
        player, form = (
            visible_player(self.request.user, self.kwargs["username"]),
            GameFilter(self.request.query_params),
        )
        check_form(form)
        return form.apply(with_habits(player.games.all()))


@once_in_steps
class OneGame(APIView):
    @extend_schema(responses=WholeGame, summary="A game and its review")
    def get(self, request: Request, pk: int) -> Response:
        """If the review is `brief`, this asks for a whole one, which is there a few seconds later."""
        running.request_closer_look(game := visible_game(request.user, pk))
        return Response(WholeGame(game).data)

    @extend_schema(request=EditedGame, responses=WholeGame, summary="Edit a game of your own")
    def put(self, request: Request, pk: int) -> Response:
        game = get_object_or_404(user_of(request).games, pk=pk)
        edit_game(game, entry_in(request), **given(Versioned, request))
        return self.get(request, pk)

    @extend_schema(responses={204: None}, summary="Delete a game of your own")
    def delete(self, request: Request, pk: int) -> Response:
        delete_game(get_object_or_404(user_of(request).games, pk=pk))
        return Response(status=status.HTTP_204_NO_CONTENT)


class GamePgn(APIView):
    @extend_schema(responses=PGN, summary="The game as annotated PGN")
    def get(self, request: Request, pk: int) -> HttpResponse:
        return pgn_download(game_pgn(visible_game(request.user, pk)), f"elocoach-game-{pk}")


@once
class FullReview(APIView):
    @extend_schema(request=None, responses={202: None}, summary="Ask for a review of every move")
    def post(self, request: Request, pk: int) -> Response:
        if not running.request_full_review(game_to_act_on(request.user, pk)):
            raise Throttled(30, "Other full reviews are still waiting.")
        return Response(status=status.HTTP_202_ACCEPTED)


@once
class Corrections(APIView):
    @extend_schema(request=TagCorrection, responses={204: None}, summary="Say which habits lost the game")
    def put(self, request: Request, pk: int) -> Response:
        game, said = game_to_act_on(request.user, pk), given(TagCorrection, request)
        correct_tags(game, list(dict.fromkeys(said["habits"])), user_of(request), said["note"])
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses={204: None}, summary="Go back to the review's tags")
    def delete(self, request: Request, pk: int) -> Response:
        correct_tags(game_to_act_on(request.user, pk), None, user_of(request))
        return Response(status=status.HTTP_204_NO_CONTENT)


class VariationTree(Versioned, serializers.ModelSerializer[Variations]):
    class Meta:
        model = Variations
        fields = ["pgn", "version"]


@once_in_steps
class OwnVariations(APIView):
    @extend_schema(responses=VariationTree, summary="Your variations on a game; empty if you have saved none")
    def get(self, request: Request, pk: int) -> Response:
        pgn = variations_of(game_to_act_on(request.user, pk), user_of(request))
        return Response({"pgn": pgn, "version": version_of(pgn)})

    @extend_schema(
        request=VariationTree, responses={200: Versioned, 204: None}, summary="Save your variations"
    )
    def put(self, request: Request, pk: int) -> Response:
        """A save that names its version is answered with the new one."""
        game, sent = game_to_act_on(request.user, pk), given(VariationTree, request)
        version = save_variations(game, user_of(request), **sent)
        return (
            Response({"version": version})
            if "version" in sent
            else Response(status=status.HTTP_204_NO_CONTENT)
        )

    @extend_schema(responses={204: None}, summary="Delete your variations")
    def delete(self, request: Request, pk: int) -> Response:
        game_to_act_on(request.user, pk).variations.filter(author=user_of(request)).delete()
        return Response(status=status.HTTP_204_NO_CONTENT)
