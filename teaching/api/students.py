"""A coach's dashboard and projector."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.base import Person, given, user_of
from accounts.downloads import csv_download
from accounts.models import User
from coaching.api.cards import CardRow
from coaching.reviews.tagging import HABITS_BY_KEY
from teaching.examples import examples_of
from teaching.group import Group, group_of
from teaching.heat import heat_map
from teaching.roster import ORDERS, Student, roster_of, sifted
from teaching.spreadsheet import roster_csv


class GroupChoice(serializers.Serializer[Any]):
    classroom = serializers.CharField(default="", help_text="A class's id. The default is all your students.")


class LessonChoice(GroupChoice):
    habit = serializers.ChoiceField(list(HABITS_BY_KEY), required=False)


class RosterChoice(LessonChoice):
    name = serializers.CharField(required=False)
    attention = serializers.BooleanField(required=False)
    sort = serializers.ChoiceField(list(ORDERS), required=False)


class WeeksGoal(serializers.Serializer[Any]):
    sentence = serializers.CharField()
    games = serializers.IntegerField(help_text="Of its ten.")
    on_target = serializers.BooleanField(allow_null=True)
    so_far = serializers.CharField()


class FocusTrend(serializers.Serializer[Any]):
    key = serializers.CharField(source="habit")
    tests = serializers.IntegerField(help_text="In their newest 20 games.")
    met = serializers.IntegerField()
    change = serializers.CharField(help_text="better, worse or unclear. Empty with too few games.")


class StudentRow(serializers.Serializer[Any]):
    student = Person(source="user")
    lead = CardRow(allow_null=True, help_text="The card of their focus.")
    focus = FocusTrend(allow_null=True)
    cards = CardRow(source="coaching.cards", many=True, allow_null=True)
    scale = serializers.CharField(source="summary.scale_label", allow_null=True)
    rating = serializers.IntegerField(allow_null=True)
    trend = serializers.IntegerField(allow_null=True)
    practised = serializers.IntegerField(help_text="In the last seven days.")
    correct = serializers.IntegerField()
    last_active = serializers.DateField(allow_null=True)
    goal = WeeksGoal(allow_null=True)
    attention = serializers.SerializerMethodField()

    def get_attention(self, student: Student) -> list[str]:
        return [concern.text for concern in student.concerns]


class SharedHabit(serializers.Serializer[Any]):
    habit = serializers.CharField(source="habit.key")
    students = serializers.IntegerField()
    share = serializers.FloatField(help_text="Of all their reviewed losses together.")
    decided = serializers.IntegerField()
    losses = serializers.IntegerField()


class Example(serializers.Serializer[Any]):
    game = serializers.IntegerField(source="game.pk")
    fen = serializers.CharField()
    played = serializers.CharField(source="decisive.mistake.played")
    best = serializers.CharField(source="decisive.mistake.best")
    explanation = serializers.CharField()


class Lesson(serializers.Serializer[Any]):
    habits = SharedHabit(many=True, help_text="The commonest first.")
    examples = Example(many=True, help_text="Of the habit asked for, or else of the commonest.")


def requested_group(request: Request) -> Group:
    return group_of(user_of(request), request.query_params.get("classroom"))


@extend_schema(parameters=[RosterChoice])
class Students(generics.ListAPIView[User]):
    """The dashboard."""

    serializer_class = StudentRow
    queryset = User.objects.none()

    def filter_queryset(self, queryset: Any) -> Any:
        return _roster(self.request)


class StudentsCsv(APIView):
    @extend_schema(parameters=[RosterChoice], responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request) -> HttpResponse:
        return csv_download(roster_csv(_roster(request)), "elocoach-students")


class Projector(APIView):
    @extend_schema(parameters=[LessonChoice], responses=Lesson, summary="The habits that a group shares")
    def get(self, request: Request) -> Response:
        group = requested_group(request)
        habits = heat_map(roster_of(group)).columns
        habit = given(LessonChoice, request).get("habit") or (habits[0].habit.key if habits else None)
        return Response(
            Lesson({"habits": habits, "examples": examples_of(group, habit) if habit else []}).data
        )


def _roster(request: Request) -> list[Student]:
    choice = given(RosterChoice, request)
    return sifted(roster_of(group_of(user_of(request), choice.pop("classroom"))), **choice)
