"""Which games are still owed a review."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence

from django.conf import settings
from django.utils import timezone

from coaching.models import Review
from coaching.reviews.running import UP_TO_DATE
from engine.review import REVIEWER_VERSION
from games.models import Game
from games.perspective import Outcome
from games.record import Site
from jobs.queue import line_up

MOST_JUST_PLAYED = 3
FIRST_LOSSES = 30
"""Enough for a habit to have the positions that a focus needs."""


def owed_reviews(player_id: int, shown: Sequence[int], newest: int) -> dict[tuple[bool, bool], list[int]]:
    """Games' ids, newest first, by whether they come first and whether they are among those `shown`.

    Losses come first. So do the other games among the `newest` shown, once a focus has its losses.
    """
    groups, digested = defaultdict(list), []
    in_window, in_digest = set(shown), set(shown[:newest])
    owed = Game.objects.filter(~UP_TO_DATE, player_id=player_id).exclude(outcome="")
    for pk, outcome in owed.values_list("pk", "outcome"):
        if outcome != Outcome.LOSS and pk in in_digest:
            digested.append(pk)
        else:
            groups[outcome == Outcome.LOSS, pk in in_window].append(pk)
    groups[True, True][FIRST_LOSSES:FIRST_LOSSES] = digested
    return groups


def just_played(player_id: int) -> list[int]:
    """The unreviewed games that were played on this site within a day, for which their player is waiting."""
    here = Game.objects.filter(~UP_TO_DATE, player_id=player_id, site__in=[Site.HERE, Site.COMPUTER])
    lately = here.filter(started__gt=timezone.now() - dt.timedelta(days=1)).exclude(outcome="")
    return list(lately.values_list("pk", flat=True)[:MOST_JUST_PLAYED])


def players_with_outdated_reviews() -> set[int]:
    outdated = Review.objects.exclude(version=REVIEWER_VERSION)
    return set(outdated.values_list("game__player_id", flat=True))


def bring_forward(player_id: int, losses: Sequence[int]) -> None:
    """Review these losses next, because the player has opened a window that holds them."""
    line_up("review", losses[: settings.MOST_QUEUED_REVIEWS], player_id)
