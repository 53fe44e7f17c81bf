"""How the network's figures are grouped: by rating, by games played, and by experience of an opening."""

from bisect import bisect_right

from translations import gettext_noop

RATING_EDGES = (1200, 1600, 2000, 2400)
RATING_BANDS = (
    gettext_noop("Under 1200"),
    "1200–1599",
    "1600–1999",
    "2000–2399",
    gettext_noop("2400 and up"),
)

COHORTS = (1, 10, 50)
"""The least games a player. One game says little about a repertoire."""

STAGE_EDGES = (3, 10, 30)
"""Earlier games in the opening."""
STAGES = ("1–3", "4–10", "11–30", "31+")


def band_of(rating: float) -> int:
    return bisect_right(RATING_EDGES, rating)


def stage_of(earlier_games: int) -> int:
    return bisect_right(STAGE_EDGES, earlier_games)
