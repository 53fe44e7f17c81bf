"""A tournament's games in the students' accounts and on the ladder: giving, correcting and taking back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import msgspec
from django.db.models import F
from django.utils import timezone

from games.identity import fingerprint, likeness, same_game
from games.models import Game, Import
from games.owner import name_key
from games.record import GameRecord
from games.store import lock_games_of, replace_record, request_reviews, store_batch
from ratings import recording
from ratings.careers import Played
from ratings.ladder import Ladder
from ratings.trueskill import Result
from teaching.models import Tournament
from teaching.tournament_names import games_of

RESULTS = {"1-0": Result.FIRST, "1/2-1/2": Result.DRAW, "0-1": Result.SECOND}
EARLIER_FILES = 20


def share_out(tournament: Tournament, students: Mapping[str, int]) -> None:
    shares = defaultdict(list)
    for item, record in games_of(tournament):
        for key in {name_key(record.white), name_key(record.black)} & students.keys():
            shares[key].append(item)
    # In order of player, so that two uploads at once take their locks in the same order.
    for key in sorted(shares, key=students.__getitem__):
        lock_games_of(students[key])
        _correct_results(tournament, key, students[key])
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


def correct_earlier_files(tournament: Tournament) -> None:
    """So that a name which is placed in one of them later does not bring an old result back."""
    by_moves = defaultdict(list)
    for record in tournament.contents[0]:
        by_moves[record.moves].append(record)
    for earlier in tournament.classroom.tournaments.filter(pk__lt=tournament.pk)[:EARLIER_FILES]:
        records, skipped = earlier.contents
        corrected = [_correction_of(old, by_moves[old.moves]) or old for old in records]
        if corrected != records:
            earlier.encoded = msgspec.json.encode([corrected, [one.as_facts() for one in skipped]]).decode()
            earlier.save(update_fields=["encoded"])


def take_games_back(tournament: Tournament, key: str, student_id: int) -> None:
    """A game that the student also brought in themselves stays."""
    lock_games_of(student_id)
    records, known = _records_of(tournament, key), tournament.students
    for record in records:
        copies = [_first_copy(known[name], record) for name in _keys(record) if name in known]
        tournament.classroom.matches.filter(
            fingerprint__in=copies, players__entrant__user=student_id
        ).delete()
    for game in _given(tournament, key, student_id, records):
        if any(same_game(game.record, record) for record in records):
            game.delete()
    imports = Import.objects.filter(player_id=student_id, name__in=_file_names(tournament), owner_name=key)
    imports.filter(games=None).delete()
    request_reviews(student_id)


def _correct_results(tournament: Tournament, key: str, student_id: int) -> None:
    records = _records_of(tournament, key)
    others = [replace(record, result=result) for record in records for result in (*RESULTS, "*")]
    for game in _given(tournament, key, student_id, others):
        if new := _correction_of(game.record, records):
            old_matches = tournament.classroom.matches.filter(fingerprint=game.fingerprint)
            kept = replace_record(game, new)
            Game.objects.filter(pk=kept.pk).update(revision=F("revision") + 1)
            if new.result in RESULTS and not tournament.classroom.matches.filter(
                fingerprint=kept.fingerprint
            ):
                old_matches.update(result=RESULTS[new.result], fingerprint=kept.fingerprint)
            else:
                old_matches.delete()


def _correction_of(old: GameRecord, records: Iterable[GameRecord]) -> GameRecord | None:
    """The same game with another result. An unfinished copy corrects nothing."""
    alike = [new for new in records if same_game(replace(old, result=new.result), new)]
    finished = [new for new in alike if new.result != "*"]
    return None if any(new.result == old.result for new in alike) else next(iter(finished), None)


def _given(tournament: Tournament, key: str, student_id: int, like: Sequence[GameRecord]) -> Iterator[Game]:
    """The student's games that are like these, and that came only from this class's files under that name."""
    names = _file_names(tournament)
    games = Game.objects.filter(player_id=student_id, likeness__in={likeness(record) for record in like})
    for game in games.prefetch_related("sources"):
        if all(source.name in names and source.owner_name == key for source in game.sources.all()):
            yield game


def _file_names(tournament: Tournament) -> set[str]:
    return set(tournament.classroom.tournaments.values_list("name", flat=True))


def _records_of(tournament: Tournament, key: str) -> list[GameRecord]:
    return [record for record in tournament.contents[0] if key in _keys(record)]


def _keys(record: GameRecord) -> tuple[str, str]:
    return name_key(record.white), name_key(record.black)


def _put_on_ladder(tournament: Tournament, newly_known: Mapping[str, int]) -> None:
    ladder, today, known = Ladder(tournament.classroom), timezone.localdate(), tournament.students
    for record in tournament.contents[0]:
        keys = _keys(record)
        white, black = (known.get(key, 0) for key in keys)
        on_ladder = white != black and {white, black} <= ladder.names.keys()
        if on_ladder and record.result in RESULTS and newly_known.keys() & keys:
            played = Played(min(record.date or today, today), [white], [black], RESULTS[record.result])
            recording.record(ladder, played, _first_copy(white, record))


def _first_copy(player_id: int, record: GameRecord) -> str:
    """The fingerprint under which the game is stored, which a corrected file's copy would not have."""
    alike = Game.objects.filter(player_id=player_id, likeness=likeness(record))
    return next((game.fingerprint for game in alike if same_game(game.record, record)), fingerprint(record))
