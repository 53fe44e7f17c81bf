"""Whether, and when, this installation may ask a site for games."""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import SITE_CHOICES, ChessSite, LinkedAccount
from games.record import Site
from games.sites import NAMES, RateLimited, SiteClient, SiteError, configured_contact, configured_site
from jobs import owed
from jobs.worker import Postponed

BUSY_SECONDS = 1
HANDOVER_SECONDS = 7
"""How long a sync stands back, so that a waiting one is woken even by Celery's five-second sweep."""


def syncing_sites() -> list[tuple[str, str]]:
    """The key and name of each site that the admin has not turned off."""
    off = set(ChessSite.objects.filter(syncing=False).values_list("site", flat=True))
    return [(site, name) for site, name in SITE_CHOICES if site not in off]


def has_contact(site: Site, player_id: int | None) -> bool:
    """Whether a request for this player can tell the site who is asking, with no question to them."""
    admins = ChessSite.objects.filter(site=site).exclude(contact="")
    linked = LinkedAccount.objects.filter(site=site, player=player_id)
    return bool(configured_contact()) or admins.exists() or linked.exists()


@contextmanager
def sole_client(site: str, import_id: int, asker: str = "") -> Iterator[SiteClient]:
    """A client for the import's job, while no other job has one for this site. Otherwise `Postponed`.

    The job that fetches an opponent's games gives minus its target in place of an import's id.
    `asker` is a contact that the player has typed.
    """
    switches = _take(site, import_id)
    row = ChessSite.objects.filter(pk=site)
    try:
        yield configured_site(Site(site), switches.contact, asker or _asker(site, import_id))
    except RateLimited as limit:
        row.update(quiet_until=timezone.now() + dt.timedelta(seconds=limit.wait))
        raise Postponed(limit.wait, str(limit)) from limit
    finally:
        row.filter(held_by=import_id).update(held_by=None)


def pause_for_others(account: LinkedAccount) -> float:
    """Seconds to stand back after a turn. Its own worker would take the site again before any other could."""
    rivals = LinkedAccount.objects.filter(site=account.site).exclude(pk=account.pk)
    errors = owed.errors_of("import", rivals.values_list("source_id", flat=True))
    return HANDOVER_SECONDS if "" in errors.values() else 0


def _job_of(import_id: int) -> tuple[str, int]:
    return "import" if import_id > 0 else "opponent_games", abs(import_id)


def _asker(site: str, import_id: int) -> str:
    """The username of the player whose job this is: on this site, or else on the other."""
    job = owed.job_for(*_job_of(import_id))
    linked = LinkedAccount.objects.filter(player=job.player_id if job else None)
    here = linked.filter(site=site)
    if account := here.filter(source=import_id).first() or here.first():
        return account.name
    return f"{account.name} on {NAMES[Site(account.site)]}" if (account := linked.first()) else ""


@transaction.atomic
def _take(site: str, import_id: int) -> ChessSite:
    switches = ChessSite.objects.select_for_update().get_or_create(site=site)[0]
    now = timezone.now()
    if not switches.syncing:
        raise SiteError(
            _("The admin has turned off syncing from {site}. You can upload a PGN file instead.").format(
                site=switches
            )
        )
    if switches.quiet_until and switches.quiet_until > now:
        wait = (switches.quiet_until - now).total_seconds()
        raise Postponed(wait, _("{site} asked us to wait before fetching more games.").format(site=switches))
    # The hold lasts as long as its job's lease, so a killed worker does not keep the site.
    holder = switches.held_by or import_id
    if holder != import_id and owed.is_running(*_job_of(holder)):
        raise Postponed(BUSY_SECONDS)
    switches.held_by = import_id
    switches.save(update_fields=["held_by"])
    return switches
