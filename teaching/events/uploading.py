"""Taking a tournament's PGN into a class's event games."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import BinaryIO

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.classes import lock_class
from accounts.models import Classroom, User
from accounts.refusal import Refused
from games.duplicates import merged
from games.identity import same_name
from games.owner import name_key
from games.pgn import read_games
from games.pgn.size_check import check_size
from games.record import GameRecord, Skipped, Unreadable
from schemas.stored import to_json
from teaching.events.identity import contradicts, earlier_copies, event_key, has_swapped_colours
from teaching.events.publishing import publish, with_seats
from teaching.models import EventGame, Seat, Tournament

MOST_BYTES = 10 * 2**20
MOST_GAMES = 2000
MOST_IN_A_CLASS = 20_000
LATEST_OF_AN_EVENT = 500
"""How many of an event's games are searched for one whose date a file corrects."""


def upload(
    coach: User, classroom: Classroom, name: str, file: BinaryIO, *, for_ladder: bool, encoding: str = ""
) -> Tournament:
    """A game that the class has already is corrected by whatever the file now says differently."""
    items = _read(file, encoding)
    skipped = [item.as_facts() for item in items if isinstance(item, Skipped)]
    # A game with an illegal move has a result all the same, and its players can repair it.
    faults = {item.legal_part: to_json(item) for item in skipped if item.legal_part}
    records = [item for item in items if isinstance(item, GameRecord)] + list(faults)
    records = list({replace(record, index=0): record for record in records[::-1]}.values())[::-1]
    with transaction.atomic():
        lock_class(classroom)
        known = list(with_seats(_candidates(classroom, records)).reverse())
        copies = earlier_copies(records, [game.record for game in known])
        replaced = []
        for at, old in sorted(copies.items()):
            before = known[old].record
            _correct(known[old], records[at], faults.get(records[at], ""), for_ladder=for_ladder)
            if contradicts(known[old].record, before):
                replaced.append(_in_a_line(before))
        new = [record for at, record in enumerate(records) if at not in copies]
        games = [known[old] for old in copies.values()] + _add(classroom, new, faults, for_ladder=for_ladder)
        tournament = classroom.tournaments.create(
            coach=coach,
            name=name[:200],
            encoded=to_json(skipped, list[Skipped]),
            replaced="\n".join(replaced),
        )
        tournament.games.set(games)
        publish(classroom, tournament.games.all())
    return tournament


def files_open_to(coach: User) -> QuerySet[Tournament]:
    return Tournament.objects.filter(classroom__coaches=coach)


def _read(file: BinaryIO, encoding: str) -> list[GameRecord | Skipped]:
    if (size := file.seek(0, 2)) > MOST_BYTES:
        raise Refused(_("A tournament file can be at most %(limit)d MB.") % {"limit": MOST_BYTES // 2**20})
    file.seek(0)
    try:
        check_size(file, size, MOST_BYTES)
        file.seek(0)
        items = list(islice(read_games(file, encoding=encoding), MOST_GAMES + 1))
    except Unreadable as error:
        raise Refused(str(error)) from error
    if len(items) > MOST_GAMES:
        raise Refused(_("A tournament can have at most %(limit)d games.") % {"limit": MOST_GAMES})
    return items


def _candidates(classroom: Classroom, records: Sequence[GameRecord]) -> QuerySet[EventGame]:
    """The class's games that could be among these: those of the same days or events, or of no file's day."""
    days, games = {record.date for record in records}, classroom.event_games.all()
    if None in days:
        return games
    of_events = games.filter(event__in={event_key(record) for record in records} - {""})
    latest = of_events.order_by("-pk").values("pk")[:LATEST_OF_AN_EVENT]
    return games.filter(Q(day__in=days) | Q(dated=False) | Q(redated=True) | Q(pk__in=latest))


def _in_a_line(record: GameRecord) -> str:
    facts = f"{record.white} {record.result} {record.black}", record.date, record.event, record.round
    return " · ".join(str(fact) for fact in facts if fact)


def _add(
    classroom: Classroom, records: Sequence[GameRecord], faults: dict[GameRecord, str], *, for_ladder: bool
) -> list[EventGame]:
    if classroom.event_games.count() + len(records) > MOST_IN_A_CLASS:
        text = _("A class holds at most %(limit)d tournament games. Start a new class.")
        raise Refused(text % {"limit": MOST_IN_A_CLASS})
    # An event's undated rounds share a day, so that they are rated in round order whenever they come.
    begun = dict(classroom.event_games.filter(dated=False).exclude(event="").values_list("event", "day"))
    games = EventGame.objects.bulk_create(
        EventGame(
            classroom=classroom,
            encoded=to_json(record),
            fault=faults.get(record, ""),
            event=event_key(record),
            day=_day(record, begun.get(event_key(record)) if record.round else None),
            dated=_day(record, None) == record.date,
            result=record.result,
            for_ladder=for_ladder,
        )
        for record in records
    )
    Seat.objects.bulk_create(
        Seat(game=game, white=white, name_key=name_key(record.white if white else record.black))
        for game, record in zip(games, records, strict=True)
        for white in (True, False)
    )
    return games


def _correct(game: EventGame, new: GameRecord, fault: str, *, for_ladder: bool) -> None:
    """A copy with no moves or no result takes none away, and the same file again undoes nothing."""
    old = game.record
    if new.result == "*":
        new = replace(new, result=old.result, ending=old.ending)
    if old.moves and not game.fault and (fault or not new.moves):
        new, fault = replace(new, moves=old.moves, clocks=old.clocks, evals=old.evals), ""
    names = _correct_names(game, new)
    # What only the earlier copy stated, such as the round, is kept.
    earlier = (
        replace(old, moves=new.moves, result=new.result, ending=new.ending)
        if (old.moves, old.result) != (new.moves, new.result)
        else old
    )
    if old.moves != new.moves:
        earlier = replace(earlier, clocks=(), evals=(), eco="", opening="", uncounted=None)
    game.record = replace(
        merged(new, earlier), white=names[0], black=names[1], index=min(old.index, new.index)
    )
    if new.result != old.result:
        game.result = new.result
    if game.record.date != old.date or not (game.dated or game.redated):
        game.day = _day(game.record, game.day)
        game.dated = game.day == game.record.date
    game.encoded, game.fault, game.event = to_json(game.record), fault, event_key(game.record)
    game.for_ladder |= for_ladder and not game.kept_off
    game.save()


def _correct_names(game: EventGame, new: GameRecord) -> list[str]:
    """White's and Black's names from now on. A seat that has another player's name is placed anew."""
    old = game.record
    before = [(seat.name_in_file, seat.student_id, seat.settled, seat.moved) for seat in game.seats]
    names = []
    for seat, name, was in zip(
        game.seats, (new.white, new.black), before[:: -1 if has_swapped_colours(new, old) else 1], strict=True
    ):
        old_name, *placing = was if same_name(name, was[0]) else ("", None, False, False)
        names.append(max(old_name, name, key=lambda spelling: len(name_key(spelling))))
        after = name_key(names[-1]), *placing
        if after != (seat.name_key, seat.student_id, seat.settled, seat.moved):
            Seat.objects.filter(pk=seat.pk).update(
                **dict(zip(("name_key", "student", "settled", "moved"), after, strict=True))
            )
    return names


def _day(record: GameRecord, otherwise: dt.date | None) -> dt.date:
    today = timezone.localdate()
    return record.date if record.date and record.date <= today else otherwise or today
