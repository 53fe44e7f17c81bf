"""Assignments, from the coach's side and the student's."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actions import once, once_in_steps
from accounts.api.base import Person, given, named, user_of
from accounts.classes import MOST_MEMBERS
from coaching.reviews.tagging import TOPICS
from practice.models import Attempt
from teaching.api.students import GroupChoice, requested_group
from teaching.assignments import (
    MOST_POSITIONS,
    assign,
    assignments_of,
    change_due,
    homework_seen_by,
    return_answer,
    withdraw,
)
from teaching.group import Group
from teaching.homework import homework_of, unanswered
from teaching.library_topics import MATE_IN_ONE
from teaching.models import Assignment, Homework, SetPosition


class NewAssignment(serializers.Serializer[Any]):
    due = serializers.DateField()
    title = serializers.CharField(required=False, max_length=100)
    habit = serializers.ChoiceField([*TOPICS, MATE_IN_ONE], required=False)
    level = serializers.IntegerField(
        required=False,
        min_value=0,
        max_value=3000,
        help_text="With it, the library gives all the same positions.",
    )
    fens = serializers.ListField(
        child=serializers.CharField(max_length=120), required=False, max_length=MOST_POSITIONS
    )
    students = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        max_length=MOST_MEMBERS,
        help_text="Usernames. The default is all.",
    )


class NewDue(serializers.Serializer[Any]):
    due = serializers.DateField()


class PositionRow(serializers.ModelSerializer[SetPosition]):
    class Meta:
        model = SetPosition
        fields = ["fen", "state"]


class AssignmentRow(serializers.ModelSerializer[Assignment]):
    positions = PositionRow(many=True)

    class Meta:
        model = Assignment
        fields = ["id", "title", "classroom", "habit", "topic", "level", "unit", "positions", "goal", "due"]


class AnswerRow(serializers.ModelSerializer[Attempt]):
    fen = serializers.CharField(source="exercise.fen")

    class Meta:
        model = Attempt
        fields = ["id", "fen", "answer", "correct", "helped", "seconds", "made_at"]


class HandedIn(serializers.ModelSerializer[Homework]):
    student = Person()
    answers = AnswerRow(many=True)
    set_again = AnswerRow(many=True)
    due = serializers.DateField()

    class Meta:
        model = Homework
        fields = ["student", "finished", "due", "answers", "set_again"]


class HomeworkRow(serializers.ModelSerializer[Homework]):
    assignment = AssignmentRow()
    done = serializers.IntegerField()
    due = serializers.DateField()
    drills = serializers.SerializerMethodField(
        help_text="The ids of the set positions that are still to answer."
    )

    class Meta:
        model = Homework
        fields = ["id", "assignment", "due", "done", "finished", "drills"]

    def get_drills(self, homework: Homework) -> list[int]:
        return [drill.pk for drill in unanswered(homework)]


@extend_schema(parameters=[GroupChoice])
@once_in_steps
class Assignments(generics.ListAPIView[Assignment]):
    serializer_class = AssignmentRow
    queryset = Assignment.objects.none()

    def filter_queryset(self, queryset: Any) -> Any:
        return assignments_of(requested_group(self.request)).prefetch_related("positions")

    @extend_schema(request=NewAssignment, responses={201: AssignmentRow}, summary="Set a habit, or positions")
    def post(self, request: Request) -> Response:
        group, asked = requested_group(request), given(NewAssignment, request)
        students = (
            named(group.students, asked.pop("students")) if "students" in asked else list(group.students)
        )
        return Response(AssignmentRow(assign(group, students, **asked)).data, status.HTTP_201_CREATED)


@once
class OneAssignment(generics.RetrieveDestroyAPIView[Assignment]):
    serializer_class = AssignmentRow
    queryset = Assignment.objects.none()

    def filter_queryset(self, queryset: Any) -> Any:
        return assignments_of(Group(user_of(self.request)))

    @extend_schema(request=NewDue, summary="Change the due date")
    def patch(self, request: Request, pk: int) -> Response:
        change_due(assignment := self.get_object(), **given(NewDue, request))
        return Response(AssignmentRow(assignment).data)

    def perform_destroy(self, instance: Assignment) -> None:
        withdraw(instance)


class Answers(generics.ListAPIView[Homework]):
    serializer_class = HandedIn
    queryset = Homework.objects.none()

    def filter_queryset(self, queryset: Any) -> Any:
        coach = user_of(self.request)
        return homework_seen_by(
            coach, generics.get_object_or_404(assignments_of(Group(coach)), pk=self.kwargs["pk"])
        )


@once
class SetAgain(APIView):
    @extend_schema(request=None, responses={204: None}, summary="Set an answer's position again")
    def post(self, request: Request, pk: int, answer: int) -> Response:
        coach = user_of(request)
        assignment = generics.get_object_or_404(assignments_of(Group(coach)), pk=pk)
        return_answer(coach, assignment, answer, "", again=True)
        return Response(status=status.HTTP_204_NO_CONTENT)


class OwnHomework(generics.ListAPIView[Homework]):
    serializer_class = HomeworkRow
    queryset = Homework.objects.none()

    def filter_queryset(self, queryset: Any) -> Any:
        return homework_of(user_of(self.request).pk)
