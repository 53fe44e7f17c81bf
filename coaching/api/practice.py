"""Practice: starting on a habit, the next position, and answers."""

import math
from dataclasses import asdict
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.base import given, user_of
from accounts.downloads import pgn_download
from accounts.refusal import Refused
from coaching.api.cards import WindowChoice
from coaching.api.games import PGN
from coaching.cards.overview import overview_of
from coaching.models import Drill, Trial
from coaching.pipeline import record_answer
from coaching.practice import marking
from coaching.practice.commitments import start_on
from coaching.practice.day import day_of
from coaching.practice.preparing import practice_pgn
from coaching.practice.showing import question_of, solution_of
from coaching.reviews.tagging import TOPICS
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


class Start(WindowChoice):
    habit = serializers.ChoiceField(list(TOPICS))


class Today(serializers.Serializer[Any]):
    done = serializers.IntegerField()
    correct = serializers.IntegerField()
    is_full = serializers.BooleanField(help_text="The day's ten minutes are done.")
    next = serializers.IntegerField(source="next.pk", allow_null=True, help_text="A drill's id.")


class PracticeView(APIView):
    @extend_schema(responses=Today, summary="Today's practice")
    def get(self, request: Request) -> Response:
        return Response(Today(day_of(user_of(request).pk)).data)

    @extend_schema(request=Start, responses={202: None}, summary="Start on a habit")
    def post(self, request: Request) -> Response:
        player, choice = user_of(request), given(Start, request)
        overview = overview_of(player.pk, choice["scale"], choice.get("period", ""))
        if overview is None:
            raise Refused("Practice uses your own games, so add some first.")
        start_on(player.pk, choice["habit"], overview)
        return Response(status=status.HTTP_202_ACCEPTED)


class PracticePgn(APIView):
    @extend_schema(responses=PGN, summary="Your positions as PGN")
    def get(self, request: Request) -> HttpResponse:
        return pgn_download(practice_pgn(user_of(request).pk), "elocoach-practice")


class DrillView(APIView):
    @extend_schema(responses=OpenApiTypes.OBJECT, summary="A drill's question")
    def get(self, request: Request, pk: int) -> Response:
        return Response(asdict(question_of(_own_drill(request, pk))))


class ThreatView(APIView):
    @extend_schema(request=Answer, responses=OpenApiTypes.OBJECT, summary="Name the threat")
    def post(self, request: Request, pk: int) -> Response:
        drill, said = _answer_to(request, pk)
        if drill.kind != Kind.THREAT:
            raise serializers.ValidationError("This position does not ask for a threat.")
        mark = marking.mark_threat(drill.problem, said["threat"])
        shown = said["threat"] if mark.grade == Grade.GOOD else next(iter(drill.problem.threats), None)
        return Response({"grade": mark.grade, "text": mark.text, "threat": shown})


class AnswerView(APIView):
    @extend_schema(request=Answer, responses=OpenApiTypes.OBJECT, summary="Answer a drill")
    def post(self, request: Request, pk: int) -> Response:
        """The grade is good, wrong, close (try again) or null (a play-out goes on)."""
        drill, said = _answer_to(request, pk)
        if drill.kind != Kind.PLAYOUT or not (said["trial"] or said["move"]):
            mark = marking.mark_move(drill.problem, said["move"], said["seconds"], said["threat"])
        elif played_out := _mark_trial(drill, said["trial"]):
            mark = played_out
        else:
            return Response({"grade": None})
        counted = record_answer(drill.pk, mark, said["seconds"])
        solution = None if mark.grade == Grade.CLOSE else asdict(solution_of(drill))
        return Response({**asdict(mark), "counted": counted, "solution": solution})


def _own_drill(request: Request, pk: int) -> Drill:
    return get_object_or_404(user_of(request).drills.exclude(kind=""), pk=pk)


def _answer_to(request: Request, pk: int) -> tuple[Drill, dict[str, Any]]:
    drill = _own_drill(request, pk)
    answer = Answer(data=request.data, context={"drill": drill})
    answer.is_valid(raise_exception=True)
    return drill, answer.validated_data


def _mark_trial(drill: Drill, key: Any) -> marking.Mark | None:
    trial = Trial.objects.filter(key=key, fen=drill.fen).first()
    if not trial or not trial.answer or "error" in trial.answer or len(trial.moves) % 2 == 0:
        raise serializers.ValidationError({"trial": "A play-out needs an answered trial from this position."})
    said = trial.answer
    why = said["explanation"] if said.get("mistake") else ""
    return marking.mark_playout(drill.problem, trial.moves, said["win_after"], said["result"], why)
