"""Keeping the tallies behind a player's default window."""

from coaching.cards.overview import overview_from, waits_for_check
from coaching.cards.rating_chart import rating_chart
from coaching.cards.skill_profile import patterns_tally, profile_tally
from coaching.cards.window import Window, game_counts, losses_to
from engine.habits import bad_trade
from games.store import forget_tallies
from jobs.owed import is_under_way

FEWEST_GAMES = 150
"""With fewer games than this, the pages are quick with no tally."""


def keep_tallies(window: Window) -> bool:
    """Returns False, and keeps none, with few games or while the next review would delete them again."""
    if window.choices[0][1] < FEWEST_GAMES or is_under_way(window.player_id, ["review"]):
        forget_tallies(window.player_id)
        return False
    game_counts(window.player_id).keep()
    losses_to(window.player_id, bad_trade.KEY).keep()
    rating_chart(window.player_id, window.scale).keep()
    waits_for_check(window).keep()
    profile_tally(window).keep()
    patterns_tally(overview_from(window, keep=True)).keep()
    return True
