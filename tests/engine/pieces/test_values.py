import dataclasses

import chess
import numpy as np
import pytest

from engine.pieces.estimates import estimate_values
from engine.pieces.material_counts import FinishedGame, Positions, quiet_positions
from engine.pieces.regression import PER_ELO, fit_results
from engine.pieces.rules import rules_at
from engine.pieces.table import NAMES, Trades
from engine.pieces.trades import outcomes_in
from engine.pieces.trees import Reservoir, squares_of

PLANTED = np.array([1, 3, 3.4, 5, 9])
PAWN_ELO = 60


def simulated(games, seed=0, pair_elo=0):
    """One position a game. The stronger player tends to have more material, as in real games."""
    random = np.random.default_rng(seed)
    lead = random.choice([-1, 0, 1], (games, 5), p=[0.15, 0.7, 0.15])
    rating_lead = random.normal(0, 100, games).astype(int) + 80 * lead[:, 0]
    pair = random.choice([-1, 0, 1], games)
    chance = 1 / (1 + np.exp(-PER_ELO * (rating_lead + 20 + PAWN_ELO * lead @ PLANTED + pair_elo * pair)))
    ones = np.ones(games, int)
    result = 2 * (random.random(games) < chance)
    return Positions(np.arange(games), ones, result, 1500 * ones, rating_lead, ones, 20 * ones, pair, lead)


def rows_of(positions, rows, **changes):
    columns = {field.name: getattr(positions, field.name)[rows] for field in dataclasses.fields(positions)}
    return Positions(**columns | changes)


def fitted(positions):
    return fit_results(positions, positions.plies > 0, positions.lead)


def game_of(sans, score=1.0):
    board = chess.Board()
    return FinishedGame([board.push_san(san).uci() for san in sans.split()], score, (1600, 1400))


def test_planted_values_are_recovered_though_stronger_players_have_more_material():
    found = estimate_values(simulated(30_000), {}).overall
    assert found.pawn_elo == pytest.approx(PAWN_ELO, rel=0.12)
    for name, planted in zip(NAMES, PLANTED, strict=True):
        assert found.values[name].low <= planted <= found.values[name].high


def test_a_planted_bishop_pair_is_found_and_an_exchange_is_a_rook_less_a_minor_piece():
    found = {each.key: each.worth for each in estimate_values(simulated(30_000, pair_elo=30), {}).imbalances}
    assert 0.2 < found["bishop_pair"].low < 0.5 < found["bishop_pair"].high
    assert found["exchange"].low < 1.8 < found["exchange"].high
    assert found["queen_two_rooks"] is None


def test_more_positions_from_the_same_games_change_neither_values_nor_intervals():
    positions = simulated(500)
    longer = rows_of(positions, np.sort(np.concatenate([np.arange(500), *[np.arange(100)] * 9])))
    assert fitted(longer).resampled == pytest.approx(fitted(positions).resampled)


def test_one_step_resamples_spread_as_full_refits_do():
    positions, random = simulated(2000), np.random.default_rng(0)
    draws = (rows_of(positions, random.integers(2000, size=2000), game=np.arange(2000)) for _ in range(60))
    refits = np.array([fitted(draw).elo for draw in draws])
    assert fitted(positions).resampled.std(0) == pytest.approx(refits.std(0), rel=0.3)


def test_a_stratum_with_no_games_has_no_values():
    empty, club = estimate_values(simulated(2000), {}).strata["rating"][:2]
    assert (empty.games, empty.pawn_elo, empty.values["queen"]) == (0, None, None)
    assert club.games == 2000


def test_the_middle_of_an_exchange_is_not_a_quiet_position():
    found = quiet_positions([game_of("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 O-O f6 d3 Bd6 Be3 Ne7")])
    assert found.lead.tolist() == [[0, 0, 0, 0, 0], [0, 1, -1, 0, 0]]
    assert (found.pair_lead.tolist(), found.plies.tolist()) == ([0, -1], [2, 3])
    assert (found.rating[0], found.rating_lead[0], found.half_points[0]) == (1500, 200, 2)


def test_a_tree_sees_each_pieces_square_counted_from_a8():
    row = squares_of(chess.Board("k7/8/8/8/6K1/8/8/7R b - - 0 1"))
    assert len(row) == 33
    assert [(column, square) for column, square in enumerate(row) if square >= 0] == [
        (12, 63),
        (15, 38),
        (31, 0),
        (32, 1),
    ]


def test_the_trees_sample_is_drawn_from_the_whole_stream():
    sample = Reservoir(100)
    assert list(sample.watching(range(5000))) == list(range(5000))
    assert 2000 < np.mean(sample.games) < 3000


def test_a_position_around_which_the_eval_swings_is_not_quiet():
    game = game_of("e4 e5 Nf3 Nc6 Nc3 Nf6 Be2 Be7 d3 d6 a3 a6")
    steady, swinging = (dataclasses.replace(game, evals=[20] * 6 + [last] + [20] * 5) for last in (40, 400))
    plies = [quiet_positions([one]).plies.sum() for one in (game, steady, swinging)]
    assert plies[0] == plies[1] == plies[2] + 4


def test_a_rule_for_trades_is_given_only_where_results_bear_it_out():
    def rules(pair_elo, games):
        return [
            one.rule
            for one in rules_at(Trades("", (0, 0), outcomes(pair_elo, games)))
            if one.key == "bishop_pair"
        ]

    def outcomes(pair_elo, games):
        positions = simulated(games, pair_elo=pair_elo)
        return outcomes_in(positions, positions.plies > 0)

    assert rules(60, 20_000)[0].startswith("The two bishops are worth")
    assert rules(0, 20_000)[0].startswith("The bishop pair matters little")
    assert rules(0, 800) == []
