"""The one Stockfish that each worker process keeps alive."""

from functools import cache

from engine.stockfish import Stockfish


@cache
def resident_engine() -> Stockfish:
    return Stockfish()
