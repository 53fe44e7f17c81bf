import chess
import pytest

from engine.review import review_game
from tests.engine.playing import DROPPED_KNIGHT, clocks, game, habits


def review(engine, base, usual, blunder):
    lost = game(DROPPED_KNIGHT, chess.BLACK, clocks=clocks(base, [usual] * 9 + [blunder, usual, usual]))
    return review_game(engine, lost, chess.WHITE)


def test_an_instant_blunder_by_a_slow_player_with_time_in_hand_is_rushing(engine):
    found = review(engine, 600, usual=12, blunder=1)
    assert habits(found) == ["hanging_piece", "rushing"]
    assert "in 1 second, with 8 minutes on your clock" in found.tags[1].sentence


@pytest.mark.parametrize(
    ("base", "usual", "blunder"),
    [(600, 12, 10), (120, 2, 0), (600, 55, 1)],
    ids=["usual pace", "always fast", "short of time"],
)
def test_a_blunder_is_not_rushed_unless_it_was_unusually_and_needlessly_fast(engine, base, usual, blunder):
    assert habits(review(engine, base, usual, blunder)) == ["hanging_piece"]
