"""A move and the position after it, as every route gives one."""

from typing import Any

from rest_framework import serializers


class StepRow(serializers.Serializer[Any]):
    uci = serializers.CharField()
    san = serializers.CharField()
    number = serializers.CharField(help_text="As in 12. for White and 12... for Black.")
    fen = serializers.CharField()
    check = serializers.CharField(allow_null=True, help_text="The square of a king that is in check.")
