import chess
import numpy as np
import pytest

from coaching.forecasts.game_decisions import decisions_of
from engine.moves import forward
from engine.moves.decisions import Seat, decision_at, scorable
from engine.moves.features import describe
from engine.moves.scoring import marks, mean_over_players
from engine.moves.shape import CANDIDATES, WEIGHTS
from games.pgn import read_games
from tests.engine.moves.games import demo_games, turn
from tests.reference_data import DATA, needs_reference_data

MIDDLEGAME = "r1bq1rk1/pp2bppp/2n1pn2/3p4/3P4/2N2N2/PPP1BPPP/R1BQ1RK1 w - - 0 9"


def chances(model, fen, rating=1500):
    return model.assess(decision_at(chess.Board(fen), Seat(rating))).chances(0)


@pytest.mark.parametrize(
    "fen",
    [
        MIDDLEGAME,
        "7k/8/8/8/8/8/6q1/7K w - - 0 1",
        "7k/8/8/8/8/8/1P6/7K b - - 140 99999999999999999999999",
        "4k3/8/8/8/3pP3/8/1p6/R3K2R b KQ e3 0 9",
        "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1",
    ],
)
def test_every_legal_move_has_a_chance_and_they_sum_to_one(model, fen):
    found = chances(model, fen)
    assert set(found) == {move.uci() for move in chess.Board(fen).legal_moves}
    assert min(found.values()) > 0
    assert sum(found.values()) == pytest.approx(1)


def test_most_players_take_a_free_queen(model):
    assert chances(model, "rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3")["f3h4"] > 0.7


def test_a_beginner_allows_scholars_mate_more_often_than_an_expert(model):
    fen = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3"
    assert chances(model, fen, 800)["g8f6"] > 2 * chances(model, fen, 2300)["g8f6"]


def test_a_move_outside_the_candidates_is_not_let_in_by_being_played(model):
    usual, odd = (model.assess(turn(MIDDLEGAME, move)) for move in ("Bf4", "Ba6"))
    assert odd.candidates.shape == (1, CANDIDATES)
    assert odd.played[0] not in odd.candidates[0]
    assert np.array_equal(usual.base, odd.base)


def test_a_position_gets_the_same_answer_alone_and_in_a_batch(model):
    rows = decisions_of(demo_games()[0])[:30]
    alone, together = model.assess(rows[20:21]).chances(0), model.assess(rows).chances(20)
    assert alone == pytest.approx(together, abs=1e-5)


def test_cuda_agrees_with_the_cpu(model):
    if model.device != "cuda":
        pytest.skip("there is no CUDA device")
    rows = decisions_of(demo_games()[0])
    on_cpu = forward.log_softmax(forward.policy_logits(model.weights, describe(rows)))
    assert np.exp(model.assess(rows).policy) == pytest.approx(np.exp(on_cpu), abs=1e-3)


def test_the_weights_are_small_and_hold_only_the_four_networks(model):
    assert WEIGHTS.stat().st_size < 15e6
    assert {name.partition(".")[0] for name in model.weights} == {"policy", "difficulty", "base", "style"}


def test_an_interval_resamples_players_and_not_their_decisions():
    values = np.repeat([0.0, 1.0] * 5, 100)
    few, many = mean_over_players(values, np.arange(1000) // 100), mean_over_players(values, np.arange(1000))
    assert few.high - few.low > 0.5 > 0.08 > many.high - many.low


@needs_reference_data
def test_the_engine_improves_on_the_policy_for_a_held_out_player(model):
    rows = np.concatenate([decisions_of(game) for game in read_games(DATA / "players" / "quick.pgn")])
    found = model.assess(rows[scorable(rows)][::8])
    policy, base = (marks(logs, found.played).mean(0) for logs in (found.policy, found.base))
    assert base[0] > 0.42
    assert base[1] < policy[1]
