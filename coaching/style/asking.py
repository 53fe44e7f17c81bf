"""Asking the `models` queue for a player's forecasts and style."""

from jobs.queue import enqueue

FORECASTS, STYLE = 1, 2
"""Priorities. A forecast is a few positions that a page is waiting for; a style is thousands."""


def request_models(player_id: int) -> None:
    enqueue("forecasts", player_id, player_id, priority=FORECASTS)
    enqueue("style", player_id, player_id, priority=STYLE)
