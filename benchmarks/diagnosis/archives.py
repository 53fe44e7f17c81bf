"""The file that a newcomer would upload."""

from pathlib import Path

from coaching.terminal.bulk_review import read_archive
from games.pgn import write_game


def newest_games(archive: Path, games: int) -> bytes:
    """One player's newest games, as PGN."""
    return "".join(write_game(game.record) for game in read_archive(archive)[:games]).encode()
