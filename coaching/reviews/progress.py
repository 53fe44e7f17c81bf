"""What is still being done for a player, and what has gone wrong."""

import datetime as dt
from dataclasses import dataclass

from django.db.models import Count, Q
from django.utils import timezone

from games.models import Game, Import
from games.perspective import Outcome
from games.record import Site
from jobs import owed

WATCHED_KINDS = ("import", "reread", "plan_reviews", "review", "full_review")
REPORTED_KINDS = (*WATCHED_KINDS, "skills")
"""The kinds of job whose failures the player is told of, and can have tried again."""
RECENT = dt.timedelta(minutes=30)


@dataclass(frozen=True)
class Progress:
    imports: tuple[Import, ...]
    """The imports that are being read, wait for an answer or have just come in."""
    losses: int
    """Counted only while there is work, since that is slow for a large account."""
    reviewed_losses: int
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
    counted = Game.objects.filter(player_id=player_id, outcome=Outcome.LOSS) if live else Game.objects.none()
    losses = counted.aggregate(all=Count("pk"), reviewed=Count("review"))
    reading = any(source.state == Import.State.READING for source in shown)
    return Progress(
        imports=shown,
        losses=losses["all"],
        reviewed_losses=losses["reviewed"],
        failed=owed.count_failed(player_id, REPORTED_KINDS),
        problem=owed.first_error(player_id, REPORTED_KINDS),
        working=(reading or losses["reviewed"] < losses["all"]) and live,
    )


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
