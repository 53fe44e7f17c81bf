import chess
import numpy as np
from safetensors.numpy import save_file

from engine.moves.clock import UNKNOWN, Allowance
from engine.moves.decisions import Seat, decision_at, game_decisions
from engine.moves.difficulty import difficulty, knows_difficulty
from engine.moves.model import MoveModel, read_weights

THREATENED = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3"
MIDDLEGAME = "r1b2rk1/pp1n1ppp/2pb1n2/q2p4/3P3B/2NBPN2/PPQ2PPP/R3K2R w KQ - 6 11"
FIRST_MOVES = [chess.Move.from_uci(move) for move in ("e2e4", "e7e5", "g1f3", "b8c6", "f1b5", "a7a6")]


def asked(model, fen, rating=1500, base=0, left=UNKNOWN):
    row = decision_at(chess.Board(fen), Seat(rating))
    row["base"], row["left"] = base, left
    return difficulty(model.weights, row)


def clocked(clocks, allowance):
    return game_decisions(chess.Board(), FIRST_MOVES, Seat(), Seat(), clocks, allowance)[:-1]


def test_thinking_time_allows_for_the_increment_and_is_unknown_where_time_was_added():
    rows = clocked([180, 180, 177, 220, None, 212], Allowance(180, 2))
    assert rows["spent"].tolist() == [UNKNOWN, UNKNOWN, 5, UNKNOWN, UNKNOWN, 10]
    assert (rows["left"][2], rows["their_left"][4]) == (180, 220)


def test_a_player_who_went_berserk_has_half_the_time_and_no_increment():
    rows = clocked([90, 180, 87, 177, 86, 170], Allowance(180, 2))
    assert (rows["base"][2:4].tolist(), rows["spent"][2:4].tolist()) == ([90, 180], [3, 5])


def test_a_beginner_is_likelier_to_slip_than_an_expert_and_under_a_threat_than_at_the_start(model):
    beginner, expert = (asked(model, THREATENED, rating).slip[0] for rating in (800, 2300))
    assert beginner > 1.5 * expert
    assert beginner > 5 * asked(model, chess.STARTING_FEN, 800).slip[0]


def test_players_think_longer_in_a_slower_game_and_less_when_short_of_time(model):
    rapid, blitz, short = (
        asked(model, MIDDLEGAME, 1500, *clock).seconds[0] for clock in ((900, 700), (180, 140), (180, 8))
    )
    assert 40 > rapid > 1.5 * blitz > 1.5 * short
    assert np.isnan(asked(model, MIDDLEGAME).seconds[0])


def test_the_estimates_never_see_the_move_its_time_or_what_it_led_to(model):
    rows = clocked([180, 180, 177, 170, 160, 165], Allowance(180))
    rows["chances"] = 50
    other = rows.copy()
    other["played"], other["spent"], other["chances"][:, 3] = 0, 99, 5
    one, two = (difficulty(model.weights, each) for each in (rows, other))
    assert np.array_equal(one.slip, two.slip)
    assert np.array_equal(one.log_time, two.log_time)


def test_weights_of_the_first_format_still_load_and_predict(model, tmp_path):
    first = {
        name: value
        for name, value in model.weights.items()
        if not name.startswith(("difficulty", "policy.clock"))
    }
    save_file(first, tmp_path / "first.safetensors")
    weights = read_weights(tmp_path / "first.safetensors")
    found = MoveModel(weights, None).assess(decision_at(chess.Board(THREATENED), Seat()))
    assert not knows_difficulty(weights)
    assert np.array_equal(found.policy, model.assess(found.rows).policy)
