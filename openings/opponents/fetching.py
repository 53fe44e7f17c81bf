"""An opponent's games, from a site or a file, held for a day."""

import datetime as dt
import hashlib
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from io import BytesIO
from itertools import islice
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.refusal import Refused
from games.pgn import read_games
from games.record import GameRecord, Site
from games.site_access import sole_client
from games.sites import NAMES, SiteError
from games.sites.client import username
from games.store import lock_games_of
from jobs import owed
from jobs.queue import enqueue
from jobs.worker import Postponed
from openings.models import OpponentGames
from schemas.stored import from_json, to_json

MOST_GAMES = 3000
"""The most games of a file that are read, since the player waits for them."""
FETCHED_GAMES = 300
MOST_READ = 2 * FETCHED_GAMES
"""How many of the newest games are looked through. Variants are passed over, and imports wait meanwhile."""
HELD_FOR = dt.timedelta(days=1)
ERROR_STANDS = dt.timedelta(minutes=1)
"""Long enough for whoever asked to be told, and not to ask the site again and again."""
MOST_HELD = 30
"""The most opponents that one person can look up in a day."""


@transaction.atomic
def request_games(asker_id: int, site: str, name: str, contact: str = "") -> OpponentGames:
    """Asking again within the day gives what was fetched, or tries anew if that failed a while ago."""
    try:
        name = username(name, NAMES[Site(site)])
    except SiteError as error:
        raise Refused(str(error)) from error
    lock_games_of(asker_id)
    earlier = OpponentGames.objects.filter(asked_by_id=asker_id, site=site, name__iexact=name)
    earlier.exclude(error="").filter(created__lt=timezone.now() - ERROR_STANDS).delete()
    held = earlier.first() or _held(asker_id, name=name, site=site, contact=contact)
    if not held.encoded and not held.error:
        enqueue("opponent_games", held.pk, asker_id)
    return held


@transaction.atomic
def hold_file(asker_id: int, data: bytes) -> OpponentGames:
    """The same file again within the day gives what was read from it."""
    key = UUID(bytes=hashlib.sha256(b"%d %b" % (asker_id, data)).digest()[:16])
    lock_games_of(asker_id)
    held = OpponentGames.objects.filter(key=key).defer("data").first() or _held(asker_id, key=key, data=data)
    if not held.encoded and not held.error:
        enqueue("opponent_games", held.pk, asker_id)
    return held


def read_file(data: bytes) -> tuple[list[GameRecord], bool]:
    """A file's games, and whether it holds more than are read. Raises ValueError, with a sentence."""
    items = list(islice(read_games(BytesIO(data)), MOST_GAMES + 1))
    records = [item for item in items[:MOST_GAMES] if isinstance(item, GameRecord)]
    if not records:
        raise ValueError(_("No game in that PGN could be read."))
    return records, len(items) > MOST_GAMES


def held_games(asker_id: int | None, key: str) -> OpponentGames | None:
    try:
        return OpponentGames.objects.filter(asked_by__pk=asker_id or 0, key=UUID(key)).defer("data").first()
    except ValueError:
        return None


def held_up(held: OpponentGames) -> str:
    """Why the fetching waits, if there is a reason."""
    return job.error if (job := owed.job_for("opponent_games", held.pk)) else ""


def records_of(held: OpponentGames) -> list[GameRecord]:
    return from_json(held.encoded, list[GameRecord])


def fetch_opponent(pk: int) -> None:
    """The job."""
    row = OpponentGames.objects.filter(pk=pk, encoded="", error="")
    if (held := row.first()) is None:
        return
    if not held.site:
        try:
            found, cut_short = read_file(bytes(held.data))
            row.update(data=b"", encoded=_encoded(found), cut_short=cut_short)
        except ValueError as error:
            row.update(data=b"", error=str(error))
        return
    records: list[GameRecord] = []
    read = 0
    try:
        with sole_client(held.site, -pk, held.contact) as client:
            name = client.check_account(held.name).name
            with closing(client.fetch(name, {})) as batches:
                for batch in batches:
                    records += [item for item in batch.items if isinstance(item, GameRecord)]
                    read += len(batch.items)
                    if len(records) >= FETCHED_GAMES or read >= MOST_READ:
                        break
    except SiteError as error:
        row.update(error=str(error))
        return
    if read and not records:
        said = _("None of the newest %(games)d games of %(name)s is standard chess that can be read here.")
        row.update(error=said % {"games": read, "name": name})
    else:
        row.update(name=name, encoded=_encoded(records[:FETCHED_GAMES]))


def forget_opponent(pk: int) -> None:
    """The job."""
    if held := OpponentGames.objects.filter(pk=pk).only("created").first():
        if (wait := held.created + HELD_FOR - timezone.now()) > dt.timedelta():
            raise Postponed(wait.total_seconds())
        held.delete()


def _held(asker_id: int, **fields: object) -> OpponentGames:
    if OpponentGames.objects.filter(asked_by_id=asker_id).count() >= MOST_HELD:
        raise Refused(
            _("You have looked up %(most)d opponents in a day, which is the limit.") % {"most": MOST_HELD}
        )
    held = OpponentGames.objects.create(asked_by_id=asker_id, **fields)
    enqueue("forget_opponent", held.pk, asker_id)
    return held


def _encoded(records: Sequence[GameRecord]) -> str:
    return to_json([replace(one, clocks=(), evals=()) for one in records], list[GameRecord])
