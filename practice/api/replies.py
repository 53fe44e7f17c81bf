"""The JSON that the practice routes give."""

from typing import Any

from rest_framework import serializers

from engine.drills.problem import Grade, Kind
from games.api.steps import StepRow

GRADES = [grade.value for grade in Grade]


class Today(serializers.Serializer[Any]):
    done = serializers.IntegerField()
    correct = serializers.IntegerField()
    is_full = serializers.BooleanField(help_text="The day's ten minutes are done.")
    next = serializers.IntegerField(source="next.pk", allow_null=True, help_text="A drill's id.")


class ThreatMark(serializers.Serializer[Any]):
    grade = serializers.ChoiceField(GRADES)
    text = serializers.CharField()
    threat = serializers.CharField(allow_null=True, help_text="The move to show, in UCI.")


class ChoiceRow(serializers.Serializer[Any]):
    key = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]


class DrillQuestion(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="schedule.pk")
    habit = serializers.CharField(source="schedule.exercise.habit")
    kind = serializers.ChoiceField([kind.value for kind in Kind], source="schedule.exercise.kind")
    from_library = serializers.BooleanField(source="schedule.exercise.from_library")
    fen = serializers.CharField(source="question.fen")
    white = serializers.BooleanField(source="question.white")
    last_move = serializers.CharField(source="question.last_move", allow_null=True)
    check = serializers.CharField(source="question.check", allow_null=True)
    prompt = serializers.CharField(source="question.prompt")
    seconds = serializers.IntegerField(
        source="question.seconds",
        allow_null=True,
        help_text="The limit of a quick decision, or the least time for a slow one.",
    )
    legal = StepRow(source="question.legal", many=True)
    opponent_moves = StepRow(source="question.opponent_moves", many=True)
    moves = serializers.IntegerField(
        source="question.moves", allow_null=True, help_text="Allowed in a play-out."
    )
    named_threat = ThreatMark(source="question.named_threat", allow_null=True)
    candidate = StepRow(
        source="question.candidate", allow_null=True, help_text="Whose safety is asked about."
    )
    unit = serializers.CharField(source="schedule.exercise.unit", help_text="Its unit in the course, if any.")
    stars = serializers.CharField(source="question.stars", help_text="The squares to reach.")
    choices = ChoiceRow(source="question.choices", many=True)
    wants_square = serializers.BooleanField(source="question.wants_square")


class Clock(serializers.Serializer[Any]):
    seconds = serializers.FloatField(help_text="Since the position was first shown today.")


class HintRow(serializers.Serializer[Any]):
    step = serializers.IntegerField(help_text="1 is the idea, 2 the piece and 3 the move.")
    text = serializers.CharField()
    marks = serializers.CharField()
    arrows = serializers.CharField()


class PatternRow(serializers.Serializer[Any]):
    key = serializers.CharField()
    title = serializers.CharField()
    look_for = serializers.CharField()


class UnitLink(serializers.Serializer[Any]):
    key = serializers.CharField()
    title = serializers.CharField()


class TakeawayRow(serializers.Serializer[Any]):
    why = serializers.CharField(help_text="Why the game's move failed.")
    fen = serializers.CharField()
    line = StepRow(many=True, help_text="The moves from `fen` that show it.")
    is_missed_win = serializers.BooleanField(help_text="Whether `line` starts with the better move.")
    pattern = PatternRow(allow_null=True)
    has_more = serializers.BooleanField(help_text="Whether the library has more of that pattern.")
    unit = UnitLink(allow_null=True, help_text="The unit of the course that teaches it.")


class SolutionRow(serializers.Serializer[Any]):
    text = serializers.CharField()
    line = StepRow(many=True)
    arrows = serializers.CharField()
    marks = serializers.CharField()
    game_url = serializers.CharField(allow_null=True)
    takeaway = TakeawayRow(allow_null=True)


class MarkedAnswer(serializers.Serializer[Any]):
    grade = serializers.ChoiceField(GRADES, source="mark.grade")
    text = serializers.CharField(source="mark.text")
    answer = serializers.CharField(source="mark.answer")
    line = StepRow(source="mark.line", many=True, help_text="A wrong move and its refutation.")
    arrows = serializers.CharField(source="mark.arrows")
    helped = serializers.BooleanField(source="mark.helped")
    counted = serializers.BooleanField()
    solution = SolutionRow(allow_null=True)


class UnfinishedAnswer(serializers.Serializer[Any]):
    grade = serializers.CharField(default=None, allow_null=True, help_text="Always null.")
    text = serializers.CharField(required=False)
    reply = StepRow(required=False)
    fen = serializers.CharField(required=False, help_text="In the course, where the answer goes on from.")
    legal = StepRow(many=True, required=False)
    stars = serializers.CharField(required=False)
    needs_trial = serializers.BooleanField(required=False, help_text="Send the move again with its trial.")


class LineQuestion(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    white = serializers.BooleanField()
    start = serializers.CharField()
    steps = StepRow(many=True)
    also = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField()),
        help_text="For each ply, the repertoire's moves there.",
    )


class NextLine(serializers.Serializer[Any]):
    line = LineQuestion(allow_null=True)


class MarkedLine(serializers.Serializer[Any]):
    correct = serializers.BooleanField()
    counts = serializers.BooleanField()
    text = serializers.CharField()
