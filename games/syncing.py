"""Fetching a linked account's games in turns, each batch stored together with its cursor."""

import time
from contextlib import closing
from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from games import aliases, quota
from games.models import Import, LinkedAccount
from games.owner import name_key
from games.record import UNNUMBERED
from games.site_access import pause_for_others, sole_client
from games.sites import Batch, ClosedAccount, SiteClient, SiteError, SiteUnavailable, UnknownAccount
from games.store import lock_games_of, request_reviews, store_batch
from jobs.worker import MoreToDo, Postponed

TURN_SECONDS = 10.0
"""How long a sync runs before it hands the worker and the site to whoever waits."""
RETRY_SECONDS = (5, 30, 120, 600)
"""The pauses between tries. After the last, a site that is down is left until the next scheduled sync."""


def run_sync(account: LinkedAccount) -> MoreToDo | None:
    try:
        quota.check_storage(account.player_id)
        with sole_client(account.site, account.source_id) as client:
            if account.standing != LinkedAccount.Standing.OPEN:
                _look_up(account, client)
            if more := _fetch(account, client):
                return more
    except UnknownAccount as error:
        _end(account, str(error), standing=LinkedAccount.Standing.UNKNOWN)
    except ClosedAccount as error:
        _end(account, str(error), standing=LinkedAccount.Standing.CLOSED)
    except SiteUnavailable as error:
        if account.failures < len(RETRY_SECONDS):
            _update(account, failures=account.failures + 1)
            raise Postponed(RETRY_SECONDS[account.failures - 1], str(error)) from error
        _end(account, str(error))
    except (SiteError, quota.Full) as error:
        _end(account, str(error))
    else:
        _end(account, "", synced=timezone.now())
    return None


def _look_up(account: LinkedAccount, client: SiteClient) -> None:
    profile = client.check_account(account.name)
    with transaction.atomic():
        lock_games_of(account.player_id)
        if _update(account, name=profile.name, expected=profile.games, standing=LinkedAccount.Standing.OPEN):
            Import.objects.filter(pk=account.source_id).update(name=str(account), owner_name=profile.name)
            aliases.remember(account.player_id, profile.name, account.source)


def _fetch(account: LinkedAccount, client: SiteClient) -> MoreToDo | None:
    deadline = time.monotonic() + TURN_SECONDS
    batches = 0
    try:
        with closing(client.fetch(account.name, account.cursor)) as stream:
            for batch in stream:
                moved = batch.cursor != account.cursor
                if not _store(account, batch, moved=moved):
                    # The next run sees what has become of the account.
                    return MoreToDo()
                batches += bool(batch.items)
                if batches == 1 and batch.items:
                    request_reviews(account.player_id)
                # Only where the cursor moved: a turn that ended inside a long month would start it again.
                if moved and not batch.last and time.monotonic() > deadline:
                    # Whoever has had the fewest games goes next, and every upload before that.
                    turn = 1 + account.source.read
                    if seconds := pause_for_others(account):
                        raise Postponed(seconds, turn=turn)
                    return MoreToDo(turn)
    finally:
        if batches > 1:
            request_reviews(account.player_id)
    return None


@transaction.atomic
def _store(account: LinkedAccount, batch: Batch, *, moved: bool) -> bool:
    """Store the batch and its cursor. False if the account has been unlinked meanwhile."""
    lock_games_of(account.player_id)
    if not _update(account, cursor=batch.cursor, failures=0 if moved else account.failures):
        return False
    source = account.source
    items = [replace(item, index=UNNUMBERED) for item in batch.items]
    if not store_batch(source, items, {name_key(account.name)}, syncing=True):
        # The cursor goes back too, so that nothing is missed once there is room.
        raise quota.too_many_games()
    source.read += len(batch.items)
    share = source.read / account.expected if account.expected else batch.share
    Import.objects.filter(pk=source.pk).update(progress=min(1.0, share))
    return True


@transaction.atomic
def _end(account: LinkedAccount, error: str, **changes: object) -> None:
    lock_games_of(account.player_id)
    if _update(account, failures=0, **changes):
        state = Import.State.REFUSED if error else Import.State.DONE
        Import.objects.filter(pk=account.source_id).update(
            state=state, error=error, progress=float(not error)
        )


def _update(account: LinkedAccount, **changes: object) -> bool:
    """Change the linked account's columns. False if it is no longer linked."""
    for field, value in changes.items():
        setattr(account, field, value)
    return bool(LinkedAccount.objects.filter(pk=account.pk).update(**changes))
