"""Games on their way into the database, many at a time.

The SQL is written out here because building it through the ORM took longer than reading the games.
"""

from collections.abc import Collection, Sequence
from datetime import UTC
from typing import Any

from django.db import connection

from games.columns import searchable_columns
from games.identity import fingerprint, likeness
from games.models import Game
from games.record import GameRecord
from schemas.stored import to_json


class Arrival:
    __slots__ = ("as_white", "fingerprint", "likeness", "pk", "record")

    def __init__(self, record: GameRecord, as_white: bool) -> None:
        self.record, self.as_white = record, as_white
        self.fingerprint, self.likeness = fingerprint(record), likeness(record)
        self.pk: int | None = None


def possible_copies(player_id: int, arrivals: Sequence[Arrival]) -> Collection[Game]:
    """The stored games that may be copies of these. The query is narrow: thousands may be alike."""
    numbered = [one for one in arrivals if one.record.site_id]
    dated = [one for one in arrivals if not one.record.site_id and one.record.date]
    undated = [one for one in arrivals if not one.record.site_id and not one.record.date]
    days = list({connection.ops.adapt_datefield_value(one.record.date) for one in dated})
    searches = [
        _stored(player_id, "fingerprint", {one.fingerprint for one in arrivals}),
        _stored(player_id, "site_id", {one.record.site_id for one in numbered}),
        # The || keeps the database from choosing the index on site_id, under which all such games are alike.
        _stored(player_id, "likeness", {one.likeness for one in numbered}, "site_id || '' = ''"),
        _stored(player_id, "likeness", {one.likeness for one in undated}),
        _stored(
            player_id,
            "likeness",
            {one.likeness for one in dated},
            f"date IS NULL OR date IN ({_marks(days)})",
            days,
        ),
    ]
    return Game.objects.in_bulk({pk for found in searches for pk in found}).values()


def insert(player_id: int, arrivals: Sequence[Arrival]) -> None:
    """Store new games and give each its id. The caller holds the player's lock."""
    if not arrivals:
        return
    rows = [_row(player_id, one) for one in arrivals]
    statement = f'INSERT INTO "games_game" ({", ".join(rows[0])}) VALUES ({_marks(rows[0])})'
    with connection.cursor() as cursor:
        cursor.executemany(statement, [tuple(row.values()) for row in rows])
        cursor.execute(
            f"SELECT fingerprint, id FROM games_game WHERE player_id = %s "
            f"AND fingerprint IN ({_marks(rows)})",
            [player_id, *(one.fingerprint for one in arrivals)],
        )
        ids = dict(cursor.fetchall())
    for one in arrivals:
        one.pk = ids[one.fingerprint]


def attach(import_id: int, game_ids: Collection[int]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(
            'INSERT INTO "games_game_sources" (game_id, import_id) VALUES (%s, %s) ON CONFLICT DO NOTHING',
            [(pk, import_id) for pk in game_ids],
        )


def _row(player_id: int, arrival: Arrival) -> dict[str, Any]:
    row = searchable_columns(arrival.record, arrival.as_white, arrival.likeness)
    row.update(
        player_id=player_id,
        as_white=arrival.as_white,
        fingerprint=arrival.fingerprint,
        encoded=to_json(arrival.record),
        revision=0,
        # Both databases take these as text, and Django keeps every moment in UTC.
        started=str(row["started"].astimezone(UTC).replace(tzinfo=None)),
        date=row["date"] and str(row["date"]),
    )
    return row


def _stored(
    player_id: int, column: str, values: Collection[str], also: str = "TRUE", more: Sequence[Any] = ()
) -> list[int]:
    if not values:
        return []
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT id FROM games_game WHERE player_id = %s AND {column} IN ({_marks(values)}) AND ({also})",
            [player_id, *values, *more],
        )
        return [pk for (pk,) in cursor.fetchall()]


def _marks(values: Collection[Any]) -> str:
    return ", ".join(["%s"] * len(values))
