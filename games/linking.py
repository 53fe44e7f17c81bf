"""Linking a username, and deciding when it is synced."""

import datetime as dt

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.refusal import Refused
from games.links import account_at
from games.models import Import, LinkedAccount
from games.site_access import syncing_sites
from games.sites import UnknownAccount
from games.sites.client import username
from games.store import lock_games_of
from games.undoing import delete_import
from jobs.kinds import job_kinds
from jobs.queue import cancel, enqueue
from jobs.worker import Postponed

MOST_ACCOUNTS = 6
INTERVAL = dt.timedelta(hours=6)
LEAST_INTERVAL = dt.timedelta(minutes=1)
"""The least time between a sync that finished and one that the player asks for."""

_GONE = (LinkedAccount.Standing.UNKNOWN, LinkedAccount.Standing.CLOSED)


@transaction.atomic
def link_account(player_id: int, site: str, name: str) -> LinkedAccount:
    """Link a username, or its profile's address, and start its first sync. Linking twice links once."""
    site, name = account_at(name) or (site, name)
    site_name = dict(syncing_sites()).get(site)
    if site_name is None:
        raise Refused(_("Syncing from that site is turned off here."))
    try:
        name = username(name, site_name)
    except UnknownAccount as error:
        raise Refused(str(error)) from error
    lock_games_of(player_id)
    linked = LinkedAccount.objects.filter(player_id=player_id)
    if account := linked.filter(site=site, name__iexact=name).first():
        request_sync(account)
        return account
    for mistyped in linked.filter(site=site, standing=LinkedAccount.Standing.UNKNOWN, synced=None):
        unlink_account(mistyped)
    if linked.count() >= MOST_ACCOUNTS:
        raise Refused(
            _("At most %(limit)d accounts can be linked. Unlink one first.") % {"limit": MOST_ACCOUNTS}
        )
    source = Import.objects.create(player_id=player_id, name=f"{name} ({site_name})", owner_name=name)
    account = LinkedAccount.objects.create(player_id=player_id, source=source, site=site, name=name)
    enqueue("import", source.pk, player_id)
    enqueue("sync_timer", account.pk, player_id)
    return account


@transaction.atomic
def unlink_account(account: LinkedAccount) -> None:
    """Stop syncing. The games stay until their import is deleted."""
    lock_games_of(account.player_id)
    source = Import.objects.filter(pk=account.source_id)
    cancel("sync_timer", account.pk)
    cancel("import", account.source_id)
    account.delete()
    source.update(state=Import.State.DONE, error="")
    if empty := source.filter(read=0).first():
        delete_import(empty)


@transaction.atomic
def request_sync(account: LinkedAccount, *, priority: int | None = None) -> bool:
    """Fetch what is new. False if that was done a moment ago."""
    now = timezone.now()
    if account.synced and now - account.synced < LEAST_INTERVAL:
        return False
    lock_games_of(account.player_id)
    LinkedAccount.objects.filter(pk=account.pk).update(asked=now, failures=0)
    Import.objects.filter(pk=account.source_id).update(state=Import.State.READING, error="")
    enqueue("import", account.source_id, account.player_id, priority=priority)
    return True


def run_timer(account_id: int) -> None:
    """A job that lasts as long as the link: it asks for a sync when one is due, and sleeps till the next."""
    account = LinkedAccount.objects.filter(pk=account_id).select_related("player").first()
    if account is None:
        return
    wait = account.asked + INTERVAL - timezone.now()
    if wait <= dt.timedelta():
        wait = INTERVAL
        if (
            account.player.is_active
            and account.standing not in _GONE
            and account.site in dict(syncing_sites())
        ):
            request_sync(account, priority=job_kinds()["import"].unattended_priority)
    raise Postponed(wait.total_seconds())
