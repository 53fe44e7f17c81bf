"""Classes, their members, and children's accounts."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import classes, managed
from accounts.access import coached_class, students_of
from accounts.actions import once
from accounts.api.base import Person, given, named, user_of
from accounts.models import Classroom, Membership
from accounts.personal_data import delete_account


class ClassRow(serializers.ModelSerializer[Classroom]):
    coaches = Person(many=True, read_only=True)

    class Meta:
        model = Classroom
        fields = ["id", "name", "coaches"]


class MembershipRow(serializers.ModelSerializer[Membership]):
    student = Person(read_only=True)
    class_name = serializers.CharField(source="classroom.name", read_only=True)

    class Meta:
        model = Membership
        fields = ["id", "classroom", "class_name", "student", "on_ladder"]
        read_only_fields = ["classroom"]


class Enrolment(serializers.Serializer[Any]):
    students = serializers.ListField(child=serializers.CharField(), max_length=classes.MOST_MEMBERS)


class Register(serializers.Serializer[Any]):
    names = serializers.CharField(max_length=60_000, help_text="One on each line.")


class SignInCode(serializers.Serializer[Any]):
    name = serializers.CharField()
    username = serializers.CharField()
    code = serializers.CharField()


class CoachedClasses(generics.GenericAPIView[Classroom]):
    serializer_class = ClassRow

    def get_queryset(self) -> QuerySet[Classroom]:
        return Classroom.objects.filter(coaches=self.request.user.pk).prefetch_related("coaches")


@once
class Classes(CoachedClasses, generics.ListCreateAPIView[Classroom]):
    """The classes that you coach."""

    def perform_create(self, serializer: serializers.BaseSerializer[Classroom]) -> None:
        serializer.instance = classes.create_class(user_of(self.request), serializer.validated_data["name"])


@once
class OneClass(CoachedClasses, generics.RetrieveUpdateDestroyAPIView[Classroom]):
    """DELETE takes you off its coaches. The class ends when the last one leaves."""

    def perform_destroy(self, instance: Classroom) -> None:
        classes.stop_coaching(instance, user_of(self.request))


@once
class CoCoach(APIView):
    @extend_schema(responses={204: None}, summary="Remove a coach who joined the class after you")
    def delete(self, request: Request, pk: int, username: str) -> Response:
        classes.remove_coach(coached_class(user_of(request), pk), user_of(request), username)
        return Response(status=status.HTTP_204_NO_CONTENT)


@once
class Members(generics.ListAPIView[Membership]):
    serializer_class = MembershipRow
    queryset = Membership.objects.none()

    def filter_queryset(self, queryset: Any) -> Any:
        coach = user_of(self.request)
        return classes.visible_members(coach, coached_class(coach, self.kwargs["pk"])).select_related(
            "classroom"
        )

    @extend_schema(request=Enrolment, responses={204: None}, summary="Add students of yours, by username")
    def post(self, request: Request, pk: int) -> Response:
        classroom = coached_class(user_of(request), pk)
        classes.enrol(classroom, named(students_of(request.user), given(Enrolment, request)["students"]))
        return Response(status=status.HTTP_204_NO_CONTENT)


class OpenMemberships(generics.GenericAPIView[Membership]):
    serializer_class = MembershipRow
    queryset = Membership.objects.none()

    def filter_queryset(self, queryset: Any) -> Any:
        return classes.memberships_open_to(user_of(self.request)).order_by("pk")


class Memberships(OpenMemberships, generics.ListAPIView[Membership]):
    """Your own, and your students' in the classes that you coach."""


@once
class OneMembership(OpenMemberships, generics.UpdateAPIView[Membership], generics.DestroyAPIView[Membership]):
    """Go on or off the ladder, or leave the class."""

    def perform_update(self, serializer: Any) -> None:
        on_ladder = serializer.validated_data.get("on_ladder", serializer.instance.on_ladder)
        classes.set_on_ladder(serializer.instance, user_of(self.request), on_ladder)

    def perform_destroy(self, instance: Membership) -> None:
        classes.end_membership(instance)


@once
class Children(APIView):
    @extend_schema(
        request=Register, responses={201: SignInCode(many=True)}, summary="Make children's accounts"
    )
    def post(self, request: Request, pk: int) -> Response:
        classroom = coached_class(user_of(request), pk)
        slips = managed.create_managed(
            user_of(request), classroom, managed.names_in(given(Register, request)["names"])
        )
        return Response(SignInCode(slips, many=True).data, status.HTTP_201_CREATED)


@once
class Child(APIView):
    @extend_schema(request=None, responses=SignInCode, summary="Give a child a new code")
    def post(self, request: Request, username: str) -> Response:
        child = get_object_or_404(user_of(request).managed, username=username)
        return Response(SignInCode(managed.new_code(child)).data)

    @extend_schema(responses={204: None}, summary="Delete a child's account")
    def delete(self, request: Request, username: str) -> Response:
        delete_account(get_object_or_404(user_of(request).managed, username=username))
        return Response(status=status.HTTP_204_NO_CONTENT)
