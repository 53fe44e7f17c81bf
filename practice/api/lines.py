"""Drilling the lines of one's repertoire."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actions import once_in_steps
from accounts.api.base import given, user_of
from engine.drills.problem import Grade
from openings.position_keys import PLIES
from practice.answering import Marked, take_answer
from practice.api import replies
from practice.day import next_line
from practice.kinds.line import RepertoireLine
from practice.repertoire_lines import ask_line, lines_of


class LineAnswer(serializers.Serializer[Any]):
    moves = serializers.ListField(
        child=serializers.CharField(max_length=5),
        max_length=PLIES,
        help_text="Your own moves in UCI, up to the first miss.",
    )


class NextLineView(APIView):
    @extend_schema(
        summary="The next line of your repertoire that is new or due",
        responses=replies.NextLine,
        tags=["openings"],
    )
    def get(self, request: Request) -> Response:
        line = next_line(user_of(request))
        return Response(replies.NextLine({"line": line and ask_line(line)}).data)


@once_in_steps
class LineAnswerView(APIView):
    @extend_schema(
        summary="Answer a line", request=LineAnswer, responses=replies.MarkedLine, tags=["openings"]
    )
    def post(self, request: Request, pk: int) -> Response:
        line = get_object_or_404(lines_of(user_of(request).pk).filter(kept_line__isnull=False), pk=pk)
        marked = take_answer(
            line, RepertoireLine(line.exercise).answer_of(given(LineAnswer, request)["moves"])
        )
        assert isinstance(marked, Marked) and line.due
        back = _("It comes back on %(day)s.") % {"day": date_format(line.due, "j M")}
        found = {
            "correct": marked.mark.grade == Grade.GOOD,
            "counts": marked.counted,
            "text": f"{marked.mark.text} {back}",
        }
        return Response(replies.MarkedLine(found).data)
