"""Taking in an uploaded file: keep it, find its owner, then store its games in batches."""

import datetime as dt
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, tee
from typing import BinaryIO

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.refusal import Refused
from games import aliases, quota
from games.models import Import, LinkedAccount
from games.owner import OwnerGuess, guess_owner, name_key
from games.pgn import PgnFile
from games.record import GameRecord, Skipped, Unreadable
from games.store import lock_games_of, request_reviews, store_batch
from games.syncing import run_sync
from games.uploads import drop_file, keep_file, open_file
from jobs.leases import claimable
from jobs.queue import cancel, enqueue
from jobs.worker import MoreToDo, Postponed

BATCH = 400
FILE_KEPT_FOR = dt.timedelta(days=30)
OWNER_SAMPLE = 300
"""How many games are read to name a file's owner. If they leave it open, the whole file is read."""
LONGEST_UPLOAD = dt.timedelta(hours=1)
MOST_PAUSED = 16
MOST_CANDIDATES = 500
MOST_UNREAD = 30
"""How many files one player may have waiting to be read."""
TURN_SECONDS = 10.0
"""How long one file is read before other imports go first."""


class _Reading:
    """An import's file, open at some game."""

    def __init__(self, source: Import) -> None:
        self.share, self.taken = 0.0, 0
        self._items = games_in(source, open_file(source), self._note)

    def peek(self, count: int) -> list[GameRecord | Skipped]:
        """The next games, without taking them. A fault is raised once the games before it are taken."""
        self._items, ahead = tee(self._items)
        seen: list[GameRecord | Skipped] = []
        try:
            seen.extend(islice(ahead, count))
        except Unreadable as error:
            self._items = chain(self._items, _raising(error))
        return seen

    def from_game(self, first: int) -> Iterator[GameRecord | Skipped]:
        for item in self._items:
            self.taken += 1
            if self.taken > first:
                yield item

    def _note(self, share: float) -> None:
        self.share = share


_paused: dict[tuple[int, dt.datetime, str], _Reading] = {}
"""Files that this worker has given up its turn on. Another worker has to read up to the same place first."""


def check_room(player_id: int, files: int, size: int = 0) -> None:
    states = [Import.State.RECEIVING, Import.State.READING, Import.State.NEEDS_OWNER]
    if Import.objects.filter(player_id=player_id, state__in=states).count() + files > MOST_UNREAD:
        raise Refused(
            _("At most %(limit)d files can wait to be read. Zip them, or let the others finish.")
            % {"limit": MOST_UNREAD}
        )
    if not quota.room_for_games(player_id):
        raise quota.too_many_games()
    quota.check_storage(player_id, size)


def start_import(player_id: int, name: str, chunks: Iterable[bytes], encoding: str = "") -> Import:
    """Store a file and ask for it to be read. One long transaction would keep others waiting."""
    with transaction.atomic():
        source = Import.objects.create(
            player_id=player_id, name=name[:200], encoding=encoding, state=Import.State.RECEIVING
        )
        enqueue("forget_file", source.pk, player_id)
    try:
        keep_file(source, chunks)
    except BaseException:
        drop_file(source)
        source.delete()
        raise
    with transaction.atomic():
        source.state = Import.State.READING
        source.save(update_fields=["state"])
        cancel("forget_file", source.pk)
        enqueue("import", source.pk, player_id)
    return source


@transaction.atomic
def choose_owner(source: Import, name: str) -> None:
    if name not in dict(source.candidates):
        raise Refused(_("Choose one of the names in the file."))
    aliases.remember(source.player_id, name, source)
    waiting = Import.objects.filter(pk=source.pk, state=Import.State.NEEDS_OWNER)
    if waiting.update(owner_name=name, state=Import.State.READING, candidates=[]):
        enqueue("import", source.pk, source.player_id)


def run_import(import_id: int) -> MoreToDo | None:
    source = Import.objects.filter(pk=import_id, state=Import.State.READING).first()
    if source is None:
        return None
    account = LinkedAccount.objects.filter(source=source).select_related("source").first()
    return run_sync(account) if account else _read_file(source)


def _read_file(source: Import) -> MoreToDo | None:
    row = Import.objects.filter(pk=source.pk, state=Import.State.READING)
    reading = _paused.pop(_pause_key(source), None)
    if reading is None or reading.taken > source.read:
        reading = _Reading(source)
    try:
        if not source.owner_name:
            guess = _guess(source, reading, aliases.names_of(source.player_id))
            if guess.name is None and guess.candidates:
                row.update(state=Import.State.NEEDS_OWNER, candidates=guess.candidates[:MOST_CANDIDATES])
                return None
            source.owner_name = guess.name or ""
            row.update(owner_name=source.owner_name)
        if more := _store_all(source, reading):
            return more
        ending = {"state": Import.State.DONE, "progress": 1}
    except (Unreadable, quota.Full) as error:
        ending = {"state": Import.State.REFUSED, "error": str(error)}
    with transaction.atomic():
        row.update(**ending)
        release_file(source)
        request_reviews(source.player_id)
    return None


