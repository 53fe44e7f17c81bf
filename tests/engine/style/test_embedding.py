import dataclasses

import numpy as np
import pytest

from coaching.forecasts.game_decisions import decisions_of, own_decisions
from engine.moves.runtime import Weights
from engine.moves.shape import CHOICES, STYLE_SIZE
from engine.style.embedding import Choices, Leaning, similarity, styled
from engine.style.reading import read_styles
from engine.style.traits import Count, Tendency, count_traits
from tests.engine.moves.games import demo_games, turn


@pytest.fixture(scope="module")
def assessment(model):
    return model.assess(np.concatenate([decisions_of(game)[10:50] for game in demo_games()[:6]]))


@pytest.fixture(scope="module")
def choices(assessment):
    return Choices.of(assessment)


def played_with(choices, model, vector, repeats):
    """The same positions many times over, with moves drawn from the model under this z."""
    many = choices[np.tile(np.arange(len(choices.chosen)), repeats)]
    noise = np.random.default_rng(0).gumbel(size=many.logs.shape)
    return dataclasses.replace(many, chosen=(styled(many, model.weights, vector) + noise).argmax(1))


def test_a_new_player_starts_at_zero_where_the_style_model_is_the_base_model(model, assessment, choices):
    each = np.arange(len(choices.chosen))
    logs = styled(choices, model.weights, Leaning.none().vector)[each, choices.chosen] + choices.within
    assert (choices.chosen == CHOICES).any()
    assert logs == pytest.approx(assessment.base[each, assessment.played], abs=1e-4)


def test_a_planted_style_is_recovered_and_typical_play_is_not_given_one(model, choices):
    planted = Leaning.of(choices, model.weights).curvature @ np.random.default_rng(1).normal(size=STYLE_SIZE)
    planted *= 8 / np.linalg.norm(planted)
    found, typical = (
        Leaning.of(played_with(choices, model, z, 60), model.weights) for z in (planted, 0 * planted)
    )
    assert similarity(found.vector[None], planted[None]) > 0.7
    assert abs(typical.vector @ planted) < 0.2 * found.vector @ planted


def test_few_moves_are_shrunk_toward_zero(model, choices):
    few = Leaning.of(choices[np.arange(10)], model.weights)
    assert np.linalg.norm(few.vector) < np.linalg.norm((few + few + few).vector)


def test_games_read_one_at_a_time_add_up_to_all_read_together(model):
    games = [own_decisions(game, True)[:15] for game in demo_games()[:3]]
    together = Leaning.of(Choices.of(model.assess(np.concatenate(games))), model.weights)
    apart = sum((next(read_styles(model, [rows])).leaning for rows in games), Leaning.none())
    assert apart.decisions == together.decisions
    assert apart.vector == pytest.approx(together.vector, abs=1e-3)


def test_the_encoder_learns_a_habit_that_carries_over_between_games(model, choices):
    pytest.importorskip("torch")
    from engine.style.training import Career, StyleSchedule, new_encoder, train_encoder

    def career(seed):
        random, taste = np.random.default_rng(seed), 1.5 if seed % 2 else -1.5
        pawn_moves = np.pad(choices.geometry[..., 0], ((0, 0), (0, 1)))
        chosen = (choices.logs + taste * pawn_moves + random.gumbel(size=choices.logs.shape)).argmax(1)
        return Career(dataclasses.replace(choices, chosen=chosen), np.arange(len(chosen)) // 20, 1500)

    careers, schedule = (
        [career(seed) for seed in range(16)],
        StyleSchedule(epochs=6, players_a_step=4, rate=2e-3),
    )
    encoder = new_encoder(model.weights["policy.scale"])
    train_encoder(encoder, careers[:12], [], schedule, print)
    weights = Weights({f"style.{name}": value.numpy() for name, value in encoder.cpu().state_dict().items()})
    vectors = np.array([Leaning.of(each.choices, weights).vector for each in careers[12:]])
    assert (np.sign(similarity(vectors, vectors)) == np.outer([1, -1, 1, -1], [1, -1, 1, -1])).all()


@pytest.mark.parametrize(
    ("fen", "move", "traits"),
    [
        (
            "r1bqkbnr/1ppp1ppp/p1n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 0 4",
            "Bxc6",
            "piece_trades bishop_for_knight",
        ),
        ("r1bqkbnr/1ppp1ppp/p1n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 0 4", "Ba4", "retreats"),
        ("r1bqkbnr/1ppp1ppp/p1n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 0 4", "O-O", "castling"),
        ("r1bqkbnr/1ppp1ppp/p1n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 0 4", "Nxe5", "sacrifices"),
        ("r1bqkbnr/1ppp1ppp/p1n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 0 4", "d4", "central_pawns"),
        ("r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3", "a6", "threats edge_pawns"),
        ("rnbqkbnr/ppp2ppp/8/4p3/4P3/8/PPP2PPP/RNBQKBNR w KQkq - 0 4", "Qxd8+", "queen_trades checks"),
        ("rnbqkbnr/ppp2ppp/8/4p3/4P3/8/PPP2PPP/RNBQKBNR w KQkq - 0 4", "Qe2", "queen_moves"),
        ("rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2", "exd5", "pawn_trades"),
        ("r1bq1rk1/pp2ppbp/2np1np1/8/3NP3/2N1BP2/PPPQ2PP/2KR1B1R w - - 0 10", "h4", "pawn_storms"),
        ("r1bq1rk1/pp2ppbp/2np1np1/8/3NP3/2N1BP2/PPPQ2PP/2KR1B1R w - - 0 10", "Rg1", "rook_moves"),
        ("8/5pk1/8/8/8/8/5PK1/8 b - - 0 40", "Kg6", "active_king"),
    ],
)
def test_a_move_counts_for_just_the_traits_that_describe_it(model, fen, move, traits):
    [counts] = count_traits(model.assess(turn(fen, move)), [np.array([0])])
    assert {key for key, count in counts.items() if count.played} == set(traits.split())
    assert all(0 < counts[key].expected < 1 for key in traits.split())


def test_a_difference_that_one_game_makes_is_not_clear():
    steady = [Count(played=3, expected=2, variance=1.5)] * 30
    lopsided = [Count(played=2, expected=2, variance=1.5)] * 29 + [Count(played=32, expected=2, variance=1.5)]
    assert Tendency.over(steady).difference == Tendency.over(lopsided).difference == 0.5
    assert Tendency.over(steady).is_clear
    assert not Tendency.over(lopsided).is_clear
