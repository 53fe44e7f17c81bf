"""What is kept beside a game's record so that it can be searched and counted."""

from typing import Any

from games import perspective
from games.identity import likeness
from games.record import GameRecord


def searchable_columns(record: GameRecord, as_white: bool, known_likeness: str = "") -> dict[str, Any]:
    rating, opponent_rating = perspective.ratings(record, as_white)
    return {
        "likeness": known_likeness or likeness(record),
        "site_id": record.site_id[:64],
        "outcome": perspective.outcome(record, as_white) or "",
        "opponent": record.black if as_white else record.white,
        "rating": rating,
        "opponent_rating": opponent_rating,
        "site": record.site,
        "speed": record.speed,
        "started": perspective.start_time(record),
        "date": record.date,
        "ending": record.ending,
        "uncounted": record.uncounted or "",
        "opening": record.opening[:200],
        "eco": record.eco[:10],
        "plies": len(record.moves),
        "has_clocks": bool(record.clocks),
    }
