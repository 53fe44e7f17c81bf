import pytest

from engine.moves.model import MoveModel, read_weights
from engine.moves.scouting import Scout


@pytest.fixture(scope="session")
def model():
    with Scout() as scout:
        yield MoveModel(read_weights(), scout.scores)
