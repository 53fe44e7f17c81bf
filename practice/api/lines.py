"""Drilling the lines of one's repertoire."""

from dataclasses import asdict
from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actions import once_in_steps
from accounts.api.base import given
from openings.position_keys import PLIES
from practice.opening_lines import answer_line, next_line, own_lines, question_of


class LineAnswer(serializers.Serializer[Any]):
    moves = serializers.ListField(
        child=serializers.CharField(max_length=5),
        max_length=PLIES,
        help_text="Your own moves in UCI, up to the first miss.",
    )


class NextLineView(APIView):
    @extend_schema(
        summary="The next line of your repertoire that is new or due",
        responses=OpenApiTypes.OBJECT,
        tags=["openings"],
    )
    def get(self, request: Request) -> Response:
        line = next_line(request.user.pk or 0)
        return Response({"line": line and {"id": line.pk, **asdict(question_of(line))}})


@once_in_steps
class LineAnswerView(APIView):
    @extend_schema(
        summary="Answer a line", request=LineAnswer, responses=OpenApiTypes.OBJECT, tags=["openings"]
    )
    def post(self, request: Request, pk: int) -> Response:
        line = get_object_or_404(own_lines(request.user.pk or 0), pk=pk)
        return Response(asdict(answer_line(line.pk, given(LineAnswer, request)["moves"])))
