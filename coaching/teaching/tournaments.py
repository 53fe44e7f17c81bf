"""Sharing one PGN out among a class, and putting its results on the ladder."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import BinaryIO

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Classroom, User
from accounts.refusal import Refused
from coaching.models import Tournament
from coaching.teaching.group import Group
from games import aliases
from games.identity import fingerprint, likeness, same_game, same_name
from games.models import Alias, Game, Import
from games.owner import is_anonymous, name_key
from games.pgn import read_games
from games.record import GameRecord, Skipped, Unreadable
from games.store import request_reviews, store_batch
from ratings import recording
from ratings.careers import Played
from ratings.ladder import Ladder
from ratings.trueskill import Result

MOST_BYTES = 10 * 2**20
MOST_GAMES = 2000
RESULTS = {"1-0": Result.FIRST, "1/2-1/2": Result.DRAW, "0-1": Result.SECOND}


@dataclass(frozen=True)
class Entrant:
    name: str
    games: int
    student: User | None


@transaction.atomic
def upload(
    coach: User, classroom: Classroom, name: str, file: BinaryIO, *, for_ladder: bool, encoding: str = ""
) -> Tournament:
    if file.seek(0, 2) > MOST_BYTES:
        raise Refused(_("A tournament file can be at most %(limit)d MB.") % {"limit": MOST_BYTES // 2**20})
    file.seek(0)
    try:
        items = list(islice(read_games(file, encoding=encoding), MOST_GAMES + 1))
    except Unreadable as error:
        raise Refused(str(error)) from error
    if len(items) > MOST_GAMES:
        raise Refused(_("A tournament can have at most %(limit)d games.") % {"limit": MOST_GAMES})
    records = [item for item in items if isinstance(item, GameRecord)]
    contents = [records, [item.as_facts() for item in items if isinstance(item, Skipped)]]
    encoded = msgspec.json.encode(contents).decode()
    tournament = Tournament.objects.create(
        coach=coach, classroom=classroom, name=name[:200], for_ladder=for_ladder, encoded=encoded
    )
    _share_out(tournament, _recognised(tournament))
    return tournament


@transaction.atomic
def identify(tournament: Tournament, name: str, student: User) -> None:
    """The coach says whose a name is. It is remembered as the student's, for the next file."""
    if all(one.name != name or one.student for one in entrants_of(tournament)):
        raise Refused(_("%(name)s is not a name that is waiting for a student.") % {"name": name})
    aliases.remember(student.pk, name)
    _share_out(tournament, {name_key(name): student.pk})


def uploaded_by(coach: User) -> QuerySet[Tournament]:
    return coach.tournaments.filter(classroom__coaches=coach)


def entrants_of(tournament: Tournament) -> list[Entrant]:
    students = Group(tournament.coach, tournament.classroom).students.in_bulk()
    known = tournament.students
    names = [name for _item, record in _games(tournament) for name in (record.white, record.black)]
    games, spelling = Counter(map(name_key, names)), {name_key(name): name for name in names}
    return [
        Entrant(spelling[key], games[key], students.get(known.get(key, 0)))
        for key in sorted(games, key=spelling.__getitem__)
        if not is_anonymous(key)
    ]


def _games(tournament: Tournament) -> Iterator[tuple[GameRecord | Skipped, GameRecord]]:
    """A game with an illegal move goes to its players too, who can repair it."""
    records, skipped = tournament.contents
    yield from zip(records, records, strict=True)
    yield from ((item, item.legal_part) for item in skipped if item.legal_part)


def _recognised(tournament: Tournament) -> dict[str, int]:
    """A name goes to a student only if it fits no other, and an initial only if it can mean no other."""
    students = Group(tournament.coach, tournament.classroom).students
    known = [(one.pk, name) for one in students for name in {one.name, one.username}]
    known += Alias.objects.filter(player__in=students).values_list("player", "name")
    by_key, by_word = defaultdict(set), defaultdict(set)
    for pk, name in known:
        by_key[name_key(name)].add(pk)
        for word in name_key(name).split():
            by_word[word].add((pk, name))
    keys = [name_key(one.name) for one in entrants_of(tournament)]
    exact = {key: min(by_key[key]) for key in keys if len(by_key[key]) == 1}
    alike = {
        key: {pk for word in key.split() for pk, name in by_word[word] if same_name(name, key)}
        for key in keys
        if not by_key[key]
    }
    claims = Counter([*exact.values(), *(pk for pks in alike.values() for pk in pks)])
    return exact | {key: min(pks) for key, pks in alike.items() if len(pks) == 1 and claims[min(pks)] == 1}


def _share_out(tournament: Tournament, students: Mapping[str, int]) -> None:
    shares = defaultdict(list)
    for item, record in _games(tournament):
        for key in {name_key(record.white), name_key(record.black)} & students.keys():
            shares[key].append(item)
    # In order of player, so that two uploads at once take their locks in the same order.
    for key in sorted(shares, key=students.__getitem__):
        source = Import.objects.create(
            player_id=students[key], name=tournament.name, state=Import.State.DONE, owner_name=key, progress=1
        )
        store_batch(source, shares[key], {key})
        Import.objects.filter(pk=source.pk, added=0, skipped=0).delete()
        request_reviews(students[key])
    for key, student_id in students.items():
        tournament.players.update_or_create(name_key=key, defaults={"student_id": student_id})
    if tournament.for_ladder:
        _put_on_ladder(tournament, students)


def _put_on_ladder(tournament: Tournament, newly_known: Mapping[str, int]) -> None:
    ladder, today, known = Ladder(tournament.classroom), timezone.localdate(), tournament.students
    for record in tournament.contents[0]:
        keys = name_key(record.white), name_key(record.black)
        white, black = (known.get(key, 0) for key in keys)
        on_ladder = white != black and {white, black} <= ladder.names.keys()
        if on_ladder and record.result in RESULTS and newly_known.keys() & keys:
            played = Played(min(record.date or today, today), [white], [black], RESULTS[record.result])
            recording.record(ladder, played, _first_copy(white, record))


def _first_copy(player_id: int, record: GameRecord) -> str:
    """The fingerprint under which the game is stored, which a corrected file's copy would not have."""
    alike = Game.objects.filter(player_id=player_id, likeness=likeness(record))
    return next((game.fingerprint for game in alike if same_game(game.record, record)), fingerprint(record))
