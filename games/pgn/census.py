"""A quick pass over a source, so that one past a limit is refused before its games are stored."""

from collections.abc import Iterable
from contextlib import suppress

from games.pgn import limits
from games.pgn.archives import Unpacker
from games.pgn.feed import Damaged
from games.record import Unreadable
from translations import _

_GAME = b'[Event "'


def check_game_count(count: int) -> None:
    if count > limits.MAX_GAMES:
        raise Unreadable(
            _("The file holds more than {limit:,} games; send it in parts.").format(limit=limits.MAX_GAMES)
        )


def take_census(chunks: Iterable[bytes]) -> None:
    """Unpacks without parsing. Where games are not plainly marked, it leaves the limits to the reader."""
    games = unmarked = 0
    with suppress(Damaged):
        for file in Unpacker().files(chunks):
            tail = b""
            for chunk in file:
                text = tail + chunk
                found, tail = text.count(_GAME), text[1 - len(_GAME) :]
                games, unmarked = games + found, 0 if found else unmarked + len(chunk)
                check_game_count(games)
                if unmarked > limits.MAX_GAP_CHARS:
                    return
