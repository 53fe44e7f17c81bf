import random
from dataclasses import replace

import chess
import pytest

from engine.game import PlayedGame
from engine.habits import HABITS
from engine.review import review_game
from engine.review.findings import Effort, Verdict
from engine.uci.stockfish import Stockfish
from games.record import Skipped
from tests.engine.playing import DROPPED_KNIGHT, QUIET_OPENING, SCHOLARS_MATE, game, habits
from tests.games.pgn.samples import pgn, read_one

LOST = game(DROPPED_KNIGHT, chess.BLACK)


def test_a_loss_is_traced_to_its_move_with_a_win_chance_for_every_position(engine):
    found = review_game(engine, LOST, chess.WHITE)
    assert (found.verdict, found.decisive.ply, found.decisive.played) == (Verdict.MOVE, 21, "f3g5")
    assert found.decisive.refutation[0] == "h6g5"
    assert len(found.win_chances) == len(found.eval_sources) == len(LOST.moves) + 1
    assert found.eval_sources[20:22] == "dd"
    assert 0 < found.nodes < 1_200_000


def test_a_review_is_the_same_on_a_fresh_engine_and_after_other_games(engine):
    review_game(engine, game(SCHOLARS_MATE, chess.WHITE), chess.BLACK)
    seasoned = review_game(engine, LOST, chess.WHITE)
    with Stockfish() as fresh:
        assert review_game(fresh, LOST, chess.WHITE) == seasoned


def test_a_files_evals_save_nodes_and_our_engine_still_confirms_the_move(engine):
    hinted = game(DROPPED_KNIGHT, chess.BLACK, hints=(20,) * 20 + (-500,) * 6)
    with_evals, without = (review_game(engine, hinted, chess.WHITE, use_hints=use) for use in (True, False))
    assert with_evals.decisive.ply == without.decisive.ply == 21
    assert 0 < with_evals.nodes < without.nodes
    assert "f" in with_evals.eval_sources
    assert without == review_game(engine, LOST, chess.WHITE)


def test_a_blunder_that_went_unpunished_in_a_win_still_shows_its_habit(engine):
    won = game(f"{QUIET_OPENING} 11.Ng5 Kh8 12.Nxf7+ Kh7 13.Nxd8", chess.WHITE)
    found = review_game(engine, won, chess.WHITE, effort=Effort.SCAN)
    assert (found.verdict, found.decisive, found.tags) == (Verdict.NOT_LOST, None, ())
    assert [(slip.ply, habits(slip)) for slip in found.turning_points] == [(21, ["hanging_piece"])]
    assert found.nodes < 200_000


def test_stalemating_a_lone_king_is_a_turning_point_of_the_draw(engine):
    drawn = game("60.Qg6", None, fen="7k/8/8/5Q2/8/8/8/K7 w - - 0 60")
    [slip] = review_game(engine, drawn, chess.WHITE, effort=Effort.SCAN).turning_points
    assert "stalemate" in slip.explanation


def test_a_full_review_looks_deeply_at_every_position(engine):
    found = review_game(engine, game("1.f3 e5 2.g4 Qh4#", chess.BLACK), chess.BLACK, effort=Effort.FULL)
    assert found.eval_sources == "ddddr"


def test_a_set_up_position_with_black_to_move_keeps_its_move_numbers(engine):
    lost = game("30...Ra2 31.Rd8#", chess.WHITE, fen="r5k1/5ppp/8/8/8/8/5PPP/3R2K1 b - - 0 30")
    found = review_game(engine, lost, chess.BLACK)
    assert found.decisive.ply == 1
    assert found.explanation.startswith("30...Ra2 allowed a back-rank mate")


def test_a_set_up_position_that_was_lost_from_the_start_blames_no_move(engine):
    lost = game("1...Kd5 2.Qd1+", chess.WHITE, fen="8/8/8/4k3/8/8/8/Q3K3 b - - 0 1")
    found = review_game(engine, lost, chess.BLACK)
    assert found.decisive is None
    assert "against you from the start" in found.explanation


def test_chess960_is_skipped_by_name_before_it_reaches_the_reviewer():
    fen = chess.Board.from_chess960_pos(7).fen()
    skipped = read_one(pgn("1. e4 e5", Variant="Chess960", SetUp="1", FEN=fen))
    assert isinstance(skipped, Skipped)
    assert "Chess960" in skipped.reason


@pytest.mark.parametrize("seed", range(6))
def test_every_line_and_square_in_a_review_of_wild_play_is_on_the_board(engine, seed):
    chance, board = random.Random(seed), chess.Board()
    while board.ply() < 30 + 10 * seed and not board.is_game_over():
        board.push(chance.choice(list(board.legal_moves)))
    wild = PlayedGame(tuple(move.uci() for move in board.move_stack), winner=board.turn == chess.BLACK)
    found = review_game(engine, wild, board.turn, effort=Effort.SCAN)
    mistakes = [mistake for mistake in (found.decisive, *found.turning_points) if mistake]
    assert mistakes
    for mistake in mistakes:
        assert mistake.played == wild.moves[mistake.ply - 1] != mistake.best
        assert len(mistake.tags) <= 2
        assert set(habits(mistake)) <= {habit.key for habit in HABITS}
        assert {name for tag in mistake.tags for name in tag.squares} <= set(chess.SQUARE_NAMES)
        lines = [mistake.best_line, (mistake.played, *mistake.refutation), *(t.line for t in mistake.tags)]
        for line in lines:
            position = chess.Board(mistake.fen)
            assert all(position.push_uci(move) for move in line)


def test_a_brief_review_has_the_same_ruling_and_chances_for_fewer_nodes(engine):
    twice = game(f"{QUIET_OPENING} 11.Ng5 Kh8 12.Qh5 Nxh5 13.Ngf3 Nf4", chess.BLACK)
    brief, whole = (review_game(engine, twice, chess.WHITE, brief=one) for one in (True, False))
    assert (brief.decisive, brief.tags, brief.win_chances) == (whole.decisive, whole.tags, whole.win_chances)
    assert [(slip.ply, habits(slip)) for slip in brief.turning_points] == [(21, ["hanging_piece"])]
    assert (brief.brief, whole.brief) == (True, False)
    assert brief.nodes < whole.nodes


def test_an_engines_budget_scales_the_searches_for_the_ruling(engine, monkeypatch):
    usual = review_game(engine, LOST, chess.WHITE, brief=True)
    monkeypatch.setattr(engine, "fit", replace(engine.fit, budget=engine.fit.budget / 4))
    cheaper = review_game(engine, LOST, chess.WHITE, brief=True)
    assert cheaper.decisive.ply == usual.decisive.ply
    assert cheaper.nodes < usual.nodes * 2 / 3  # The searches for its reason are not scaled.
