"""Simulated players who have all that a real one has. The site's own jobs make it, from repeated games."""

import datetime as dt
import math
from itertools import cycle
from pathlib import Path

from django.db.models.functions import TruncDate
from django.utils import timezone

from accounts.events import announce
from accounts.models import User
from benchmarks.load.copying import SHIFT, copy_rows
from coaching.cards.overview import focus_of
from coaching.cards.window import choose_window
from coaching.models import Commitment, FirstCards, NewGames, Review, WeeklyGoal
from elocoach.pipeline import request_summary
from games.importing import start_import
from games.models import Game
from jobs.worker import run_next
from openings.kept.edits import edit
from openings.refreshing import request_repertoire
from practice.course.progress import begin
from practice.course.units import course
from practice.drills import drills_of
from practice.models import Attempt, Schedule
from practice.scheduling import reschedule
from practice.starting import start_practice

ROUND = 10_000
"""The room for ids in one repeat of the real games."""
GAMES_A_SITTING, GAME, BETWEEN_SITTINGS = 6, dt.timedelta(minutes=12), dt.timedelta(hours=12)
BEFORE_FIRST_CARDS, SINCE_FOCUS, SINCE_GOAL, JUST_SYNCED = 200, 100, 6, 12
"""In games."""
UNITS_DONE, DAYS_PRACTISED, DRILLS_A_DAY = 8, 3, 10


def diagnose(archive: Path) -> User:
    """A player with the archive's games, after every job that follows an upload."""
    player = User.objects.create_user("archive")
    start_import(player.pk, archive.name, [archive.read_bytes()])
    finish_jobs()
    return player


def finish_jobs() -> None:
    while run_next("imports") or run_next("reviews") or run_next("models"):
        pass


def repeat_games(
    real: User, name: str, games: int, first_id: int, *, unreviewed_losses: bool = False
) -> User:
    """A new player with so many games, which end today."""
    player, own = User.objects.create_user(name), real.games.filter(uncounted="")
    source = player.imports.create(name="Simulated games", state="done", added=games, read=games)
    own = own.filter(outcome="loss") if unreviewed_losses else own
    shifts = range(first_id, first_id + ROUND * math.ceil(games / own.count()), ROUND)
    changed = {
        "games_game.player_id": str(player.pk),
        "games_game.fingerprint": f"CAST(original.id + {SHIFT} AS text)",
        "games_game_sources.import_id": str(source.pk),
    }
    copy_rows(own, shifts, changed, alone=unreviewed_losses)
    # With the games repeated, every opening slip would count as a habit.
    Review.objects.filter(game__player=player).exclude(opening_slip="").update(opening_slip="")
    ids = list(player.games.order_by("-pk").values_list("pk", flat=True))
    Game.objects.filter(pk__in=ids[games:]).delete()
    now = timezone.now()
    dated = [
        Game(
            pk=pk,
            started=now - (1 + age // GAMES_A_SITTING) * BETWEEN_SITTINGS - age % GAMES_A_SITTING * GAME,
        )
        for age, pk in enumerate(ids[:games])
    ]
    Game.objects.bulk_update(dated, ["started"], batch_size=200)
    player.games.update(date=TruncDate("started"))
    player.imports.update(created=now - BETWEEN_SITTINGS)
    return player


def live(player: User) -> None:
    """Give the player a past: first cards early on, a focus, a goal under way, repertoires and practice."""
    window, played = choose_window(player.pk), list(player.games.values_list("pk", "started"))
    assert window
    FirstCards.objects.create(
        player=player, scale=window.scale.key, newest_game=played[-BEFORE_FIRST_CARDS][1]
    )
    NewGames.objects.create(player=player, after=played[JUST_SYNCED][0], up_to=played[0][0])
    request_summary(player.pk)
    request_repertoire(player.pk)
    finish_jobs()
    if (focus := focus_of(player.pk)) is None:
        raise SystemExit("The archive gives no focus. Use one with more losses.")
    start_practice(player.pk, focus.habit)
    for white in (True, False):
        edit(player.pk, white, "start")
    _practise(player)
    Commitment.objects.filter(player=player).update(made_at=played[SINCE_FOCUS][1])
    began = played[SINCE_GOAL][1]
    WeeklyGoal.objects.filter(player=player).update(newest_game=began, taken_at=began)
    request_summary(player.pk)
    finish_jobs()


def _practise(player: User) -> None:
    """Some units of the course and some days of drills, then earlier answers: one for every two games."""
    for unit in list(course().units.values())[:UNITS_DONE]:
        begin(player.pk, unit)
    for drill in player.schedules.exclude(exercise__course_key=None):
        _answer(drill, days_ago=DAYS_PRACTISED + 1, correct=drill.pk % 8 > 0)
    for days_ago in range(DAYS_PRACTISED, 0, -1):
        finish_jobs()
        for drill in drills_of(player.pk).filter(answered_on=None)[:DRILLS_A_DAY]:
            _answer(drill, days_ago, correct=drill.pk % 3 > 0)
    answers = Attempt.objects.filter(schedule__player=player)
    drills = player.schedules.filter(answered_on__isnull=False, exercise__course_key=None)
    earlier = [
        Attempt(
            schedule=drill,
            player=player,
            made_at=timezone.now() - dt.timedelta(days=DAYS_PRACTISED + 2 + place // DRILLS_A_DAY),
            correct=place % 3 > 0,
            seconds=20,
        )
        for place, drill in zip(range(player.games.count() // 2 - answers.count()), cycle(drills))
    ]
    Attempt.objects.bulk_create(earlier, batch_size=1000)


def _answer(drill: Schedule, days_ago: int, *, correct: bool) -> None:
    made_at = timezone.now() - dt.timedelta(days=days_ago)
    attempt = drill.attempts.create(player_id=drill.player_id, made_at=made_at, correct=correct, seconds=20)
    reschedule(drill, attempt)
    announce("answered", attempt)
