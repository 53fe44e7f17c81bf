"""Sharing a tournament's PGN out among a class."""

from dataclasses import replace
from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import coached_class
from accounts.actions import once_in_steps
from accounts.api.base import Person, given, named, user_of
from games.api.imports import EncodingName
from teaching.api.lessons import Waiting
from teaching.events import correcting, standings, uploading
from teaching.events.names import entrants_of, possible_students
from teaching.events.publishing import with_seats
from teaching.group import Group
from teaching.models import Tournament


class TournamentFile(serializers.Serializer[Any]):
    file = serializers.FileField()
    encoding = EncodingName(required=False)
    for_ladder = serializers.BooleanField(default=False)


class EntrantRow(serializers.Serializer[Any]):
    name = serializers.CharField()
    games = serializers.IntegerField()
    student = Person(allow_null=True)


class StandingRow(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    name = serializers.CharField()
    points = serializers.FloatField()
    games = serializers.IntegerField()


class TournamentRow(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    classroom = serializers.IntegerField()
    entrants = EntrantRow(many=True)
    possible = EntrantRow(many=True, help_text="Names that fit a student but for an initial or a spelling.")
    skipped = serializers.ListField(
        child=serializers.CharField(), help_text="Why each game could not be read whole."
    )
    replaced = serializers.ListField(
        child=serializers.CharField(), help_text="The earlier games that it corrected, as they were."
    )
    standings = StandingRow(many=True, help_text="Of its event, with the games that other files brought.")
    waiting = Waiting(allow_null=True, help_text="A large file whose games are not all in yet.")


class Identification(serializers.Serializer[Any]):
    name = serializers.CharField(help_text="As it stands in the file.")
    student = serializers.CharField(allow_null=True, help_text="A username. Null takes the games back.")


@once_in_steps
class Tournaments(APIView):
    @extend_schema(
        request=TournamentFile,
        responses={201: TournamentRow, 202: TournamentRow},
        summary="Share out a tournament",
    )
    def post(self, request: Request, pk: int) -> Response:
        classroom, sent = coached_class(user_of(request), pk), given(TournamentFile, request)
        file = sent.pop("file")
        tournament = uploading.upload(user_of(request), classroom, file.name, file.file, **sent)
        waits = uploading.waiting_of(tournament)
        return _described(request, tournament, status.HTTP_202_ACCEPTED if waits else status.HTTP_201_CREATED)


@once_in_steps
class OneTournament(APIView):
    @extend_schema(responses=TournamentRow, summary="Who got which games")
    def get(self, request: Request, pk: int) -> Response:
        return _described(request, _coached(request, pk))

    @extend_schema(
        request=Identification,
        responses=TournamentRow,
        summary="Give a name's games to a student, or take them back",
    )
    def post(self, request: Request, pk: int) -> Response:
        tournament, said = _coached(request, pk), given(Identification, request)
        students = Group(user_of(request), tournament.classroom).students
        if said["student"] is None:
            correcting.take_back(tournament.classroom, tournament.games.all(), said["name"], students)
        else:
            correcting.identify(tournament.classroom, said["name"], *named(students, [said["student"]]))
        return _described(request, tournament)

    @extend_schema(responses={204: None}, summary="Forget the file; its games stay")
    def delete(self, request: Request, pk: int) -> Response:
        _coached(request, pk).delete()
        return Response(status=status.HTTP_204_NO_CONTENT)


def _coached(request: Request, pk: int) -> Tournament:
    return get_object_or_404(uploading.files_open_to(user_of(request)), pk=pk)


def _described(request: Request, tournament: Tournament, code: int = status.HTTP_200_OK) -> Response:
    students = Group(user_of(request), tournament.classroom).students
    entrants = entrants_of(with_seats(tournament.games.all()), students)
    possible = possible_students(tournament.classroom, entrants, students)
    found = {
        "id": tournament.pk,
        "name": tournament.name,
        "classroom": tournament.classroom_id,
        "waiting": uploading.waiting_of(tournament),
        "entrants": entrants,
        "possible": [replace(one, student=student) for one, student in possible],
        "replaced": tournament.replaced.splitlines(),
        "skipped": [f"{game.label}: {game.reason}" for game in tournament.skipped],
        "standings": standings.standings_of(standings.games_of_its_events(tournament)),
    }
    return Response(TournamentRow(found).data, code)
