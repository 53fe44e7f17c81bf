"""Deciding which of a player's games are reviewed first."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from coaching.models import FirstCards, Review
from coaching.reviewing import UP_TO_DATE, count_repeats, request_digest
from coaching.selection import Window, choose_window, games_on
from engine.review import REVIEWER_VERSION
from games.models import Game, Import
from games.perspective import Outcome
from games.store import lock_games_of, request_reviews
from jobs.queue import line_up
from openings.refreshing import request_repertoire

WINDOW_LOSSES, OTHER_LOSSES, WINDOW_SCANS, OTHER_SCANS = 2, 3, 4, 5
"""Priorities. The losses on the page that the player is watching come first."""


def plan_reviews(player_id: int) -> None:
    window = choose_window(player_id)
    shown = set(window.games().values_list("pk", flat=True)) if window else set()
    lines: dict[int, list[int]] = {WINDOW_LOSSES: [], OTHER_LOSSES: [], WINDOW_SCANS: [], OTHER_SCANS: []}
    owed = Game.objects.filter(~UP_TO_DATE, player_id=player_id).exclude(outcome="")
    for pk, outcome in owed.values_list("pk", "outcome"):
        if outcome == Outcome.LOSS:
            lines[WINDOW_LOSSES if pk in shown else OTHER_LOSSES].append(pk)
        else:
            lines[WINDOW_SCANS if pk in shown else OTHER_SCANS].append(pk)
    for priority, games in lines.items():
        line_up("review", games, player_id, priority=priority)
    _recount_repeats(player_id)
    # A file may hold its newest games last, whereas a sync brings them first.
    uploads = Import.objects.filter(player_id=player_id, state=Import.State.READING, chunks__isnull=False)
    if window and not uploads.exists():
        _note_first_cards(window)
    request_digest(player_id)
    request_repertoire(player_id)


def bring_forward(player_id: int, losses: Sequence[int]) -> None:
    """Review these losses next, because the player has opened a window that holds them."""
    line_up("review", losses, player_id, priority=WINDOW_LOSSES)


def plan_outdated_reviews() -> None:
    """After an upgrade, redo the reviews that an older reviewer made. They stand until then."""
    outdated = Review.objects.exclude(version=REVIEWER_VERSION)
    for player_id in set(outdated.values_list("game__player_id", flat=True)):
        request_reviews(player_id)


def _note_first_cards(window: Window) -> None:
    """Once for each scale, and again if all the games behind those cards have been deleted."""
    for scale, _ in window.choices:
        # A mistyped year would leave no later games.
        played = games_on(window.player_id, scale).filter(started__lte=timezone.now())
        starts = played.values_list("started", flat=True)
        noted = FirstCards.objects.filter(player_id=window.player_id, scale=scale.key).first()
        if not (noted and starts.filter(started__lte=noted.newest_game).exists()) and (
            newest := starts.first()
        ):
            FirstCards.objects.update_or_create(
                player_id=window.player_id, scale=scale.key, defaults={"newest_game": newest}
            )


@transaction.atomic
def _recount_repeats(player_id: int) -> None:
    """A deleted import may have held the earlier loss that made a later one a repeat."""
    lock_games_of(player_id)
    repeated = Review.objects.filter(game__player_id=player_id, repeats__gt=0)
    for slip in set(repeated.values_list("opening_slip", flat=True)):
        count_repeats(player_id, slip)
