"""A sync as the application runs it: store each batch with its cursor, and stop at an error."""

import json
from dataclasses import dataclass

from games.sites import SiteError


@dataclass
class Synced:
    items: list
    cursor: dict
    error: SiteError | None = None

    @property
    def numbers(self):
        """Of the made-up games that came."""
        return [int(game.site_id.removeprefix("g").removeprefix("live/")) for game in self.items]


def sync(client, cursor=None, name="player"):
    synced = Synced([], cursor or {})
    try:
        for batch in client.fetch(name, synced.cursor):
            synced.items += batch.items
            synced.cursor = json.loads(json.dumps(batch.cursor))
    except SiteError as error:
        synced.error = error
    return synced


def newest_first(games):
    return [game.number for game in sorted(games, key=lambda game: game.began, reverse=True)]
