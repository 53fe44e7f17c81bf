"""Themes: the library's patterns, with the player's practice ratings."""

from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actions import once
from accounts.api.base import user_of
from engine.reasons.patterns import PATTERNS
from practice.api.replies import PatternRow, Today
from practice.day import day_of
from practice.starting import start_theme
from practice.themes import standing_of, themes_for


class ThemeRow(serializers.Serializer[Any]):
    pattern = PatternRow()
    positions = serializers.IntegerField()
    rating = serializers.IntegerField(allow_null=True, help_text="Null until enough have been answered.")


class Themes(serializers.Serializer[Any]):
    rating = serializers.IntegerField(allow_null=True, help_text="The overall practice rating.")
    themes = ThemeRow(many=True)


class ThemesView(APIView):
    @extend_schema(
        responses=Themes, summary="The themes, and your practice ratings", operation_id="themes_list"
    )
    def get(self, request: Request) -> Response:
        player = user_of(request)
        standing = standing_of(player)
        return Response(
            Themes({"rating": standing and standing.rating, "themes": themes_for(player.pk)}).data
        )


@once
class ThemeView(APIView):
    @extend_schema(responses=Today, summary="Your next position on a theme that you have started")
    def get(self, request: Request, pattern: str) -> Response:
        return Response(Today(day_of(user_of(request), theme=_known(pattern))).data)

    @extend_schema(request=None, responses={202: None}, summary="Start on a theme")
    def post(self, request: Request, pattern: str) -> Response:
        start_theme(user_of(request).pk, _known(pattern))
        return Response(status=status.HTTP_202_ACCEPTED)


def _known(pattern: str) -> str:
    if pattern not in PATTERNS:
        raise Http404
    return pattern
