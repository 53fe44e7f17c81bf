"""Uploads, their skipped games, and games entered move by move."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actions import once, once_in_steps
from accounts.api.base import given, user_of
from accounts.refusal import Refused
from games import importing, rereading, undoing
from games.entering import Entry, enter_game, repair_game
from games.models import Import, SkippedGame
from games.pgn.limits import MAX_PLIES
from games.pgn.text_stream import encoding_named
from games.record import RATINGS, Ending, Speed
from games.text import MAX_NAME, MAX_ROUND, MAX_TITLE
from games.uploads import CHUNK_BYTES


class ImportRow(serializers.ModelSerializer[Import]):
    class Meta:
        model = Import
        exclude = ["player", "read"]


class EncodingName(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(
            max_length=30, help_text="Of a file that is not Unicode, such as windows-1251.", **options
        )

    def to_internal_value(self, data: Any) -> str:
        try:
            return encoding_named(super().to_internal_value(data))
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from error


class Encoding(serializers.Serializer[Any]):
    encoding = EncodingName()


class Upload(serializers.Serializer[Any]):
    file = serializers.FileField(required=False, help_text="PGN, plain or compressed.")
    pgn = serializers.CharField(required=False, help_text="Or the games as text.")
    encoding = EncodingName(required=False)


class Owner(serializers.Serializer[Any]):
    name = serializers.CharField(help_text="One of the import's candidates.")


class SkippedRow(serializers.ModelSerializer[SkippedGame]):
    number = serializers.IntegerField()
    game = serializers.CharField(source="details.label")
    reason = serializers.CharField(source="details.reason")
    pgn = serializers.CharField(source="details.text")

    class Meta:
        model = SkippedGame
        fields = ["id", "number", "game", "cause", "reason", "pgn"]


class EnteredGame(serializers.Serializer[Any]):
    moves = serializers.ListField(
        child=serializers.CharField(max_length=5), max_length=MAX_PLIES, help_text="In UCI."
    )
    as_white = serializers.BooleanField()
    result = serializers.ChoiceField(["1-0", "0-1", "1/2-1/2", "*"])
    white = serializers.CharField(default="", max_length=MAX_NAME)
    black = serializers.CharField(default="", max_length=MAX_NAME)
    ending = serializers.ChoiceField([one for one in Ending if one not in ("mate", "draw")], required=False)
    speed = serializers.ChoiceField(list(Speed), required=False)
    date = serializers.DateField(required=False)
    white_elo = serializers.IntegerField(required=False, min_value=RATINGS[0], max_value=RATINGS[-1])
    black_elo = serializers.IntegerField(required=False, min_value=RATINGS[0], max_value=RATINGS[-1])
    event = serializers.CharField(required=False, max_length=MAX_TITLE)
    round = serializers.CharField(required=False, max_length=MAX_ROUND)


class StoredGame(serializers.Serializer[Any]):
    id = serializers.IntegerField()


class OwnImports(generics.GenericAPIView[Import]):
    serializer_class = ImportRow

    def get_queryset(self) -> QuerySet[Import]:
        return Import.objects.filter(player=self.request.user.pk)


@once_in_steps
class Imports(OwnImports, generics.ListAPIView[Import]):
    @extend_schema(request=Upload, responses={202: ImportRow}, summary="Upload games")
    def post(self, request: Request) -> Response:
        upload, player = given(Upload, request), user_of(request)
        encoding = upload.pop("encoding", "")
        if len(upload) != 1:
            raise Refused("Send either a file or pgn.")
        file = upload.get("file")
        importing.check_room(player.pk, 1, file.size if file else len(upload["pgn"]))
        if file:
            source = importing.start_import(player.pk, file.name, file.chunks(CHUNK_BYTES), encoding)
        else:
            source = importing.start_import(player.pk, "Pasted games", [upload["pgn"].encode()])
        return Response(ImportRow(source).data, status.HTTP_202_ACCEPTED)


@once_in_steps
class OneImport(OwnImports, generics.RetrieveDestroyAPIView[Import]):
    """One of your imports. DELETE also deletes the games that no other import holds."""

    def perform_destroy(self, instance: Import) -> None:
        undoing.delete_import(instance)


@once
class ImportOwner(OwnImports):
    @extend_schema(request=Owner, responses={204: None}, summary="Say which player you are")
    def post(self, request: Request, pk: int) -> Response:
        importing.choose_owner(self.get_object(), given(Owner, request)["name"])
        return Response(status=status.HTTP_204_NO_CONTENT)


@once
class ImportEncoding(OwnImports):
    @extend_schema(request=Encoding, responses={202: None}, summary="Read the file again in another encoding")
    def post(self, request: Request, pk: int) -> Response:
        rereading.choose_encoding(self.get_object(), given(Encoding, request)["encoding"])
        return Response(status=status.HTTP_202_ACCEPTED)


class SkippedGames(generics.ListAPIView[SkippedGame]):
    serializer_class = SkippedRow
    queryset = SkippedGame.objects.none()

    def filter_queryset(self, queryset: Any) -> Any:
        return get_object_or_404(user_of(self.request).imports, pk=self.kwargs["pk"]).skipped_games.all()


@once_in_steps
class Entries(APIView):
    @extend_schema(request=EnteredGame, responses={201: StoredGame}, summary="Enter a game")
    def post(self, request: Request) -> Response:
        return Response(
            {"id": enter_game(user_of(request).pk, entry_in(request)).pk}, status.HTTP_201_CREATED
        )


@once_in_steps
class Repair(APIView):
    @extend_schema(request=EnteredGame, responses={201: StoredGame}, summary="Repair a skipped game")
    def post(self, request: Request, pk: int) -> Response:
        skipped = get_object_or_404(SkippedGame, pk=pk, source__player=user_of(request))
        return Response({"id": repair_game(skipped, entry_in(request)).pk}, status.HTTP_201_CREATED)


def entry_in(request: Request) -> Entry:
    fields = given(EnteredGame, request)
    return Entry(tuple(fields.pop("moves")), **fields)