def release_file(source: Import) -> None:
    """Let go of an import's file. One of several pieces is deleted by a job, a piece at a time."""
    if _may_be_read_again(source) or source.chunks.count() > 1:
        enqueue("forget_file", source.pk, source.player_id)
    else:
        drop_file(source)


def forget_file(import_id: int) -> None:
    """The job that deletes an import's file, also after a web server died in the middle of its upload."""
    if (source := Import.objects.filter(pk=import_id).first()) is None:
        return
    receiving = source.state == Import.State.RECEIVING
    kept_for = (
        LONGEST_UPLOAD if receiving else FILE_KEPT_FOR if _may_be_read_again(source) else dt.timedelta()
    )
    if (wait := source.created + kept_for - timezone.now()) > dt.timedelta():
        raise Postponed(wait.total_seconds())
    if source.state in (Import.State.READING, Import.State.NEEDS_OWNER):
        raise Postponed(FILE_KEPT_FOR.total_seconds())
    drop_file(source)
    if receiving:
        cut_short = _("The upload was cut short. Send the file again.")
        Import.objects.filter(pk=source.pk).update(state=Import.State.REFUSED, error=cut_short)


def _may_be_read_again(source: Import) -> bool:
    """Whether the file is still kept, as it is for a while if its encoding was assumed or named."""
    return Import.objects.filter(~Q(encoding="") | Q(encoding_assumed=True), pk=source.pk).exists()


def games_in(
    source: Import, file: BinaryIO, on_progress: Callable[[float], None] | None = None
) -> Iterator[GameRecord | Skipped]:
    """The games of an import's file, from its start. Notes on the import if an encoding was assumed."""
    file.seek(0)
    pgn = PgnFile(file, source.encoding, on_progress)
    for item in pgn:
        if pgn.assumed_western and not source.encoding_assumed:
            source.encoding_assumed = True
            Import.objects.filter(pk=source.pk).update(encoding_assumed=True)
        yield item


def _guess(source: Import, reading: _Reading, known: list[str]) -> OwnerGuess:
    def pairs(items: Iterable[GameRecord | Skipped]) -> Iterator[tuple[str, str]]:
        # Storing meets the same fault and reports it, after the games that come before it.
        with suppress(Unreadable):
            for item in items:
                if record := item.legal_part if isinstance(item, Skipped) else item:
                    yield record.white, record.black

    sample = reading.peek(OWNER_SAMPLE)
    guess = guess_owner(pairs(sample), known)
    if guess.name or len(sample) < OWNER_SAMPLE:
        return guess
    return guess_owner(pairs(games_in(source, open_file(source))), known)


def _store_all(source: Import, reading: _Reading) -> MoreToDo | None:
    keys = {name_key(name) for name in [source.owner_name, *aliases.names_of(source.player_id)] if name}
    quota.check_storage(source.player_id)
    deadline = time.monotonic() + TURN_SECONDS
    for batch in in_batches(reading.from_game(source.read)):
        with transaction.atomic():
            lock_games_of(source.player_id)
            # No row matches if the import was deleted, or another worker took over and moved on.
            row = Import.objects.filter(pk=source.pk, read=source.read, state=Import.State.READING)
            if not row.update(progress=reading.share):
                return MoreToDo()
            all_fitted = store_batch(source, batch, keys)
        if not all_fitted:
            raise quota.too_many_games()
        source.read += len(batch)
        if len(batch) == BATCH and time.monotonic() > deadline:
            if len(_paused) >= MOST_PAUSED:
                del _paused[next(iter(_paused))]
            _paused[_pause_key(source)] = reading
            if claimable("imports").exists():
                request_reviews(source.player_id)
            return MoreToDo(turn=1 + source.read)
    return None


def _pause_key(source: Import) -> tuple[int, dt.datetime, str]:
    return source.pk, source.created, source.encoding


def _raising(error: Exception) -> Iterator[GameRecord | Skipped]:
    yield from ()
    raise error


def in_batches(items: Iterator[GameRecord | Skipped]) -> Iterator[list[GameRecord | Skipped]]:
    """Lists of BATCH items. Those read before a fault in the file are handed over before it is raised."""
    batch: list[GameRecord | Skipped] = []
    try:
        for item in items:
            batch.append(item)
            if len(batch) == BATCH:
                yield batch
                batch = []
    except Unreadable:
        yield batch
        raise
    yield batch
