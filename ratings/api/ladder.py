"""A class's ladder: standings, rules, results and pairings."""

from dataclasses import replace
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actions import once, once_in_steps
from accounts.api.base import given, user_of
from accounts.classes import MOST_MEMBERS
from ratings import recording, rounds
from ratings.api.skill import Number, PlayerSkill
from ratings.bounds import LARGEST_TEAM, PARAMETERS
from ratings.careers import Played
from ratings.ladder import Ladder, coached_ladder, visible_ladder
from ratings.models import RESULT_CHOICES, Match
from ratings.trueskill import Result


def _players(most: int, **options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(allow_null=True), max_length=most, **options)


class LadderParameters(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        return {name: Number(name, required=False, help_text=one.meaning) for name, one in PARAMETERS.items()}


class RungRow(serializers.Serializer[Any]):
    rank = serializers.IntegerField(allow_null=True)
    player = serializers.IntegerField()
    name = serializers.CharField()
    rating = serializers.FloatField()
    skill = PlayerSkill()
    wins = serializers.IntegerField(source="career.wins")
    draws = serializers.IntegerField(source="career.draws")
    losses = serializers.IntegerField(source="career.losses")
    history = PlayerSkill(source="career.skills", many=True)


class Leaderboard(serializers.Serializer[Any]):
    rules = LadderParameters()
    standings = RungRow(many=True)


class MatchRow(serializers.ModelSerializer[Match]):
    first = _players(
        LARGEST_TEAM, help_text="Players' ids: White, or team A. A deleted account's is negative."
    )
    second = _players(LARGEST_TEAM)
    day = serializers.DateField(
        required=False, help_text="Today for a new result; unchanged in a correction."
    )

    class Meta:
        model = Match
        fields = ["id", "day", "first", "second", "result"]


class Attendance(serializers.Serializer[Any]):
    present = _players(MOST_MEMBERS)
    teams = serializers.BooleanField(default=False, help_text="Two balanced teams instead of pairs.")
    replace = serializers.BooleanField(
        default=False,
        help_text="Give up the last round's boards that have no result. Otherwise they give 400.",
    )


class FixtureRow(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    first = _players(LARGEST_TEAM, source="proposal.fixture.first", read_only=True)
    second = _players(LARGEST_TEAM, source="proposal.fixture.second", read_only=True)
    quality = serializers.FloatField(source="proposal.forecast.quality", read_only=True)
    result = serializers.ChoiceField(RESULT_CHOICES, help_text="Null until it is recorded.")


class Round(serializers.Serializer[Any]):
    games = FixtureRow(many=True)
    resting = serializers.CharField(allow_null=True)


@once
class Standings(APIView):
    @extend_schema(parameters=[LadderParameters], responses=Leaderboard, summary="The leaderboard")
    def get(self, request: Request, pk: int) -> Response:
        """Any parameter in the query is a "what if": it changes this answer and nothing else."""
        ladder = visible_ladder(user_of(request), pk)
        rules = replace(ladder.rules, **given(LadderParameters, request))
        return Response(Leaderboard({"rules": rules, "standings": ladder.standings(rules)}).data)

    @extend_schema(request=LadderParameters, responses=LadderParameters, summary="Change the ladder's rules")
    def patch(self, request: Request, pk: int) -> Response:
        ladder = _coached(request, pk)
        ladder.change_rules(given(LadderParameters, request))
        return Response(LadderParameters(ladder.rules).data)


@once
class Results(generics.ListAPIView[Match]):
    serializer_class = MatchRow
    queryset = Match.objects.none()

    def filter_queryset(self, queryset: Any) -> Any:
        self.ladder = visible_ladder(user_of(self.request), self.kwargs["pk"])
        return self.ladder.matches

    def paginate_queryset(self, queryset: Any) -> Any:
        """To classmates, a player who has left the ladder is null. Coaches need the id for corrections."""
        page = super().paginate_queryset(queryset) or []
        if not self.ladder.classroom.coaches.contains(user_of(self.request)):
            for match in page:
                match.first, match.second = (
                    [one if one in self.ladder.names else None for one in team]
                    for team in (match.first, match.second)
                )
        return page

    @extend_schema(responses={201: MatchRow}, summary="Record a result")
    def post(self, request: Request, pk: int) -> Response:
        match = recording.record(_coached(request, pk), _played(request))
        return Response(MatchRow(match).data, status.HTTP_201_CREATED)


@once
class OneResult(APIView):
    @extend_schema(request=MatchRow, responses=MatchRow, summary="Correct a result")
    def put(self, request: Request, pk: int, match_pk: int) -> Response:
        ladder = _coached(request, pk)
        match = get_object_or_404(ladder.classroom.matches, pk=match_pk)
        recording.correct(ladder, match, _played(request, day=match.day))
        return Response(MatchRow(match).data)

    @extend_schema(responses={204: None}, summary="Delete a result")
    def delete(self, request: Request, pk: int, match_pk: int) -> Response:
        ladder = _coached(request, pk)
        recording.delete(ladder, get_object_or_404(ladder.classroom.matches, pk=match_pk))
        return Response(status=status.HTTP_204_NO_CONTENT)


@once_in_steps
class Pairings(APIView):
    @extend_schema(responses=Round, summary="The latest round; no games if there has been none")
    def get(self, request: Request, pk: int) -> Response:
        return Response(
            Round(rounds.latest_round(_coached(request, pk)) or {"games": [], "resting": None}).data
        )

    @extend_schema(
        request=Attendance, responses=Round, summary="Start a round: fair pairs, or balanced teams"
    )
    def post(self, request: Request, pk: int) -> Response:
        return Response(Round(rounds.start_round(_coached(request, pk), **given(Attendance, request))).data)

    @extend_schema(responses={204: None}, summary="Withdraw the latest round; its results stay")
    def delete(self, request: Request, pk: int) -> Response:
        if latest := _coached(request, pk).classroom.rounds.first():
            latest.delete()
        return Response(status=status.HTTP_204_NO_CONTENT)


@once
class OneBoard(APIView):
    @extend_schema(request=FixtureRow, responses={204: None}, summary="Record or correct a board's result")
    def put(self, request: Request, pk: int, board: int) -> Response:
        ladder = _coached(request, pk)
        rounds.record_board(ladder, board, Result(given(FixtureRow, request)["result"]))
        return Response(status=status.HTTP_204_NO_CONTENT)


def _coached(request: Request, pk: int) -> Ladder:
    return coached_ladder(user_of(request), pk)


def _played(request: Request, **defaults: Any) -> Played:
    fields = {"day": timezone.localdate(), **defaults, **given(MatchRow, request)}
    return Played(fields["day"], fields["first"], fields["second"], Result(fields["result"]))
