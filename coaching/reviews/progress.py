"""What is still being done for a player, and what has gone wrong."""

import datetime as dt
import math
from dataclasses import dataclass, replace

from django.db.models import Count, Min, Q, QuerySet
from django.utils import timezone

from games.models import Game, Import
from games.perspective import Outcome
from games.record import Site
from jobs import owed

WATCHED_KINDS = ("import", "reread", "plan_reviews", "review", "full_review")
REPORTED_KINDS = (*WATCHED_KINDS, "closer_look", "skills")
"""The kinds of job whose failures the player is told of, and can have tried again."""
RECENT = dt.timedelta(minutes=30)
PACE_OVER = dt.timedelta(minutes=2)
"""The time left is judged from the reviews that were finished within this time."""
FEWEST_FOR_PACE = 8
"""With fewer such reviews, no time is given."""
SCAN_COST = 0.4
"""The cost of scanning a win or a draw, as a part of the cost of reviewing a loss."""


@dataclass(frozen=True)
class Backlog:
    losses: int = 0
    reviewed_losses: int = 0
    others_left: int = 0
    """Wins and draws."""
    minutes: int | None = None
    """How long all that is left will take at the recent pace, rounded up."""

    @property
    def losses_left(self) -> int:
        return self.losses - self.reviewed_losses


@dataclass(frozen=True)
class Progress:
    imports: tuple[Import, ...]
    """The imports that are being read, wait for an answer or have just come in."""
    backlog: Backlog
    """Counted only while there is work, since that is slow for a large account."""
    failed: int
    problem: str
    """Why work has failed or is waiting, if it is."""
    working: bool
    """Whether the page will change by itself."""

    @property
    def asking(self) -> bool:
        return any(source.state == Import.State.NEEDS_OWNER for source in self.imports)


def progress_of(player_id: int) -> Progress:
    imports = Import.objects.filter(player_id=player_id).defer("candidates")
    # A game that was played here, or a result that a coach has tapped, is no news of a file.
    unfiled = Q(games__site__in=[Site.HERE, Site.COMPUTER]) | Q(read=1, games__plies=0)
    lately = imports.filter(created__gte=timezone.now() - RECENT)
    recent = Q(pk__in=lately.exclude(pk__in=lately.filter(unfiled, duplicates=0, skipped=0)))
    shown = tuple(imports.filter(Q(state__in=[Import.State.READING, Import.State.NEEDS_OWNER]) | recent)[:5])
    live = owed.is_under_way(player_id, WATCHED_KINDS)
    backlog = _backlog(Game.objects.filter(player_id=player_id).exclude(outcome="")) if live else Backlog()
    reading = any(source.state == Import.State.READING for source in shown)
    return Progress(
        imports=shown,
        backlog=backlog,
        failed=owed.count_failed(player_id, REPORTED_KINDS),
        problem=owed.first_error(player_id, REPORTED_KINDS),
        working=(reading or backlog.losses_left > 0) and live,
    )


def _backlog(games: QuerySet[Game]) -> Backlog:
    now = timezone.now()
    lost, lately = Q(outcome=Outcome.LOSS), Q(review__reviewed_at__gte=now - PACE_OVER)
    counts = games.aggregate(
        losses=Count("pk", filter=lost),
        reviewed_losses=Count("review", filter=lost),
        others_left=Count("pk", filter=~lost & Q(review__isnull=True)),
        new_losses=Count("pk", filter=lately & lost),
        new_others=Count("pk", filter=lately & ~lost),
        since=Min("review__reviewed_at", filter=lately),
    )
    new_losses, new_others, since = counts.pop("new_losses"), counts.pop("new_others"), counts.pop("since")
    backlog = Backlog(**counts)
    if new_losses + new_others < FEWEST_FOR_PACE:
        return backlog
    left, done = backlog.losses_left + SCAN_COST * backlog.others_left, new_losses + SCAN_COST * new_others
    return replace(backlog, minutes=math.ceil((now - since).total_seconds() * left / done / 60))


def retry_stuck_work(player_id: int) -> None:
    owed.retry_held_up(player_id, REPORTED_KINDS)


def owed_review(game: Game) -> owed.Job | None:
    """The job that the game's page is waiting for."""
    if full := owed.job_for("full_review", game.pk):
        return full
    if not game.outcome or hasattr(game, "review"):
        return None
    # A game that has just come in has no job of its own yet.
    return owed.first_unhindered(game.player_id, ["import", "plan_reviews"]) or owed.job_for(
        "review", game.pk
    )
