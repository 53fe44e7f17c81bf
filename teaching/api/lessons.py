"""A coach's lessons and their chapters."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actions import once, once_in_steps
from accounts.api.base import Versioned, given, user_of
from accounts.downloads import pgn_download
from coaching.api.games import PGN
from coaching.reviews.tagging import TOPICS
from games.access import visible_game
from games.api.imports import EncodingName
from games.fen import LONGEST_FEN
from games.pgn.tree_file import MOST_CHARS
from teaching.api.assignments import AssignmentRow
from teaching.assignments import assign_lesson
from teaching.group import Group, group_of
from teaching.lessons import editing
from teaching.lessons.drafting import draft_lesson
from teaching.lessons.from_positions import from_board
from teaching.lessons.importing import import_lesson
from teaching.lessons.study_pgn import MOST_CHAPTERS, study_pgn
from teaching.models import Chapter, Lesson

LARGEST_ID = 2**62


class ChapterRow(Versioned, serializers.ModelSerializer[Chapter]):
    place = serializers.IntegerField(min_value=1, max_value=MOST_CHAPTERS, help_text="From 1.")
    pgn = serializers.CharField(
        max_length=MOST_CHARS,
        help_text="Its first comment is the question, and the comment on its first move the reason.",
    )

    class Meta:
        model = Chapter
        fields = ["id", "place", "title", "pgn", "play_out", "version"]


class LessonHeading(serializers.ModelSerializer[Lesson]):
    class Meta:
        model = Lesson
        fields = ["id", "title", "notes", "changed"]


class Waiting(serializers.Serializer[Any]):
    fault = serializers.CharField(help_text="Why the file was refused; empty while it is being read.")


class WholeLesson(Versioned, LessonHeading):
    chapters = ChapterRow(many=True, read_only=True)
    waiting_study = Waiting(read_only=True, allow_null=True, help_text="A large file that is not in it yet.")

    class Meta(LessonHeading.Meta):
        fields = [*LessonHeading.Meta.fields, "chapters", "waiting_study", "version"]


class Audience(serializers.Serializer[Any]):
    classroom = serializers.CharField(default="", help_text="A class's id.")
    student = serializers.CharField(default="", help_text="Or one student's username.")


class Draft(Audience):
    habit = serializers.ChoiceField(list(TOPICS), default="", help_text="The default is their lead habit.")


class LessonAsHomework(Audience):
    due = serializers.DateField(required=False, help_text="The default is in a week.")
    chapters = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=LARGEST_ID),
        required=False,
        max_length=MOST_CHAPTERS,
    )


class SetLesson(serializers.Serializer[Any]):
    assignment = AssignmentRow()
    left_out = serializers.ListField(child=serializers.CharField(), help_text="Chapters' titles.")


class StudyFile(serializers.Serializer[Any]):
    file = serializers.FileField()
    encoding = EncodingName(required=False)


class ImportedLesson(serializers.Serializer[Any]):
    lesson = WholeLesson()
    encoding_assumed = serializers.BooleanField(
        help_text="It was not Unicode, and was read as Western European."
    )
    passed_over = serializers.CharField(help_text="Quotes any text outside the chapters; empty if none.")


class BoardPosition(serializers.Serializer[Any]):
    fen = serializers.CharField(max_length=LONGEST_FEN)
    move = serializers.CharField(default="", allow_blank=True, max_length=5, help_text="A solution, in UCI.")
    game = serializers.IntegerField(
        default=None,
        allow_null=True,
        min_value=1,
        max_value=LARGEST_ID,
        help_text="Whose review may give the reason.",
    )


def audience_of(request: Request, asked: dict[str, Any]) -> Group:
    return group_of(user_of(request), asked.pop("classroom"), asked.pop("student"))


def own_lesson(request: Request, pk: int) -> Lesson:
    return get_object_or_404(user_of(request).lessons, pk=pk)


class OwnLessons(generics.GenericAPIView[Lesson]):
    def get_queryset(self) -> QuerySet[Lesson]:
        return Lesson.objects.filter(coach=self.request.user.pk)


@once
class Lessons(OwnLessons, generics.ListCreateAPIView[Lesson]):
    """Yours, the last changed first."""

    serializer_class = LessonHeading

    def perform_create(self, serializer: serializers.BaseSerializer[Lesson]) -> None:
        serializer.instance = editing.create_lesson(user_of(self.request), **serializer.validated_data)


@once
class OneLesson(OwnLessons, generics.RetrieveUpdateDestroyAPIView[Lesson]):
    serializer_class = WholeLesson

    def perform_update(self, serializer: Any) -> None:
        editing.edit_lesson(serializer.instance, **serializer.validated_data)

    def perform_destroy(self, instance: Lesson) -> None:
        editing.delete_lesson(instance)


@once_in_steps
class Drafts(APIView):
    @extend_schema(request=Draft, responses={201: WholeLesson}, summary="Draft a lesson from recent games")
    def post(self, request: Request) -> Response:
        asked = given(Draft, request)
        lesson = draft_lesson(audience_of(request, asked), asked["habit"])
        return Response(WholeLesson(lesson).data, status.HTTP_201_CREATED)


@once_in_steps
class StudyImports(APIView):
    @extend_schema(
        request=StudyFile,
        responses={201: ImportedLesson, 202: ImportedLesson},
        summary="Import a study's PGN",
    )
    def post(self, request: Request) -> Response:
        sent = given(StudyFile, request)
        file = sent.pop("file")
        lesson, study = import_lesson(user_of(request), file.name, file.file, **sent)
        read = {"lesson": lesson, "encoding_assumed": study.assumed_western, "passed_over": study.passed_over}
        waits = hasattr(lesson, "waiting_study")
        return Response(
            ImportedLesson(read).data, status.HTTP_202_ACCEPTED if waits else status.HTTP_201_CREATED
        )


class LessonPgn(APIView):
    @extend_schema(responses=PGN, summary="The lesson as a study's PGN")
    def get(self, request: Request, pk: int) -> HttpResponse:
        return pgn_download(study_pgn(own_lesson(request, pk)), f"elocoach-lesson-{pk}")


@once_in_steps
class Copies(APIView):
    @extend_schema(request=None, responses={201: WholeLesson}, summary="Copy a lesson")
    def post(self, request: Request, pk: int) -> Response:
        return Response(
            WholeLesson(editing.copy_lesson(own_lesson(request, pk))).data, status.HTTP_201_CREATED
        )


@once_in_steps
class LessonHomework(APIView):
    @extend_schema(request=LessonAsHomework, responses={201: SetLesson}, summary="Set a lesson as homework")
    def post(self, request: Request, pk: int) -> Response:
        lesson, asked = own_lesson(request, pk), given(LessonAsHomework, request)
        assignment, left_out = assign_lesson(lesson, audience_of(request, asked), **asked)
        return Response(
            SetLesson({"assignment": assignment, "left_out": left_out}).data, status.HTTP_201_CREATED
        )


@once_in_steps
class Chapters(APIView):
    @extend_schema(request=BoardPosition, responses={201: ChapterRow}, summary="Add a position to a lesson")
    def post(self, request: Request, pk: int) -> Response:
        lesson, asked = own_lesson(request, pk), given(BoardPosition, request)
        game = visible_game(request.user, asked["game"]) if asked["game"] else None
        (chapter,) = editing.add_chapters(lesson, [from_board(asked["fen"], game, asked["move"])])
        return Response(ChapterRow(chapter).data, status.HTTP_201_CREATED)


@once_in_steps
class OneChapter(generics.RetrieveUpdateDestroyAPIView[Chapter]):
    serializer_class = ChapterRow
    queryset = Chapter.objects.none()

    def filter_queryset(self, queryset: Any) -> Any:
        return editing.chapters_of(user_of(self.request))

    def perform_update(self, serializer: Any) -> None:
        editing.edit_chapter(serializer.instance, **serializer.validated_data)

    def perform_destroy(self, instance: Chapter) -> None:
        editing.delete_chapter(instance)
