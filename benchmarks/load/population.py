"""A simulated population: a few real games, really reviewed, copied to many players."""

import datetime as dt
import io
import random
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from django.db import connection, transaction

from accounts.classes import create_class, enrol
from accounts.links import link
from accounts.models import User
from coaching.cards.window import choose_window
from coaching.models import FirstCards, Review
from coaching.terminal.bulk_review import read_archive
from elocoach.pipeline import plan_reviews, refresh_summary
from games.importing import start_import
from games.models import Game
from games.pgn import write_game
from jobs.models import Job
from jobs.worker import run_next
from practice.models import Attempt, Exercise, Schedule

TEMPLATE_GAMES = 50
START = dt.datetime(2020, 1, 1, tzinfo=dt.UTC)
STUDENTS, ANSWERS_EACH = 100, 100


def populate(archive: Path, players: int, games: int, largest: int, backlog: int) -> None:
    template = _reviewed(archive)
    each = (games - largest) // (players - 1)
    for name, count in [("largest", largest), *((f"player{place}", each) for place in range(players - 1))]:
        _copy(template, User.objects.create_user(name), count, reviewed=True)
    _copy([game for game in template if game.outcome == "loss"], User.objects.create_user("backlog"), backlog)
    _start_class()
    Job.objects.all().delete()
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def queue_backlog() -> None:
    plan_reviews(User.objects.get(username="backlog").pk)


def _reviewed(archive: Path) -> list[Game]:
    text = io.StringIO()
    text.writelines(write_game(game.record) for game in read_archive(archive)[:TEMPLATE_GAMES])
    owner = User.objects.create_user("template")
    start_import(owner.pk, archive.name, [text.getvalue().encode()])
    while run_next("imports") or run_next("reviews"):
        pass
    return list(owner.games.filter(review__isnull=False).select_related("review"))


@transaction.atomic
def _copy(template: Sequence[Game], player: User, count: int, *, reviewed: bool = False) -> None:
    chance = random.Random(player.username)
    sources: Iterator[tuple[int, Game]] = enumerate(chance.choices(template, k=count))
    while batch := list(islice(sources, 1000)):
        copies = Game.objects.bulk_create(
            Game(
                **_columns(game)
                | {"id": None, "player_id": player.pk, "fingerprint": place, "started": _time(place)}
            )
            for place, game in batch
        )
        if reviewed:
            Review.objects.bulk_create(
                Review(**_columns(game.review) | {"game_id": copy.pk, "opening_slip": ""})
                for (_, game), copy in zip(batch, copies, strict=True)
            )
    if reviewed and (window := choose_window(player.pk)):
        # Half of the newest 500 came after the first cards, so that the lifecycle has work to do.
        FirstCards.objects.create(player=player, scale=window.scale.key, newest_game=_time(count - 250))


def _start_class() -> None:
    coach = User.objects.create_user("coach")
    students = list(User.objects.filter(username__startswith="player").order_by("pk")[:STUDENTS])
    enrol(create_class(coach, "Simulated class"), students)
    for student in students:
        link(coach, student)
        refresh_summary(student.pk)
        drill = Schedule.objects.create(
            player=student, exercise=Exercise.objects.create(kind="move", fen="simulated")
        )
        Attempt.objects.bulk_create(
            Attempt(schedule=drill, correct=True, seconds=9) for _ in range(ANSWERS_EACH)
        )


def _columns(row: Game | Review) -> dict[str, object]:
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def _time(place: int) -> dt.datetime:
    return START + dt.timedelta(minutes=20 * place)
