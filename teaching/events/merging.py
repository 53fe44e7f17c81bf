"""Taking a file's games into a class's event games, as new ones or as corrections."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.classes import lock_class
from accounts.models import Classroom
from accounts.refusal import Refused
from games.duplicates import merged
from games.identity import same_name
from games.owner import name_key
from games.record import GameRecord, Skipped
from schemas.stored import to_json
from teaching.events.identity import contradicts, earlier_copies, event_key, has_swapped_colours, mirrored
from teaching.events.publishing import with_seats
from teaching.models import EventGame, Seat, Tournament

MOST_IN_A_CLASS = 20_000
LATEST_OF_AN_EVENT = 500
"""How many of an event's games are searched for one whose date a file corrects."""
LATEST_FILES = 20
"""How many files a new one may be recognised as, whole."""


@transaction.atomic
def take_games(tournament: Tournament, items: Sequence[GameRecord | Skipped], *, for_ladder: bool) -> None:
    """A game that the class has already is corrected by whatever the file now says differently.

    The caller publishes the file's games afterwards.
    """
    classroom = tournament.classroom
    skipped = [item.as_facts() for item in items if isinstance(item, Skipped)]
    # A game with an illegal move has a result all the same, and its players can repair it.
    faults = {item.legal_part: to_json(item) for item in skipped if item.legal_part}
    records = [item for item in items if isinstance(item, GameRecord)] + list(faults)
    records = list({replace(record, index=0): record for record in records[::-1]}.values())[::-1]
    lock_class(classroom)
    known = list(with_seats(_candidates(classroom, records)).reverse())
    copies = earlier_copies(records, [game.record for game in known], _whole_files(classroom, known))
    replaced = []
    for at, old in sorted(copies.items()):
        before = known[old].record
        _correct(known[old], records[at], faults.get(records[at], ""), for_ladder=for_ladder)
        if contradicts(known[old].record, before):
            replaced.append(_in_a_line(before))
    new = [record for at, record in enumerate(records) if at not in copies]
    games = [known[old] for old in copies.values()] + _add(classroom, new, faults, for_ladder=for_ladder)
    tournament.encoded, tournament.replaced = to_json(skipped, list[Skipped]), "\n".join(replaced)
    tournament.save(update_fields=["encoded", "replaced"])
    tournament.games.set(games)


def add_game(
    classroom: Classroom, record: GameRecord, students: Sequence[int | None], *, for_ladder: bool
) -> EventGame:
    """A game that came in no file. `students` are White's and Black's. The caller publishes it."""
    (game,) = _add(classroom, [record], {}, for_ladder=for_ladder)
    for white, student in zip((True, False), students, strict=True):
        game.seat_rows.filter(white=white).update(student=student, settled=True)
    return game


def _whole_files(classroom: Classroom, known: Sequence[EventGame]) -> Iterator[list[int]]:
    """The places in `known` of each recent file's games, where it has them all."""
    places = {game.pk: place for place, game in enumerate(known)}
    for file in classroom.tournaments.only("classroom")[:LATEST_FILES]:
        games = list(file.games.values_list("pk", flat=True))
        if all(pk in places for pk in games):
            yield [places[pk] for pk in games]


def _candidates(classroom: Classroom, records: Sequence[GameRecord]) -> QuerySet[EventGame]:
    """The class's games that could be among these: those of the same days or events, or of no file's day."""
    days, games = {record.date for record in records}, classroom.event_games.all()
    if None in days:
        return games
    of_events = games.filter(event__in={event_key(record) for record in records})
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
    if has_swapped_colours(new, old):
        old, game.result = replace(old, result=mirrored(old.result)), mirrored(game.result)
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
