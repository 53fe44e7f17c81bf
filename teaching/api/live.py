"""Teaching a lesson live, and following one."""

from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.parsers import JSONParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actions import once_in_steps
from accounts.api.base import given, user_of
from schemas.replies import described, reply
from teaching.api.lessons import LARGEST_ID, Audience, audience_of, own_lesson
from teaching.lessons.chapter_tree import LONGEST_LINE
from teaching.live import attending, leading
from teaching.live.state import LiveState, state_for
from teaching.models import LiveLesson

MOST_SHAPES = 64
Mode = LiveLesson.Mode
STATE = described(LiveState)


class LiveRow(serializers.ModelSerializer[LiveLesson]):
    class Meta:
        model = LiveLesson
        fields = ["key", "title", "classroom", "started"]


class Shape(serializers.Serializer[Any]):
    orig = serializers.RegexField(r"^[a-h][1-8]$")
    dest = serializers.RegexField(r"^[a-h][1-8]$", required=False, help_text="Without it, a circle.")
    brush = serializers.ChoiceField(["green", "red", "blue", "yellow"])


class Lead(serializers.Serializer[Any]):
    chapter = serializers.IntegerField(required=False, min_value=1, max_value=LARGEST_ID)
    moves = serializers.ListField(
        child=serializers.CharField(max_length=5),
        required=False,
        max_length=LONGEST_LINE,
        help_text="In UCI, from the chapter's start.",
    )
    shapes = serializers.ListField(child=Shape(), required=False, max_length=MOST_SHAPES)
    flipped = serializers.BooleanField(required=False)
    revealed = serializers.BooleanField(required=False, help_text="Show everyone the comment on this move.")
    mode = serializers.ChoiceField([mode for mode in Mode.values if mode != Mode.ENDED], required=False)
    student = serializers.IntegerField(
        required=False,
        min_value=1,
        max_value=LARGEST_ID,
        help_text="The id of the one who is handed the move.",
    )


class Seen(serializers.Serializer[Any]):
    version = serializers.IntegerField(default=-1, help_text="The one that you have.")
    board_only = serializers.BooleanField(
        default=False, help_text="Others' joins and answers count as no change."
    )


class LiveMove(serializers.Serializer[Any]):
    fen = serializers.CharField(max_length=100, help_text="The position that you saw.")
    move = serializers.CharField(max_length=5, help_text="In UCI.")


@once_in_steps
class Teaching(APIView):
    @extend_schema(request=Audience, responses={201: LiveRow}, summary="Start teaching a lesson")
    def post(self, request: Request, pk: int) -> Response:
        live = leading.start_teaching(own_lesson(request, pk), audience_of(request, given(Audience, request)))
        return Response(LiveRow(live).data, status.HTTP_201_CREATED)


class UnderWay(generics.ListAPIView[LiveLesson]):
    """The lessons that you could join now."""

    serializer_class = LiveRow
    queryset = LiveLesson.objects.none()

    def filter_queryset(self, queryset: Any) -> Any:
        return attending.under_way(attending.open_to(user_of(self.request)))


@once_in_steps
class Following(APIView):
    @extend_schema(
        parameters=[Seen],
        responses={200: STATE, 204: None},
        summary="The board and who may move; 204 if nothing has changed",
    )
    def get(self, request: Request, key: UUID) -> Response:
        live, seen = get_object_or_404(attending.open_to(user_of(request)), key=key), given(Seen, request)
        if (live.led_version if seen["board_only"] else live.version) <= seen["version"] <= live.version:
            return Response(status=status.HTTP_204_NO_CONTENT)
        return _state(request, live)

    @extend_schema(request=None, responses={200: STATE}, summary="Join, or join again")
    def post(self, request: Request, key: UUID) -> Response:
        return _state(request, attending.join(user_of(request), key))


@once_in_steps
class LiveMoves(APIView):
    @extend_schema(
        request=LiveMove, responses={200: STATE}, summary="Answer, or play the move you were handed"
    )
    def post(self, request: Request, key: UUID) -> Response:
        live = get_object_or_404(attending.attended_by(user_of(request)), key=key)
        attending.play(user_of(request), live, **given(LiveMove, request))
        return _state(request, live)


@once_in_steps
class Leading(APIView):
    parser_classes = [JSONParser]

    @extend_schema(request=Lead, responses={200: STATE}, summary="Move the board, ask, or hand over the move")
    def post(self, request: Request, key: UUID) -> Response:
        live = get_object_or_404(attending.taught_by(user_of(request)), key=key)
        leading.lead(live, **given(Lead, request))
        return _state(request, live)

    @extend_schema(responses={204: None}, summary="End the lesson")
    def delete(self, request: Request, key: UUID) -> Response:
        leading.end_teaching(get_object_or_404(attending.taught_by(user_of(request)), key=key))
        return Response(status=status.HTTP_204_NO_CONTENT)


def _state(request: Request, live: LiveLesson) -> Response:
    return Response(reply(state_for(user_of(request), live)))
