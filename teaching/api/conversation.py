"""Replies, new notes, comments on answers, and the lesson log."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import students_of, visible_player
from accounts.actions import once
from accounts.api.base import Person, given, user_of
from games.access import game_to_act_on, visible_game
from teaching import notes
from teaching.lesson_log import entries_removable_by, log_of, write_entry
from teaching.models import LogEntry, Note


class NoteRow(serializers.ModelSerializer[Note]):
    author = Person(read_only=True)
    question = serializers.BooleanField(write_only=True, default=False, help_text="Send it to your coaches.")

    class Meta:
        model = Note
        fields = ["id", "author", "game", "answer", "reply_to", "ply", "text", "question", "created"]
        read_only_fields = ["game", "answer", "reply_to"]


class Words(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=notes.LONGEST)


class LogRow(serializers.ModelSerializer[LogEntry]):
    coach = Person(read_only=True, allow_null=True)

    class Meta:
        model = LogEntry
        fields = ["id", "coach", "day", "text"]


class NoteList(generics.ListAPIView[Note]):
    serializer_class = NoteRow
    queryset = Note.objects.none()


class NewNotes(NoteList):
    """The notes that you have not read: from your coaches, and from your students."""

    def filter_queryset(self, queryset: Any) -> Any:
        user = user_of(self.request)
        return notes.news_for_student(user) | notes.news_for_coach(user, students_of(user))


@once
class Replies(APIView):
    @extend_schema(request=Words, responses={201: NoteRow}, summary="Reply to a note")
    def post(self, request: Request, pk: int) -> Response:
        note = get_object_or_404(notes.notes_open_to(user_of(request)), pk=pk)
        written = notes.reply(note, user_of(request), given(Words, request)["text"])
        return Response(NoteRow(written).data, status.HTTP_201_CREATED)


@once
class Reading(APIView):
    @extend_schema(request=None, responses={204: None}, summary="Mark a note as read")
    def put(self, request: Request, pk: int) -> Response:
        note = get_object_or_404(notes.notes_open_to(user_of(request)), pk=pk)
        notes.mark_read(user_of(request), Note.objects.filter(pk=note.pk))
        return Response(status=status.HTTP_204_NO_CONTENT)


@once
class AnswerNotes(NoteList):
    def filter_queryset(self, queryset: Any) -> Any:
        answers = notes.answers_open_to(user_of(self.request))
        return get_object_or_404(answers, pk=self.kwargs["pk"]).notes.select_related("author")

    @extend_schema(request=Words, responses={201: NoteRow}, summary="Comment on an answer to homework")
    def post(self, request: Request, pk: int) -> Response:
        answer = get_object_or_404(notes.answers_open_to(user_of(request)), pk=pk)
        written = notes.comment_on(answer, user_of(request), given(Words, request)["text"])
        return Response(NoteRow(written).data, status.HTTP_201_CREATED)


@once
class Log(generics.ListAPIView[LogEntry]):
    """A student's lessons, the newest first."""

    serializer_class = LogRow
    queryset = LogEntry.objects.none()

    def filter_queryset(self, queryset: Any) -> Any:
        return log_of(visible_player(self.request.user, self.kwargs["username"]))

    @extend_schema(responses={201: LogRow}, summary="Write in your student's log")
    def post(self, request: Request, username: str) -> Response:
        student = visible_player(request.user, username)
        get_object_or_404(students_of(request.user), pk=student.pk)
        entry = write_entry(user_of(request), student, **given(LogRow, request))
        return Response(LogRow(entry).data, status.HTTP_201_CREATED)


@once
class OneLogEntry(generics.DestroyAPIView[LogEntry]):
    serializer_class = LogRow
    queryset = LogEntry.objects.none()

    def filter_queryset(self, queryset: Any) -> Any:
        return entries_removable_by(user_of(self.request))


@once
class Notes(generics.ListAPIView[Note]):
    serializer_class = NoteRow
    queryset = Note.objects.none()

    def filter_queryset(self, queryset: Any) -> Any:
        return notes.notes_on(visible_game(self.request.user, self.kwargs["pk"]))

    @extend_schema(responses={201: NoteRow}, summary="Write a note on the game, or on one ply")
    def post(self, request: Request, pk: int) -> Response:
        game, said = game_to_act_on(request.user, pk), given(NoteRow, request)
        note = notes.add_note(
            game, user_of(request), said["text"], said.get("ply"), question=said["question"]
        )
        return Response(NoteRow(note).data, status.HTTP_201_CREATED)


@once
class OneNote(generics.DestroyAPIView[Note]):
    serializer_class = NoteRow
    queryset = Note.objects.none()

    def filter_queryset(self, queryset: Any) -> Any:
        return notes.removable_by(user_of(self.request))
