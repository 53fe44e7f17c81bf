"""All of a player's data as one zip, made while it is sent."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from accounts.models import User
from accounts.personal_data import tables_of
from engine.review.findings import Review
from games.pgn import write_game
from ratings.recording import results_of
from schemas.replies import reply
from schemas.stored import from_json


class _Outbox(io.RawIOBase):
    def __init__(self) -> None:
        self.pending = bytearray()

    def write(self, data: Any) -> int:
        self.pending += data
        return len(data)

    def take(self) -> bytes:
        taken, self.pending = bytes(self.pending), bytearray()
        return taken


def export_zip(player: User) -> Iterator[bytes]:
    outbox = _Outbox()
    with zipfile.ZipFile(outbox, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, pieces in _files(player):
            with archive.open(name, "w", force_zip64=True) as file:
                for piece in pieces:
                    file.write(piece)
                    if outbox.pending:
                        yield outbox.take()
    yield outbox.take()


def _files(player: User) -> Iterator[tuple[str, Iterable[bytes]]]:
    yield "games.pgn", (write_game(game.record).encode() for game in player.games.reverse().iterator())
    yield "ladder_results.jsonl", map(_line, results_of(player))
    for label, rows in tables_of(player):
        yield f"{label}.jsonl", map(_line, map(_in_words, rows) if label == "coaching.review" else rows)


def _in_words(row: dict[str, Any]) -> dict[str, Any]:
    """A stored review holds facts, and its owner wants the sentences too."""
    return row | {"encoded": reply(from_json(row["encoded"], Review))}


def _line(row: dict[str, Any]) -> bytes:
    if isinstance(row.get("encoded"), str) and row["encoded"]:
        row["encoded"] = msgspec.Raw(row["encoded"])
    return msgspec.json.encode(row) + b"\n"
