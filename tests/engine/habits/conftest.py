import pytest

from engine.review.explain import explain_move
from tests.engine.playing import fen_after


@pytest.fixture
def tags(engine):
    """The sentence of each habit in a move, played from a FEN or after some moves from the start."""

    def tags(position, move):
        fen = position if "/" in position else fen_after(position)
        return {tag.habit: tag.sentence for tag in explain_move(engine, fen, move).tags}

    return tags
