"""Practice: starting on a habit, the next position, and answers."""

import math
from dataclasses import asdict, replace
from typing import Any

import chess
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actions import once_in_steps
from accounts.api.base import given, user_of
from accounts.downloads import pgn_download
from coaching.api.cards import WindowChoice
from coaching.api.games import PGN
from coaching.cards.commitments import start_on
from coaching.cards.overview import overview_of
from coaching.reviews.tagging import TOPICS
from engine.drills.problem import Grade, Kind
from engine.drills.scripted import MOST_PLIES
from games.notation import board_after
from practice import answering, marking
from practice.day import day_of
from practice.hints import THE_PIECE, next_hint
from practice.models import Drill, Trial
from practice.preparing import practice_pgn
from practice.progress import changing_progress, progress_of
from practice.scheduling import record_answer
from practice.showing import question_of, solution_of


class Answer(serializers.Serializer[Any]):
    # Fields are checked in this order, and `move` goes on from `played`.
    played = serializers.ListField(
        child=serializers.CharField(max_length=5),
        default=list,
        max_length=MOST_PLIES,
        help_text="The moves of both sides so far.",
    )
    move = serializers.CharField(default=None, allow_null=True, help_text="In UCI. Null gives up.")
    threat = serializers.CharField(
        default=None,
        allow_null=True,
        help_text="The opponent's threatened move in UCI. Null says there is none.",
    )
    trial = serializers.UUIDField(
        default=None,
        allow_null=True,
        help_text="An answered trial: of a play-out so far, or of a move that needs the engine.",
    )
    seconds = serializers.FloatField(default=0, min_value=0, help_text="Spent on the decision.")
    to_the_point = serializers.BooleanField(
        default=False, help_text="Go on after a good first move, until the idea is shown."
    )

    _board: chess.Board | None = None

    def validate_played(self, played: list[str]) -> list[str]:
        try:
            self._board = board_after(self.context["drill"].fen, played)
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from error
        return played

    def validate_move(self, move: str | None) -> str | None:
        board = self._board or board_after(self.context["drill"].fen, [])
        if move is not None and move not in (legal.uci() for legal in board.legal_moves):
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


@once_in_steps
class PracticeView(APIView):
    @extend_schema(responses=Today, summary="Today's practice")
    def get(self, request: Request) -> Response:
        return Response(Today(day_of(user_of(request).pk)).data)

    @extend_schema(request=Start, responses={202: None}, summary="Start on a habit")
    def post(self, request: Request) -> Response:
        player, choice = user_of(request), given(Start, request)
        overview = overview_of(player.pk, choice["scale"], choice.get("period", ""))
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


@once_in_steps
class ThreatView(APIView):
    @extend_schema(request=Answer, responses=OpenApiTypes.OBJECT, summary="Name the threat")
    def post(self, request: Request, pk: int) -> Response:
        drill, said = _answer_to(request, pk)
        if drill.kind != Kind.THREAT:
            raise serializers.ValidationError("This position does not ask for a threat.")
        mark, shown = answering.name_threat(drill, said["threat"])
        return Response({"grade": mark.grade, "text": mark.text, "threat": shown})


@once_in_steps
class HintView(APIView):
    @extend_schema(request=Answer, responses=OpenApiTypes.OBJECT, summary="The next hint: idea, piece, move")
    def post(self, request: Request, pk: int) -> Response:
        """After the piece, a right answer comes back sooner. After the move, it counts as missed."""
        drill, said = _answer_to(request, pk)
        with changing_progress(drill) as progress:
            answering.check_place(progress, said["played"])
            return Response(asdict(next_hint(drill, progress, said["played"])))


@once_in_steps
class AnswerView(APIView):
    @extend_schema(request=Answer, responses=OpenApiTypes.OBJECT, summary="Answer a drill")
    def post(self, request: Request, pk: int) -> Response:
        """The grade is good, wrong, close (try again) or null (it goes on).

        With null comes the opponent's `reply`, or `needs_trial`: send the move again with its trial.
        """
        drill, said = _answer_to(request, pk)
        key = said.pop("trial")
        try:
            if drill.problem.kind == Kind.PLAYOUT and (key or said["move"]):
                mark: Any = _mark_playout(drill, key)
            else:
                if key and not said["move"]:
                    # A play-out that starts with a mate in one is marked on that move.
                    said["move"] = _answered(drill, key).moves[-1]
                verdict = _answered(drill, key, [*said["played"], said["move"]]).answer if key else None
                mark = answering.take_answer(drill, answering.Answer(**said, verdict=verdict))
        except answering.NeedsTheEngine:
            return Response({"grade": None, "needs_trial": True})
        if not isinstance(mark, marking.Mark):
            return Response({"grade": None, **(asdict(mark) if mark else {})})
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


def _answered(drill: Drill, key: Any, moves: list[str] | None = None) -> Trial:
    trial = Trial.objects.filter(key=key, fen=drill.fen, lines=False).first()
    answered = trial and trial.answer and "error" not in trial.answer
    if not trial or not answered or len(trial.moves) % 2 == 0 or moves not in (None, trial.moves):
        raise serializers.ValidationError(
            {"trial": "This needs an answered trial from the drill's position."}
        )
    return trial


def _mark_playout(drill: Drill, key: Any) -> marking.Mark | None:
    trial = _answered(drill, key)
    said, progress = trial.answer or {}, progress_of(drill)
    why = said["explanation"] if said.get("mistake") else ""
    mark = marking.mark_playout(drill.problem, trial.moves, said["win_after"], said["result"], why)
    return mark and replace(mark, helped=progress.help_taken >= THE_PIECE)
