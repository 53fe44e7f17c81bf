"""Homework points at its exercises, and the answers to a live question in hand become attempts."""

import json
from collections import Counter

import chess
from django.apps.registry import Apps
from django.db import migrations


def link_positions(apps: Apps, _editor: object) -> None:
    """A student had one drill for each position that any coach had set them, found by its FEN."""
    Schedule = apps.get_model("practice.Schedule")
    for position in apps.get_model("teaching.SetPosition").objects.filter(state="ready"):
        homework = position.assignment.homework.all()
        drills = Schedule.objects.filter(exercise__habit="", exercise__fen=position.fen).exclude(
            exercise__kind="line"
        )
        theirs = Counter(
            drills.filter(player__in=homework.values("student")).values_list("exercise", flat=True)
        )
        if not theirs:
            continue
        [(position.exercise_id, _students)] = theirs.most_common(1)
        position.save(update_fields=["exercise"])
        for one in homework.exclude(answers__schedule__in=drills).exclude(set_again__schedule__in=drills):
            Schedule.objects.get_or_create(player_id=one.student_id, exercise_id=position.exercise_id)


def keep_live_answers(apps: Apps, _editor: object) -> None:
    for live in apps.get_model("teaching.LiveLesson").objects.filter(mode__in=["asking", "shown"]):
        fen = live.board["fen"]
        problem = {"kind": "live", "fen": fen, "options": {}, "script": {"question": live.board["question"]}}
        exercise = apps.get_model("practice.Exercise").objects.create(
            source="coach", kind="live", fen=fen, encoded=json.dumps(problem)
        )
        live.questions.create(exercise=exercise)
        for follower in live.followers.exclude(answer=""):
            written = chess.Board(fen).san(chess.Move.from_uci(follower.answer))
            schedule = exercise.schedules.create(player_id=follower.student_id)
            schedule.attempts.create(answer=written, moves=follower.answer, correct=None, seconds=0)


class Migration(migrations.Migration):
    dependencies = [("teaching", "0002_exercises")]

    operations = [migrations.RunPython(link_positions), migrations.RunPython(keep_live_answers)]
