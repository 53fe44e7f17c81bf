"""Practice: starting on a habit, the next position, and answers."""

import math
from dataclasses import asdict
from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from coaching.models import Drill, Trial
from coaching.practice import marking
from coaching.practice.memory import record
from coaching.practice.showing import question_of, solution_of
from engine.drills.problem import Grade, Kind


class Answer(serializers.Serializer[Any]):
    move = serializers.CharField(default=None, allow_null=True, help_text="In UCI. Null gives up.")
    threat = serializers.CharField(
        default=None,
        allow_null=True,
        help_text="The opponent's threatened move in UCI. Null says there is none.",
    )
    trial = serializers.UUIDField(
        default=None, allow_null=True, help_text="In a play-out: the answered trial of the moves so far."
    )
    seconds = serializers.FloatField(default=0, min_value=0, help_text="Spent on the decision.")

    def validate_move(self, move: str | None) -> str | None:
        if move is not None and move not in self.context["drill"].problem.options:
            raise serializers.ValidationError("That is not a legal move there.")
        return move

    def validate_threat(self, threat: str | None) -> str | None:
        moves = question_of(self.context["drill"]).opponent_moves if threat else []
        if threat is not None and all(step.uci != threat for step in moves):
            raise serializers.ValidationError("That is not a move that the opponent could threaten.")
        return threat

    def validate_seconds(self, seconds: float) -> float:
        return min(seconds, 3600) if math.isfinite(seconds) else 3600


class ThreatView(APIView):
    @extend_schema(request=Answer, responses=OpenApiTypes.OBJECT, summary="Name the threat")
    def post(self, request: Request, pk: int) -> Response:
        drill, given = _answer_to(request, pk)
        if drill.kind != Kind.THREAT:
            raise serializers.ValidationError("This position does not ask for a threat.")
        mark = marking.mark_threat(drill.problem, given["threat"])
        shown = given["threat"] if mark.grade == Grade.GOOD else next(iter(drill.problem.threats), None)
        return Response({"grade": mark.grade, "text": mark.text, "threat": shown})


class AnswerView(APIView):
    @extend_schema(request=Answer, responses=OpenApiTypes.OBJECT, summary="Answer a drill")
    def post(self, request: Request, pk: int) -> Response:
        """The grade is good, wrong, close (try again) or null (a play-out goes on)."""
        drill, given = _answer_to(request, pk)
        if drill.kind != Kind.PLAYOUT or not (given["trial"] or given["move"]):
            mark = marking.mark_move(drill.problem, given["move"], given["seconds"], given["threat"])
        elif played_out := _mark_trial(drill, given["trial"]):
            mark = played_out
        else:
            return Response({"grade": None})
        counted = record(drill.pk, mark, given["seconds"])
        solution = None if mark.grade == Grade.CLOSE else asdict(solution_of(drill))
        return Response({**asdict(mark), "counted": counted, "solution": solution})


def _answer_to(request: Request, pk: int) -> tuple[Drill, dict[str, Any]]:
    """Only its own player answers a drill."""
    drill = get_object_or_404(Drill.objects.exclude(kind=""), pk=pk, player_id=request.user.pk)
    answer = Answer(data=request.data, context={"drill": drill})
    answer.is_valid(raise_exception=True)
    return drill, answer.validated_data


def _mark_trial(drill: Drill, key: Any) -> marking.Mark | None:
    trial = Trial.objects.filter(key=key, fen=drill.fen).first()
    if not trial or not trial.answer or "error" in trial.answer or len(trial.moves) % 2 == 0:
        raise serializers.ValidationError({"trial": "A play-out needs an answered trial from this position."})
    said = trial.answer
    why = "" if said["good"] else said["explanation"]
    return marking.mark_playout(drill.problem, trial.moves, said["win_after"], said["result"], why)
