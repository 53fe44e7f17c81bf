"""Splits each drill into an exercise, a schedule and an answer under way, and schedules repertoire lines alike."""

import datetime as dt
import gzip
import json
from itertools import pairwise
from pathlib import Path
from typing import Any

import chess
from django.apps.registry import Apps
from django.db import migrations
from django.utils import timezone
from django.utils.dateparse import parse_datetime
from fsrs import Card, Rating, Scheduler

SCHEDULER = Scheduler(desired_retention=0.85, learning_steps=(), relearning_steps=(), enable_fuzzing=False)
LAST_MOVES = Path(__file__).with_name("version_2_last_moves.json.gz")
"""The move that led to each position of format version 2's library, which its drills did not store."""


def split_drills(apps: Apps, _editor: object) -> None:
    Schedule, Exercise = apps.get_model("practice.Schedule"), apps.get_model("practice.Exercise")
    ids = list(Schedule.objects.order_by("pk").values_list("pk", flat=True))
    last_moves = json.loads(gzip.decompress(LAST_MOVES.read_bytes())) if ids else {}
    for pk in ids:
        drill = Schedule.objects.select_related("game").get(pk=pk)
        problem = _only_mate(json.loads(drill.encoded)) if drill.kind else None
        source = "library" if drill.from_library else "game" if drill.habit else "coach"
        columns = {
            "source": source,
            "owner_id": drill.player_id if source == "game" else None,
            "kind": problem["kind"] if problem else "",
            "habit": drill.habit,
            "fen": drill.fen,
            "quiet": drill.quiet,
            "encoded": json.dumps(problem, separators=(",", ":")) if problem else "",
            "game_id": drill.game_id,
            "ply": drill.ply,
        }
        drill.exercise = Exercise.objects.filter(**columns).first() or Exercise.objects.create(
            **columns, last_move=_last_move(apps, drill, last_moves) or ""
        )
        if problem is None and not drill.attempts.exists():
            drill.delete()
            continue
        _remember(drill, drill.memory, drill.due_at)
        _count_calendar_days(drill)
        drill.save()
        if progress := drill.progress:
            apps.get_model("practice.AnswerUnderWay").objects.create(
                schedule=drill, **progress | {"threat": progress.get("threat") or ""}
            )


def schedule_lines(apps: Apps, _editor: object) -> None:
    for kept in apps.get_model("openings.KeptRepertoire").objects.all():
        rows = list(
            kept.lines.order_by("pk").values(
                "pk", "moves", "drilled", "memory", "due", "answered_at", "correct"
            )
        )
        present = {row["moves"] for row in rows}
        # A line that an undo would bring back keeps its schedule too.
        rows += [
            row
            | {"pk": None}
            | {name: row[name] and parse_datetime(row[name]) for name in ("due", "answered_at")}
            for row in kept.previous or []
            if row["moves"] not in present and row["memory"]
        ]
        for row in rows:
            if row["drilled"]:
                _schedule_line(apps, kept.player_id, row)
        if kept.previous is not None:
            kept.previous = [row["moves"] for row in kept.previous]
            kept.save(update_fields=["previous"])


def _schedule_line(apps: Apps, player_id: int, row: dict[str, Any]) -> None:
    line = row["moves"].split()
    problem = {"kind": "line", "fen": chess.STARTING_FEN, "options": {}, "script": {"lines": [line]}}
    exercise = apps.get_model("practice.Exercise").objects.create(
        source="repertoire",
        owner_id=player_id,
        kind="line",
        fen=chess.STARTING_FEN,
        encoded=json.dumps(problem),
    )
    schedule = apps.get_model("practice.Schedule")(
        player_id=player_id, exercise=exercise, kept_line_id=row["pk"]
    )
    _remember(schedule, row["memory"], row["due"])
    schedule.save()
    if row["answered_at"]:
        schedule.attempts.create(made_at=row["answered_at"], answer="", correct=row["correct"], seconds=0)


def _remember(schedule: Any, card: dict[str, Any] | None, due: dt.datetime | None) -> None:
    if card:
        schedule.stability, schedule.difficulty = card["stability"], card["difficulty"]
        schedule.answered_on = timezone.localdate(parse_datetime(card["last_review"]))
        schedule.due = due and timezone.localdate(due)


def _count_calendar_days(drill: Any) -> None:
    """Replay the attempts of a schedule that FSRS stunted by counting a gap of under 24 hours as no day."""
    attempts = list(drill.attempts.order_by("made_at", "pk"))
    days = [timezone.localdate(one.made_at) for one in attempts]
    counted = [(later.made_at - earlier.made_at).days for earlier, later in pairwise(attempts)]
    if not drill.memory or counted == [(later - earlier).days for earlier, later in pairwise(days)]:
        return
    card = Card(drill.pk)
    for attempt, day in zip(attempts, days, strict=True):
        midnight = dt.datetime.combine(day, dt.time(), dt.UTC)
        card, _log = SCHEDULER.review_card(card, Rating.Good if attempt.correct else Rating.Again, midnight)
    drill.stability, drill.difficulty = card.stability, card.difficulty
    # One that rests, or that a coach has brought forward, keeps its day. Backups may round the time.
    if drill.due_at and abs(drill.due_at - parse_datetime(drill.memory["due"])) < dt.timedelta(seconds=1):
        drill.due = card.due.date()


def _last_move(apps: Apps, drill: Any, library: dict[str, str | None]) -> str | None:
    if drill.game and drill.ply:
        return next(iter(json.loads(drill.game.encoded)["moves"][drill.ply - 1 :]), None)
    if not drill.from_library:
        return None
    puzzles = apps.get_model("practice.Puzzle").objects.filter(fen=drill.fen)
    return library.get(drill.fen) or puzzles.values_list("last_move", flat=True).first()


def _only_mate(problem: dict[str, Any]) -> dict[str, Any]:
    """Where mate in one is on the board, any other move is wrong. Some stored problems accept others."""
    board, options = chess.Board(problem["fen"]), problem["options"]
    written = {move: board.san(chess.Move.from_uci(move)) for move in options}
    if not (
        mates := {move: options[move] | {"grade": "good"} for move in options if written[move].endswith("#")}
    ):
        return problem
    number = f"{board.fullmove_number}{'.' if board.turn else '...'}"
    for move, option in options.items():
        if move not in mates and option["grade"] != "wrong":
            missed = {"key": "drill.misses_mate", "facts": {"written": number + written[move]}}
            option.update(grade="wrong", why="", phrases=[missed], line=option["line"][:1])
    others = {move: option for move, option in options.items() if move not in mates}
    return problem | {
        "options": mates | others,
        "kind": "move" if problem["kind"] == "playout" else problem["kind"],
    }


class Migration(migrations.Migration):
    dependencies = [("practice", "0002_exercises")]

    operations = [migrations.RunPython(split_drills), migrations.RunPython(schedule_lines)]
