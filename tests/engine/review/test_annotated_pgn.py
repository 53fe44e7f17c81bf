import io
import shutil
import subprocess

import chess
import chess.pgn
import pytest

from engine.review import review_game
from engine.review.annotate import annotated_pgn
from tests.engine.playing import DROPPED_KNIGHT, SCHOLARS_MATE, clocks, game

PGN_EXTRACT = shutil.which("pgn-extract") or shutil.which("/usr/games/pgn-extract")
GAMES = {
    "clocked": game(DROPPED_KNIGHT, chess.BLACK, clocks=clocks(300, [6] * 12)),
    "mated": game(SCHOLARS_MATE, chess.WHITE),
    "resigned after the blunder": game("1.e4 e5 2.Qg4 d5 3.a3", chess.BLACK),
    "set up": game("30...Ra2 31.Rd8#", chess.WHITE, fen="r5k1/5ppp/8/8/8/8/5PPP/3R2K1 b - - 0 30"),
    "no moves": game("", chess.BLACK),
}
HEADERS = {"White": 'Ann "the rook" \\ Lee', "Black": "Bo\nBerg", "Not a tag": "x", "Result": "1/2-1/2"}


@pytest.fixture(scope="module")
def exports(engine):
    return {
        name: annotated_pgn(lost, review_game(engine, lost, not lost.winner), not lost.winner, HEADERS)
        for name, lost in GAMES.items()
    }


@pytest.mark.parametrize("name", GAMES)
def test_python_chess_reads_back_the_game_that_was_played(exports, name):
    read = chess.pgn.read_game(io.StringIO(exports[name]))
    assert read.errors == []
    assert read.board().fen() == GAMES[name].start_fen
    assert tuple(move.uci() for move in read.mainline_moves()) == GAMES[name].moves
    assert read.headers["Result"] == ("1-0" if GAMES[name].winner else "0-1")
    assert read.headers["Black"] == "Bo Berg"


@pytest.mark.skipif(PGN_EXTRACT is None, reason="pgn-extract is not installed")
def test_pgn_extract_accepts_every_export_without_a_complaint(exports):
    text = "\n".join(exports.values())
    run = subprocess.run([PGN_EXTRACT, "-s"], input=text, capture_output=True, text=True, check=True)
    assert run.stderr == ""
    assert run.stdout.count("[Event ") == len(GAMES)


def test_the_decisive_move_carries_its_mark_sentence_arrows_eval_clock_and_better_line(exports):
    node = list(chess.pgn.read_game(io.StringIO(exports["clocked"])).mainline())[20]
    assert node.nags == {chess.pgn.NAG_BLUNDER}
    assert "knight on g5" in " ".join(node.comments)
    assert {arrow.color for arrow in node.arrows()} == {"green", "red"}
    assert node.eval().white().score() < -200
    assert node.clock() == 240
    assert len(node.parent.variations) == 2
