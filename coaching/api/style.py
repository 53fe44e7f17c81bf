"""Style, move odds and piece values as JSON."""

from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import visible_player
from accounts.actions import once
from accounts.api.base import given, user_of
from coaching.cards.moments import explain_game, moments_of
from coaching.style.neighbours import set_listed
from coaching.style.portrait import portrait_of
from engine.pieces.rules import rules_at
from engine.pieces.table import Trades, shipped_values
from games.access import visible_game


class StyleExample(serializers.Serializer[Any]):
    game = serializers.IntegerField(source="game.pk")
    fen = serializers.CharField()
    played = serializers.CharField(help_text="As people write moves.")
    usual = serializers.CharField(help_text="The likeliest move of the other kind.")
    share = serializers.FloatField(help_text="Of players at the rating, those who would go the player's way.")


class TraitCost(serializers.Serializer[Any]):
    verdict = serializers.ChoiceField(["costs", "pays", "taste"])
    points = serializers.FloatField(help_text="Lost in 100 games, by the engine. A gain is negative.")
    low = serializers.FloatField(help_text="With `high`, a 95% interval.")
    high = serializers.FloatField()


class CostlyMove(serializers.Serializer[Any]):
    game = serializers.IntegerField(source="game.pk")
    fen = serializers.CharField()
    played = serializers.CharField(help_text="As people write moves.")
    chance_lost = serializers.FloatField()


class StyleTrait(serializers.Serializer[Any]):
    key = serializers.CharField()
    title = serializers.CharField()
    verdict = serializers.CharField(help_text="Empty unless the difference is at least a hint.")
    clear = serializers.BooleanField(help_text="Whether chance is an unlikely explanation.")
    played = serializers.IntegerField()
    expected = serializers.FloatField(help_text="Of a typical player in the same positions.")
    difference = serializers.FloatField(help_text="0.2 is a fifth more often than expected.")
    low = serializers.FloatField(help_text="With `high`, the difference's 95% interval.")
    high = serializers.FloatField()
    positions = StyleExample(many=True)
    cost = TraitCost(allow_null=True, help_text="Null where the reviewed games are too few.")
    costly_moves = CostlyMove(many=True)
    habit = serializers.CharField(help_text="The one to practise, where the trait costs points.")


class StyleNeighbour(serializers.Serializer[Any]):
    username = serializers.CharField()
    rating = serializers.IntegerField(allow_null=True, help_text="To the nearest 50.")
    similarity = serializers.FloatField(help_text="The cosine of the two vectors.")
    shared = serializers.ListField(child=serializers.CharField())


class Style(serializers.Serializer[Any]):
    games = serializers.IntegerField()
    decisions = serializers.IntegerField()
    enough = serializers.BooleanField(help_text="Whether the decisions are enough to say anything.")
    unread_games = serializers.IntegerField(help_text="Still waiting on the `models` queue.")
    error = serializers.CharField(help_text="Why the reading has stopped, if it has.")
    rating = serializers.IntegerField(allow_null=True)
    vector = serializers.ListField(child=serializers.FloatField())
    traits = StyleTrait(many=True)
    listed = serializers.BooleanField()
    neighbours = StyleNeighbour(many=True)


class StyleListing(serializers.Serializer[Any]):
    listed = serializers.BooleanField(help_text="Whether similar players may see you.")


class MoveOdds(serializers.Serializer[Any]):
    ply = serializers.IntegerField(source="mistake.ply")
    decisive = serializers.BooleanField()
    played = serializers.CharField(source="mistake.played")
    best = serializers.CharField(source="mistake.best")
    rating = serializers.IntegerField(source="odds.rating")
    finds_best = serializers.FloatField(source="odds.better", help_text="A probability, 0-1.")
    plays_the_same = serializers.FloatField(source="odds.same")


class InPawns(serializers.Serializer[Any]):
    value = serializers.FloatField()
    low = serializers.FloatField(help_text="With `high`, a 95% interval.")
    high = serializers.FloatField()


class PieceStratum(serializers.Serializer[Any]):
    name = serializers.CharField(source="label")
    games = serializers.IntegerField()
    pawn_elo = serializers.FloatField(allow_null=True, help_text="Rating points that a pawn makes up for.")
    values = serializers.DictField(child=InPawns(allow_null=True))


class PieceImbalance(serializers.Serializer[Any]):
    key = serializers.CharField()
    name = serializers.CharField(source="label")
    games = serializers.IntegerField()
    worth = InPawns(allow_null=True)
    textbook = serializers.FloatField()


class PieceTree(serializers.Serializer[Any]):
    positions = serializers.IntegerField()
    fit = serializers.FloatField(help_text="R² or accuracy on the positions that it was grown on.")
    held_out_fit = serializers.FloatField()
    importances = serializers.DictField(child=serializers.FloatField(), help_text="They are not values.")


class TradeRule(serializers.Serializer[Any]):
    key = serializers.CharField()
    rule = serializers.CharField()
    evidence = serializers.CharField()


class TradeRules(serializers.Serializer[Any]):
    name = serializers.CharField(source="label")
    rules = serializers.SerializerMethodField()

    @extend_schema_field(TradeRule(many=True))
    def get_rules(self, trades: Trades) -> Any:
        return TradeRule(rules_at(trades), many=True).data


class PieceValues(serializers.Serializer[Any]):
    overall = PieceStratum()
    club = PieceStratum()
    strata = serializers.DictField(child=PieceStratum(many=True))
    imbalances = PieceImbalance(many=True)
    trees = serializers.DictField(child=PieceTree())
    trades = TradeRules(many=True, help_text="By rating.")


class StyleView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(responses=Style, summary="How a player differs from others of their rating")
    def get(self, request: Request, username: str) -> Response:
        return Response(Style(portrait_of(visible_player(request.user, username))).data)


@once
class ListingView(APIView):
    @extend_schema(
        request=StyleListing, responses=StyleListing, summary="Let similar players find you, or stop"
    )
    def put(self, request: Request) -> Response:
        choice = given(StyleListing, request)
        set_listed(user_of(request).pk, choice["listed"])
        return Response(choice)


class OddsView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]
    pagination_class = None

    @extend_schema(
        responses=MoveOdds(many=True), summary="How players of that rating fare at a game's mistakes"
    )
    def get(self, request: Request, pk: int) -> Response:
        game = visible_game(request.user, pk)
        moments = moments_of(game.review, explain_game(game)) if hasattr(game, "review") else []
        return Response(MoveOdds([moment for moment in moments if moment.odds], many=True).data)


class PieceValuesView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses=PieceValues, summary="What the pieces are worth in real games")
    def get(self, request: Request) -> Response:
        return Response(PieceValues(shipped_values()).data)
