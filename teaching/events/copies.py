"""Keeping each student's own copy of an event game in step with the record."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

import msgspec
from django.utils.translation import gettext as _

from accounts.deleting import lock_for_deletion
from accounts.refusal import Refused
from games.duplicates import merged
from games.editing import change_game
from games.models import Game, Import
from games.owner import name_key
from games.record import Ending, GameRecord, Skipped
from games.store import forget_tallies, lock_games_of, request_reviews, store_batch, store_games
from schemas.stored import from_json
from teaching.models import EventGame, Seat

DIGEST_LENGTH = 20


def update_copies(games: Sequence[EventGame], members: Collection[int]) -> None:
    """A seat whose game has not changed is left alone, so a copy that its student deleted stays deleted."""
    stale = [seat for game in games for seat in game.seats if seat.given != _digests(seat)]
    players = {pk for seat in stale for pk in (_owner(seat), seat.source and seat.source.player_id) if pk}
    # In order of player, so that two uploads at once take their locks in the same order.
    for player in sorted(players):
        lock_games_of(player)
    to_give = defaultdict(list)
    for seat in stale:
        if not _correct_copy(seat, members):
            _take_back(seat, members)
            if (owner := _owner(seat)) and owner in members:
                to_give[owner, seat.name_key, seat.pk if seat.game.fault else 0].append(seat)
    for (student, _key, _faulty), seats in to_give.items():
        _give(student, seats)
    Seat.objects.bulk_update(stale, ["source", "copy", "given"], batch_size=200)
    for player in sorted(players):
        request_reviews(player)


def keep_the_result(copy: Game, record: GameRecord, as_white: bool) -> None:
    """Refuse a student's change to the result or the colours of a game that their class has recorded."""
    if (record.result, as_white) == (copy.record.result, copy.as_white):
        return
    seats = copy.seats.filter(game__classroom__memberships__student=copy.player_id)
    if any((record.result, as_white) != (seat.game.result, seat.white) for seat in seats):
        raise Refused(_("This game is from your class's event. Ask your coach to correct its result."))


def shown_record(game: EventGame) -> GameRecord:
    """The file's game, with the coach's corrections."""
    white, black = game.seats
    record = replace(game.record, white=white.name, black=black.name)
    if game.result != record.result:
        record = replace(
            record, result=game.result, ending=Ending.DRAW if game.result == "1/2-1/2" else Ending.UNKNOWN
        )
    return record


def _owner(seat: Seat) -> int | None:
    white, black = seat.game.seats
    return None if seat.game.removed or white.student_id == black.student_id else seat.student_id


def _digests(seat: Seat) -> str:
    """Digests of the moves, and of all that the student should have. Empty if they should have nothing."""
    if not (owner := _owner(seat)):
        return ""
    record = shown_record(seat.game)
    whole = [owner, record.white, record.black, record.result, record.date, record.round, record.event]
    parts = ([record.moves, bool(seat.game.fault)], whole)
    return "".join(hashlib.sha256(msgspec.json.encode(part)).hexdigest()[:DIGEST_LENGTH] for part in parts)


def _correct_copy(seat: Seat, members: Collection[int]) -> bool:
    """Change the copy in place, so that it keeps its address and notes. False if there is none."""
    if seat.copy is None and seat.source and not seat.source.seats.exclude(pk=seat.pk).exists():
        # The student may have repaired a game that came with an illegal move.
        seat.copy = seat.source.games.first()
    copy, record = seat.copy, shown_record(seat.game)
    if copy is None or copy.player_id != _owner(seat) or copy.player_id not in members:
        return False
    own = copy.record
    if seat.given[:DIGEST_LENGTH] == _digests(seat)[:DIGEST_LENGTH] or seat.game.fault:
        # The files' moves are as they were, so any that the student has put right stay.
        record = replace(record, moves=own.moves, clocks=own.clocks, evals=own.evals)
    with suppress(Refused):
        change_game(copy, merged(record, own), seat.white)
        seat.given = _digests(seat)
        return True
    return False


def _take_back(seat: Seat, members: Collection[int]) -> None:
    """Take a copy out of its student's games. It stays if they also brought it in, or if they have left."""
    source, copy = seat.source, seat.copy
    seat.source, seat.copy, seat.given = None, None, ""
    Seat.objects.filter(pk=seat.pk).update(source=None, copy=None)
    if source is None or source.player_id not in members:
        return
    if copy and not copy.seats.filter(source=source).exists():
        copy.sources.remove(source)
        unheld = Game.objects.filter(pk=copy.pk, sources=None)
        lock_for_deletion(Game.objects.filter(pk__in=unheld))
        unheld.delete()
        forget_tallies(source.player_id)
    Import.objects.filter(pk=source.pk, games=None, seats=None).delete()


def _give(student: int, seats: Sequence[Seat]) -> None:
    game = seats[0].game
    name = game.files.values_list("name", flat=True).first() or game.record.event or _("A class's event")
    source = Import.objects.create(
        player_id=student,
        name=name[:200],
        state=Import.State.DONE,
        owner_name=name_key(seats[0].name),
        progress=1,
    )
    if game.fault:
        fault = replace(from_json(game.fault, Skipped), legal_part=shown_record(game))
        store_batch(source, [fault], {source.owner_name})
        seats[0].source, seats[0].given = source, _digests(seats[0])
        return
    copies = store_games(source, [(shown_record(seat.game), seat.white) for seat in seats])
    for seat, copy in zip(seats, copies, strict=True):
        # With no room in the account, the game is tried again at the next change.
        if copy:
            seat.source, seat.copy_id, seat.given = source, copy, _digests(seat)
