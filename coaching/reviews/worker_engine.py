"""The one Stockfish that each worker process keeps alive."""

from functools import cache

from engine.uci.stockfish import Stockfish


@cache
def worker_engine() -> Stockfish:
    return Stockfish()
