"""Reading a tournament's PGN: at once if it is small, and otherwise in a job."""

from io import BytesIO
from itertools import islice
from typing import BinaryIO

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from accounts.classes import lock_class
from accounts.models import Classroom, User
from accounts.refusal import Refused
from games.pgn import read_games
from games.pgn.limits import MB, READ_AT_ONCE
from games.pgn.size_check import check_size
from games.record import GameRecord, Skipped, Unreadable
from jobs.queue import enqueue
from jobs.worker import MoreToDo
from teaching.events.merging import take_games
from teaching.events.publishing import publish
from teaching.models import Tournament, WaitingTournament

MOST_BYTES = 10 * MB
MOST_GAMES = 2000
MOST_WAITING = 5
PUBLISHED_AT_ONCE = 100
"""The most games that reach the ladder and the students in one transaction."""


def upload(
    coach: User, classroom: Classroom, name: str, file: BinaryIO, *, for_ladder: bool, encoding: str = ""
) -> Tournament:
    """A later file corrects an earlier one, so even a small one waits its turn behind any that is unread."""
    items = _read(file, encoding) if _unpacked_size(file) <= READ_AT_ONCE else None
    with transaction.atomic():
        lock_class(classroom)
        if (before := _unread(classroom.pk).count()) >= MOST_WAITING:
            raise Refused(_("Your earlier files are still being read. Try again in a minute."))
        tournament = classroom.tournaments.create(coach=coach, name=name[:200], encoded="[]")
        if items is None or len(items) > PUBLISHED_AT_ONCE or before:
            file.seek(0)
            WaitingTournament.objects.create(
                tournament=tournament, data=file.read(), encoding=encoding, for_ladder=for_ladder
            )
            enqueue("tournament", classroom.pk, coach.pk)
        else:
            take_games(tournament, items, for_ladder=for_ladder)
            publish(classroom, tournament.games.all())
    return tournament


def read_waiting_tournament(classroom_id: int) -> MoreToDo | None:
    """The job, which takes the class's oldest waiting file. If it is cut off, it publishes again."""
    if (waiting := _unread(classroom_id).select_related("tournament__classroom").first()) is None:
        return None
    row, tournament = WaitingTournament.objects.filter(pk=waiting.pk), waiting.tournament
    try:
        if waiting.data:
            items = _read(BytesIO(waiting.data), waiting.encoding)
            with transaction.atomic():
                if row.update(data=b""):
                    take_games(tournament, items, for_ladder=waiting.for_ladder)
        _publish_in_parts(tournament)
        row.delete()
    except Refused as error:
        row.update(data=b"", fault=str(error))
    return MoreToDo()


def files_open_to(coach: User) -> QuerySet[Tournament]:
    return Tournament.objects.filter(classroom__coaches=coach)


def waiting_of(tournament: Tournament) -> WaitingTournament | None:
    return WaitingTournament.objects.filter(tournament=tournament).defer("data").first()


def _publish_in_parts(tournament: Tournament) -> None:
    # A game that leaves its place on the ladder does so before another looks for one.
    games = tournament.games.order_by(F("match").asc(nulls_last=True), "pk")
    ids = list(games.values_list("pk", flat=True))
    for start in range(0, len(ids), PUBLISHED_AT_ONCE):
        part = tournament.classroom.event_games.filter(pk__in=ids[start : start + PUBLISHED_AT_ONCE])
        publish(tournament.classroom, part)


def _unread(classroom_id: int) -> QuerySet[WaitingTournament]:
    return WaitingTournament.objects.filter(tournament__classroom=classroom_id, fault="").order_by("pk")


def _unpacked_size(file: BinaryIO) -> int:
    if (size := file.seek(0, 2)) > MOST_BYTES:
        raise Refused(_("A tournament file can be at most %(limit)d MB.") % {"limit": MOST_BYTES // MB})
    file.seek(0)
    try:
        return check_size(file, size, MOST_BYTES)
    except Unreadable as error:
        raise Refused(str(error)) from error


def _read(file: BinaryIO, encoding: str) -> list[GameRecord | Skipped]:
    file.seek(0)
    try:
        items = list(islice(read_games(file, encoding=encoding), MOST_GAMES + 1))
    except Unreadable as error:
        raise Refused(str(error)) from error
    if len(items) > MOST_GAMES:
        raise Refused(_("A tournament can have at most %(limit)d games.") % {"limit": MOST_GAMES})
    return items
