"""Practice: starting on a habit, the next position, and answers."""

import math
from dataclasses import replace
from typing import Any
from uuid import UUID

import chess
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actions import once, once_in_steps
from accounts.api.base import given, user_of
from accounts.downloads import pgn_download
from coaching.api.cards import WindowChoice
from coaching.api.games import PGN
from coaching.focus.choosing import choose_focus
from coaching.reviews.tagging import FOCUSES
from practice.answering import Marked, take_answer
from practice.api import replies
from practice.day import day_of
from practice.download import practice_pgn
from practice.drills import ask, drills_of
from practice.hints import take_hint
from practice.kinds import kind_of
from practice.kinds.finish import MOST_MOVES
from practice.kinds.kind import Answer, GoesOn, Onward
from practice.kinds.threat import MeetTheThreat
from practice.models import Schedule, Trial
from practice.under_way import changing, start_clock


class DrillAnswer(serializers.Serializer[Any]):
    # Fields are checked in this order, and `move` goes on from `played`.
    played = serializers.ListField(
        child=serializers.CharField(max_length=5),
        default=list,
        max_length=2 * MOST_MOVES,
        help_text="The moves of both sides so far.",
    )
    move = serializers.CharField(default=None, allow_null=True, help_text="In UCI. Null gives up.")
    choice = serializers.CharField(
        default=None, allow_null=True, max_length=20, help_text="A square, or the key of one of `choices`."
    )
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

    named_theme = serializers.BooleanField(
        default=False, help_text="The theme was chosen, so the answer moves the practice rating less."
    )

    _board: chess.Board | None = None

    def validate_played(self, played: list[str]) -> list[str]:
        try:
            self._board = kind_of(self.context["drill"].exercise).board_after(played)
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from error
        return played

    def validate_move(self, move: str | None) -> str | None:
        kind = kind_of(self.context["drill"].exercise)
        if move is not None and move not in (one.uci() for one in kind.moves_on(self._board or kind.board)):
            raise serializers.ValidationError("That is not a legal move there.")
        return move

    def validate_threat(self, threat: str | None) -> str | None:
        moves = ask(self.context["drill"]).question.opponent_moves if threat else []
        if threat is not None and all(step.uci != threat for step in moves):
            raise serializers.ValidationError("That is not a move that the opponent could threaten.")
        return threat

    def validate_seconds(self, seconds: float) -> float:
        return min(seconds, 3600) if math.isfinite(seconds) else 3600


class Start(WindowChoice):
    habit = serializers.ChoiceField(list(FOCUSES))


@once_in_steps
class PracticeView(APIView):
    @extend_schema(responses=replies.Today, summary="Today's practice")
    def get(self, request: Request) -> Response:
        return Response(replies.Today(day_of(user_of(request))).data)

    @extend_schema(request=Start, responses={202: None}, summary="Make a habit your focus, and start on it")
    def post(self, request: Request) -> Response:
        player, choice = user_of(request), given(Start, request)
        choose_focus(player.pk, choice["habit"])
        return Response(status=status.HTTP_202_ACCEPTED)


class PracticePgn(APIView):
    @extend_schema(responses=PGN, summary="Your positions as PGN")
    def get(self, request: Request) -> HttpResponse:
        return pgn_download(practice_pgn(user_of(request).pk), "elocoach-practice")


class DrillView(APIView):
    @extend_schema(responses=replies.DrillQuestion, summary="A drill's question")
    def get(self, request: Request, pk: int) -> Response:
        return Response(replies.DrillQuestion(ask(_own_drill(request, pk))).data)


@once
class ClockView(APIView):
    @extend_schema(request=None, responses=replies.Clock, summary="Start or resume a timed drill's clock")
    def post(self, request: Request, pk: int) -> Response:
        return Response(replies.Clock({"seconds": start_clock(_own_drill(request, pk))}).data)


@once_in_steps
class ThreatView(APIView):
    @extend_schema(request=DrillAnswer, responses=replies.ThreatMark, summary="Name the threat")
    def post(self, request: Request, pk: int) -> Response:
        drill, said = _answer_to(request, pk)
        if not isinstance(kind := kind_of(drill.exercise), MeetTheThreat):
            raise serializers.ValidationError("This position does not ask for a threat.")
        with changing(drill) as so_far:
            return Response(replies.ThreatMark(kind.name_threat(said["threat"], so_far)).data)


@once_in_steps
class HintView(APIView):
    @extend_schema(request=DrillAnswer, responses=replies.HintRow, summary="The next hint: idea, piece, move")
    def post(self, request: Request, pk: int) -> Response:
        """After the piece, a right answer comes back sooner. After the move, it counts as missed."""
        drill, said = _answer_to(request, pk)
        return Response(replies.HintRow(take_hint(drill, said["played"])).data)


@once_in_steps
class AnswerView(APIView):
    @extend_schema(
        request=DrillAnswer,
        responses=PolymorphicProxySerializer(
            "DrillReply", [replies.MarkedAnswer, replies.UnfinishedAnswer], None
        ),
        summary="Answer a drill",
    )
    def post(self, request: Request, pk: int) -> Response:
        """The grade is good, wrong, close (try again) or null (it goes on).

        With null comes the opponent's `reply`, or `needs_trial`: send the move again with its trial.
        To call a `candidate` safe, send it as `move`. To refute it, send it in `played`, with the reply.
        """
        drill, said = _answer_to(request, pk)
        key = said.pop("trial")
        outcome = take_answer(drill, _with_trial(Answer(**said), drill, key) if key else Answer(**said))
        if isinstance(outcome, Marked):
            return Response(replies.MarkedAnswer(outcome).data)
        if isinstance(outcome, GoesOn):
            return Response(
                replies.UnfinishedAnswer(outcome if outcome.reply or isinstance(outcome, Onward) else {}).data
            )
        return Response(replies.UnfinishedAnswer({"needs_trial": True}).data)


def _own_drill(request: Request, pk: int) -> Schedule:
    return get_object_or_404(drills_of(user_of(request).pk), pk=pk)


def _answer_to(request: Request, pk: int) -> tuple[Schedule, dict[str, Any]]:
    drill = _own_drill(request, pk)
    answer = DrillAnswer(data=request.data, context={"drill": drill})
    answer.is_valid(raise_exception=True)
    return drill, answer.validated_data


def _with_trial(answer: Answer, drill: Schedule, key: UUID) -> Answer:
    """The trial holds the moves, so the caller may leave them out."""
    trial = Trial.objects.filter(key=key, fen=drill.exercise.fen, lines=False).first()
    if trial and trial.answer and "error" not in trial.answer and len(trial.moves) % 2:
        *played, move = trial.moves
        if answer.move in (None, move) and list(answer.played) in ([], played):
            return replace(answer, move=move, played=played, verdict=trial.answer)
    raise serializers.ValidationError({"trial": "This needs an answered trial from the drill's position."})
