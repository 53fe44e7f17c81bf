import chess
import pytest

from engine.review import review_game
from tests.engine.playing import DROPPED_KNIGHT, clocks, game, habits


def review(engine, base, usual, blunder):
    lost = game(DROPPED_KNIGHT, chess.BLACK, clocks=clocks(base, [usual] * 9 + [blunder, usual, usual]))
    return review_game(engine, lost, chess.WHITE)


def test_an_instant_blunder_by_a_slow_player_with_time_in_hand_is_rushing(engine):
    found = review(engine, 1800, usual=12, blunder=1)
    assert habits(found) == ["hanging_piece", "rushing"]
    assert "in 1 second;" in found.tags[1].sentence


def test_a_player_who_is_always_fast_is_measured_against_peers_and_not_against_himself(engine):
    found = review(engine, 1800, usual=1, blunder=1)
    assert habits(found) == ["hanging_piece", "rushing"]
    assert "players like you take" in found.tags[1].sentence


@pytest.mark.parametrize(
    ("base", "usual", "blunder"),
    [(1800, 12, 10), (60, 1, 0), (1800, 150, 1)],
    ids=["usual pace", "everyone is fast in bullet", "short of time"],
)
def test_a_blunder_is_not_rushed_unless_it_was_unusually_and_needlessly_fast(engine, base, usual, blunder):
    assert habits(review(engine, base, usual, blunder)) == ["hanging_piece"]
