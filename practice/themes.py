"""The themes that a player can choose, and their practice ratings as pages show them."""

import datetime as dt
from dataclasses import dataclass

from django.utils import timezone

from accounts.models import User
from engine.reasons.patterns import PATTERNS, Pattern
from practice.library.shipped import pattern_counts
from practice.models import Attempt, PracticeRating

FEWEST_POSITIONS = 40
FEWEST_ANSWERS = 5
"""Before that, a rating is little more than its first guess."""
LATELY = dt.timedelta(days=28)
SETTLED = 20
"""Answers after which a rating has found its level, so that a change from there is the player's."""


@dataclass(frozen=True)
class Theme:
    pattern: Pattern
    positions: int
    rating: int | None
    answers: int


@dataclass(frozen=True)
class Standing:
    rating: int
    margin: int
    """Half the width of its 90% range."""
    answers: int
    earlier: int | None
    """The settled rating of four weeks ago."""


def themes_for(player_id: int) -> list[Theme]:
    """The patterns that the library has plenty of, and any other in which the player has a rating."""
    rated = PracticeRating.objects.filter(player_id=player_id, answers__gte=FEWEST_ANSWERS)
    ratings, counts = {one.theme: (round(one.mu), one.answers) for one in rated}, pattern_counts()
    return [
        Theme(pattern, counts[key], *ratings.get(key, (None, 0)))
        for key, pattern in PATTERNS.items()
        if counts[key] >= FEWEST_POSITIONS or key in ratings
    ]


def standing_of(player: User) -> Standing | None:
    overall = player.practice_ratings.filter(theme="", answers__gte=FEWEST_ANSWERS).first()
    if overall is None:
        return None
    old = Attempt.objects.filter(
        schedule__player=player, rating__isnull=False, made_at__lt=timezone.now() - LATELY
    )
    earlier = old.values_list("rating", flat=True).last() if old.count() >= SETTLED else None
    return Standing(round(overall.mu), 10 * round(0.1645 * overall.sigma), overall.answers, earlier)
