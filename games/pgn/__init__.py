"""Reading and writing PGN."""

from games.pgn.reading import PgnFile, read_games
from games.pgn.writing import write_game

__all__ = ["PgnFile", "read_games", "write_game"]
