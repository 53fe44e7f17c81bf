"""Reading and writing PGN."""

from games.pgn.reading import read_games
from games.pgn.writing import write_game

__all__ = ["read_games", "write_game"]
