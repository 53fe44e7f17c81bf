"""Taking in an uploaded file: keep it, find its owner, then store its games in batches."""

import datetime as dt
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import BinaryIO, cast

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.refusal import Refused
from games import aliases
from games.models import Import, LinkedAccount, UploadChunk
from games.owner import OwnerGuess, guess_owner, name_key
from games.pgn import PgnFile
from games.record import GameRecord, Skipped, Unreadable
from games.store import request_reviews, store_batch
from games.syncing import run_sync
from jobs.leases import claimable
from jobs.queue import enqueue
from jobs.worker import Postponed

BATCH = 400
FILE_KEPT_FOR = dt.timedelta(days=30)
OWNER_SAMPLE = 300
"""Games that are enough to name the owner of an archive. A file that they leave open is read to its end."""
CHUNK_BYTES = 1024 * 1024
MOST_CANDIDATES = 500
MOST_UNREAD = 30
"""Files that one player may have waiting to be read."""
TURN_SECONDS = 10.0
"""After this, a long file lets other imports go first."""


def check_room(player_id: int, files: int) -> None:
    unread = Import.objects.filter(
        player_id=player_id, state__in=[Import.State.READING, Import.State.NEEDS_OWNER]
    )
    if unread.count() + files > MOST_UNREAD:
        raise Refused(
            _("At most %(limit)d files can wait to be read. Zip them, or let the others finish.")
            % {"limit": MOST_UNREAD}
        )


@transaction.atomic
def start_import(player_id: int, name: str, chunks: Iterable[bytes], encoding: str = "") -> Import:
    source = Import.objects.create(player_id=player_id, name=name[:200], encoding=encoding)
    for chunk in chunks:
        UploadChunk.objects.create(source=source, data=chunk)
    enqueue("import", source.pk, player_id)
    return source


@transaction.atomic
def choose_owner(source: Import, name: str) -> None:
    if name not in dict(source.candidates):
        raise Refused(_("Choose one of the names in the file."))
    aliases.remember(source.player_id, name)
    waiting = Import.objects.filter(pk=source.pk, state=Import.State.NEEDS_OWNER)
    if waiting.update(owner_name=name, state=Import.State.READING, candidates=[]):
        enqueue("import", source.pk, source.player_id)


def run_import(import_id: int) -> None:
    source = Import.objects.filter(pk=import_id, state=Import.State.READING).first()
    if source is None:
        return
    if account := LinkedAccount.objects.filter(source=source).select_related("source").first():
        run_sync(account)
    else:
        _read_file(source)


def _read_file(source: Import) -> None:
    row = Import.objects.filter(pk=source.pk, state=Import.State.READING)
    try:
        with spooled(source) as file:
            if not source.owner_name:
                guess = _guess(source, file, aliases.names_of(source.player_id))
                if guess.name is None and guess.candidates:
                    row.update(state=Import.State.NEEDS_OWNER, candidates=guess.candidates[:MOST_CANDIDATES])
                    return
                source.owner_name = guess.name or ""
                row.update(owner_name=source.owner_name)
            _store_all(source, file)
        ending = {"state": Import.State.DONE, "progress": 1}
    except Unreadable as error:
        ending = {"state": Import.State.REFUSED, "error": str(error)}
    with transaction.atomic():
        row.update(**ending)
        release_file(source)
        request_reviews(source.player_id)


def release_file(source: Import) -> None:
    """A file whose encoding was assumed or named is kept for a while, so that it can be read again."""
    if Import.objects.filter(~Q(encoding="") | Q(encoding_assumed=True), pk=source.pk).exists():
        enqueue("forget_file", source.pk, source.player_id)
    else:
        UploadChunk.objects.filter(source_id=source.pk).delete()


def forget_file(import_id: int) -> None:
    """The job."""
    if source := Import.objects.filter(pk=import_id).first():
        if (wait := source.created + FILE_KEPT_FOR - timezone.now()) > dt.timedelta():
            raise Postponed(wait.total_seconds())
        if source.state in (Import.State.READING, Import.State.NEEDS_OWNER):
            raise Postponed(FILE_KEPT_FOR.total_seconds())
        source.chunks.all().delete()


def games_in(
    source: Import, file: BinaryIO, on_progress: Callable[[float], None] | None = None
) -> Iterator[GameRecord | Skipped]:
    """From the start of the import's file. Notes on the import when an encoding had to be assumed."""
    file.seek(0)
    pgn = PgnFile(file, source.encoding, on_progress)
    for item in pgn:
        if pgn.assumed_western and not source.encoding_assumed:
            source.encoding_assumed = True
            Import.objects.filter(pk=source.pk).update(encoding_assumed=True)
        yield item


def _guess(source: Import, file: BinaryIO, known: list[str]) -> OwnerGuess:
    def pairs(limit: int | None) -> Iterator[tuple[str, str]]:
        try:
            for item in islice(games_in(source, file), limit):
                if record := item.legal_part if isinstance(item, Skipped) else item:
                    yield record.white, record.black
        except Unreadable:
            # Storing meets the same fault and reports it, after the games that come before it.
            return

    guess = guess_owner(pairs(OWNER_SAMPLE), known)
    return guess if guess.name else guess_owner(pairs(None), known)


def _store_all(source: Import, file: BinaryIO) -> None:
    keys = {name_key(name) for name in [source.owner_name, *aliases.names_of(source.player_id)] if name}
    progress = 0.0

    def note(share: float) -> None:
        nonlocal progress
        progress = share

    began, deadline = time.monotonic(), 0.0
    for batch in in_batches(islice(games_in(source, file, note), source.read, None)):
        # Each turn first reads up to where the last one stopped, so a turn must outlast that.
        deadline = deadline or began + TURN_SECONDS + 2 * (time.monotonic() - began)
        with transaction.atomic():
            # No row matches if the import was deleted, or another worker took over and moved on.
            if not Import.objects.filter(pk=source.pk, read=source.read).update(progress=progress):
                raise Postponed(0)
            store_batch(source, batch, keys)
        source.read += len(batch)
        if len(batch) == BATCH and time.monotonic() > deadline and claimable("imports").exists():
            request_reviews(source.player_id)
            raise Postponed(0, turn=1 + source.read)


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


@contextmanager
def spooled(source: Import) -> Iterator[BinaryIO]:
    with tempfile.TemporaryFile() as file:
        for chunk_id in list(source.chunks.order_by("pk").values_list("pk", flat=True)):
            for data in source.chunks.filter(pk=chunk_id).values_list("data", flat=True):
                file.write(data)
        yield cast(BinaryIO, file)
