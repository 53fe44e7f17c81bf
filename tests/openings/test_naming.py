import random

import chess
import pytest

from games.record import GameRecord
from openings.naming import name_of, opening_of
from openings.network.dumps import read_openings
from openings.position_keys import positions_after
from openings.sharpness import is_sharp
from tests.openings.made_up import uci
from tests.reference_data import DATA, needs_reference_data

NAJDORF = "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6"


def after(line):
    return positions_after(uci(line))


def as_position(board):
    squares = "".join(piece.symbol() if (piece := board.piece_at(at)) else "." for at in chess.SQUARES)
    _, turn, rights, passant = board.epd(en_passant="xfen").split()
    return squares + turn + "".join(right if right in rights else "-" for right in "KQkq") + passant[0]


def test_replaying_agrees_with_python_chess_through_castling_promotion_and_en_passant():
    chance, seen = random.Random(0), set()
    for _ in range(40):
        board, expected = chess.Board(), []
        while board.ply() < 150 and (moves := list(board.legal_moves)):
            rare = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)]
            move = chance.choice(rare or moves)
            seen.add((board.is_castling(move), board.is_en_passant(move), bool(move.promotion)))
            board.push(move)
            expected.append(as_position(board))
        assert positions_after([move.uci() for move in board.move_stack]) == expected
    assert len(seen) == 4


def test_a_transposition_gets_the_same_name():
    named = name_of(after("Nf3 c5 e4 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 h4"))
    assert (named.opening.name, named.eco) == ("Sicilian Defense: Najdorf Variation", "B90")


@pytest.mark.parametrize(
    ("line", "white", "black"),
    [
        ("e4 c5 c3 h6", "Sicilian Defense: Alapin Variation", "Sicilian Defense"),
        ("e4 e5 Nf3 Nc6 Bb5 Nf6", "Ruy Lopez", "Ruy Lopez: Berlin Defense"),
        ("c4 h6", "English Opening", "Against the English Opening"),
    ],
)
def test_each_side_is_given_the_opening_that_it_chose(line, white, black):
    assert opening_of(after(line), white=True).name == white
    assert opening_of(after(line), white=False).name == black


def test_a_game_without_moves_has_no_name():
    assert name_of([]) is None
    assert opening_of([], white=False) is None


@pytest.mark.parametrize(
    ("line", "sharp"),
    [
        ("e4 e5 f4 exf4 Nf3 g5 Bc4 Bg7 d4 d6", True),
        ("e4 e6 d4 d5 exd5 exd5 Nf3 Nf6 Bd3 Bd6 O-O O-O", False),
        ("d4 Nf6 Nc3 g6 Bf4 Bg7 Qd2 O-O O-O-O", True),
        ("d4 d5 c4 dxc4 e3 e6 Bxc4 Nf6 Nf3 c5", False),
    ],
)
def test_a_kept_pawn_or_opposite_castling_is_sharp_and_an_exchange_is_not(line, sharp):
    assert is_sharp(after(line)) is sharp


@needs_reference_data
def test_names_agree_with_the_tags_of_a_lichess_dump():
    items = read_openings(DATA / "population" / "lichess-sample.pgn.zst", lambda _: None)
    games = [item for item in items if isinstance(item, GameRecord) and item.moves]
    same = sum(name_of(positions_after(game.moves)).name == game.opening for game in games)
    assert same > 0.9 * len(games) > 380
