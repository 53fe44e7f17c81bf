"""The course: its levels and units, and beginning one."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actions import once_in_steps
from accounts.api.base import user_of
from practice.course.progress import check_slots, exercise_slots, retake_check
from practice.course.standing import standing_of
from practice.views.course import known_unit


class UnitRow(serializers.Serializer[Any]):
    key = serializers.CharField(source="unit.key")
    title = serializers.CharField(source="unit.title")
    exercises = serializers.IntegerField(source="unit.size", help_text="How many, besides its check.")
    state = serializers.CharField(help_text="new, begun, stuck or done.")


class LevelRow(serializers.Serializer[Any]):
    number = serializers.IntegerField(source="level.number")
    title = serializers.CharField(source="level.title")
    units = UnitRow(many=True)


class CourseRow(serializers.Serializer[Any]):
    levels = LevelRow(many=True)
    next = serializers.CharField(source="next.key", allow_null=True, help_text="The unit to do next.")


class UnitDrills(serializers.Serializer[Any]):
    exercises = serializers.ListField(child=serializers.IntegerField(), help_text="Drills' ids, in order.")
    check = serializers.ListField(child=serializers.IntegerField())


class CourseView(APIView):
    @extend_schema(responses=CourseRow, summary="The course, and where you stand in it")
    def get(self, request: Request) -> Response:
        return Response(CourseRow(standing_of(user_of(request))).data)


@once_in_steps
class UnitView(APIView):
    @extend_schema(request=None, responses=UnitDrills, summary="Begin a unit, or go on with it")
    def post(self, request: Request, key: str) -> Response:
        """After a check that was not passed, this begins another. Answer each drill as any other."""
        player, unit = user_of(request), known_unit(key)
        progress = retake_check(player.pk, unit)
        parts = {"exercises": exercise_slots(player.pk, unit), "check": check_slots(progress, unit)}
        ids = {part: [slot.schedule.pk for slot in slots if slot.schedule] for part, slots in parts.items()}
        return Response(UnitDrills(ids).data)
