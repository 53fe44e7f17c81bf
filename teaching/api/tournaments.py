"""Sharing a tournament's PGN out among a class."""

from dataclasses import replace
from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import coached_class
from accounts.actions import once_in_steps
from accounts.api.base import Person, given, named, user_of
from games.api.imports import EncodingName
from teaching import tournaments
from teaching.group import Group
from teaching.models import Tournament
from teaching.tournament_names import entrants_of, possible_students


class TournamentFile(serializers.Serializer[Any]):
    file = serializers.FileField()
    encoding = EncodingName(required=False)
    for_ladder = serializers.BooleanField(default=False)


class EntrantRow(serializers.Serializer[Any]):
    name = serializers.CharField()
    games = serializers.IntegerField()
    student = Person(allow_null=True)


class TournamentRow(serializers.ModelSerializer[Tournament]):
    entrants = serializers.SerializerMethodField()
    possible = serializers.SerializerMethodField(help_text="Names that fit a student but for an initial.")
    skipped = serializers.SerializerMethodField(help_text="Why each unreadable game was left out.")

    class Meta:
        model = Tournament
        fields = ["id", "name", "classroom", "entrants", "possible", "skipped"]

    @extend_schema_field(EntrantRow(many=True))
    def get_entrants(self, tournament: Tournament) -> Any:
        return EntrantRow(entrants_of(tournament), many=True).data

    @extend_schema_field(EntrantRow(many=True))
    def get_possible(self, tournament: Tournament) -> Any:
        pairs = possible_students(tournament)
        return EntrantRow([replace(one, student=student) for one, student in pairs], many=True).data

    def get_skipped(self, tournament: Tournament) -> list[str]:
        return [f"{game.label}: {game.reason}" for game in tournament.contents[1]]


class Identification(serializers.Serializer[Any]):
    name = serializers.CharField(help_text="As it stands in the file.")
    student = serializers.CharField(allow_null=True, help_text="A username. Null takes the games back.")


@once_in_steps
class Tournaments(APIView):
    @extend_schema(request=TournamentFile, responses={201: TournamentRow}, summary="Share out a tournament")
    def post(self, request: Request, pk: int) -> Response:
        classroom, sent = coached_class(user_of(request), pk), given(TournamentFile, request)
        file = sent.pop("file")
        tournament = tournaments.upload(user_of(request), classroom, file.name, file.file, **sent)
        return Response(TournamentRow(tournament).data, status.HTTP_201_CREATED)


@once_in_steps
class OneTournament(APIView):
    @extend_schema(responses=TournamentRow, summary="Who got which games")
    def get(self, request: Request, pk: int) -> Response:
        return Response(TournamentRow(self._own(pk)).data)

    @extend_schema(
        request=Identification,
        responses=TournamentRow,
        summary="Give a name's games to a student, or take them back",
    )
    def post(self, request: Request, pk: int) -> Response:
        tournament, said = self._own(pk), given(Identification, request)
        if said["student"] is None:
            tournaments.take_back(tournament, said["name"])
        else:
            (student,) = named(Group(tournament.coach, tournament.classroom).students, [said["student"]])
            tournaments.identify(tournament, said["name"], student)
        return Response(TournamentRow(tournament).data)

    @extend_schema(responses={204: None}, summary="Forget the file; the students keep their games")
    def delete(self, request: Request, pk: int) -> Response:
        self._own(pk).delete()
        return Response(status=status.HTTP_204_NO_CONTENT)

    def _own(self, pk: int) -> Tournament:
        return get_object_or_404(tournaments.uploaded_by(user_of(self.request)), pk=pk)
