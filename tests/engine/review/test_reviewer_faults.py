"""Faults that players report in other reviewers."""

from dataclasses import replace

import chess
import pytest

from engine.chances import MATE
from engine.review import review_game
from engine.review.explain import explain_move
from engine.review.findings import Effort, Verdict
from games.record import Ending
from tests.engine.playing import DROPPED_KNIGHT, QUIET_OPENING, board_after, clocks, game, habits
from tests.games.pgn.samples import pgn, read_one

LADDER_MATE = "8/8/8/4k3/8/8/R7/1R4K1 w - - 0 50"
LADDER = "50.Ra4 Kd5 51.Rb5+ Kc6 52.Rh5 Kb6 53.Rg4 Kc6 54.Rg6+ Kd7 55.Rh7+ Ke8 56.Rg8#"


def test_the_only_legal_move_is_not_blamed_even_where_the_files_evals_fall(engine):
    fen = "r5k1/5ppp/8/8/8/8/3R1PPP/3R2K1 b - - 0 30"
    lost = game("30...Kh8 31.Rd8+ Rxd8 32.Rxd8#", chess.WHITE, fen=fen, hints=(0, 0, MATE - 1, None))
    found = review_game(engine, lost, chess.BLACK)
    assert 3 not in [mistake.ply for mistake in (found.decisive, *found.turning_points) if mistake]


def test_the_engines_own_choice_is_not_blamed_and_the_blame_moves_earlier(engine):
    # The file's evals notice the fork a move late, when White saves the queen.
    moves = "1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5 4.Nxe5 Nxe5 5.d4 Nxc4 6.dxc5"
    hints = (30, 30, 30, 30, 30, 30, -100, -100, -100, -100, -600)
    found = review_game(engine, game(moves, chess.BLACK, hints=hints), chess.WHITE)
    assert found.decisive.ply == 7
    assert found.decisive.played != found.decisive.best


def test_explain_calls_the_best_move_of_a_lost_position_no_mistake(engine):
    found = explain_move(engine, "r2R3k/5ppp/8/8/8/8/5PPP/3R2K1 b - - 0 31", "Rxd8")
    assert found.tags == ()
    assert "is not a mistake" in found.explanation


@pytest.mark.parametrize(("side", "blind_ply"), [(chess.WHITE, 3), (chess.BLACK, 3), (chess.WHITE, 2)])
def test_a_long_mate_that_the_files_evals_lose_sight_of_is_no_blunder(engine, side, blind_ply):
    hints = [MATE - 12 + ply // 2 for ply in range(1, 13)]
    hints[blind_ply - 1] = 0
    found = review_game(engine, game(LADDER, chess.WHITE, fen=LADDER_MATE, hints=tuple(hints)), side)
    assert (found.decisive, found.turning_points) == (None, ())


def test_a_mate_that_our_own_search_loses_sight_of_is_no_blunder(engine, monkeypatch):
    blind_spot = board_after(LADDER.partition(" Kd7")[0], LADDER_MATE).fen()
    search = engine.search

    def blinkered(board, nodes, **options):
        lines = search(board, max(nodes, 10_000), **options)
        return (replace(lines[0], score=0),) if board.fen() == blind_spot else lines

    monkeypatch.setattr(engine, "search", blinkered)
    found = review_game(engine, game(LADDER, chess.WHITE, fen=LADDER_MATE), chess.WHITE, effort=Effort.SCAN)
    assert found.turning_points == ()
    assert min(found.win_chances) > 80


def test_a_slow_slide_blames_no_move_and_gets_no_tag(engine):
    hints = tuple(-40 * ((ply + 1) // 2) for ply in range(1, 21))
    found = review_game(engine, game(QUIET_OPENING, chess.BLACK, hints=hints), chess.WHITE)
    assert (found.verdict, found.decisive, found.tags) == (Verdict.GRADUAL, None, ())
    assert "outplayed gradually in the opening" in found.explanation


def test_a_disconnection_is_not_a_flag(engine):
    left = game(QUIET_OPENING, chess.BLACK, ending="left", clocks=clocks(300, [5] * 9))
    found = review_game(engine, left, chess.WHITE)
    assert habits(found) == []
    assert "disconnected" in found.explanation


def test_a_win_on_time_is_not_a_resignation(engine):
    record = read_one(pgn(QUIET_OPENING, "0-1", Site="Chess.com", Termination="opponent won on time"))
    assert record.ending == Ending.FLAG
    flagged = game(QUIET_OPENING, chess.BLACK, ending=record.ending, clocks=clocks(300, [33] * 9))
    found = review_game(engine, flagged, chess.WHITE)
    assert habits(found) == ["time_trouble"]
    assert "resign" not in found.explanation


def test_a_berserked_clock_is_not_time_trouble(engine):
    halved = clocks(300, [16] * 9 + [2, 1, 1], start=150)
    blundered = review_game(engine, game(DROPPED_KNIGHT, chess.BLACK, clocks=halved), chess.WHITE)
    flagged = review_game(engine, game(QUIET_OPENING, chess.BLACK, ending="flag", clocks=halved), chess.WHITE)
    assert habits(blundered) == ["hanging_piece"]
    assert habits(flagged) == []
    assert "berserk" in flagged.explanation
