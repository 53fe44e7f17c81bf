import pytest

from engine.uci.stockfish import Stockfish


@pytest.fixture(scope="session")
def engine():
    with Stockfish() as stockfish:
        yield stockfish
