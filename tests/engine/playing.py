"""Shorthand for writing games and positions in a test."""

import re

import chess

from engine.game import Clocks, PlayedGame

SCHOLARS_MATE = "1.e4 e5 2.Bc4 Nc6 3.Qh5 Nf6 4.Qxf7#"
QUIET_OPENING = (
    "1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5 4.c3 Nf6 5.d3 d6 6.O-O O-O 7.Re1 a6 8.Bb3 Ba7 9.h3 h6 10.Nbd2 Re8"
)
DROPPED_KNIGHT = f"{QUIET_OPENING} 11.Ng5 hxg5 12.Nf3 g4 13.hxg4 Bxg4"
"""White's 11th move, ply 21, gives a knight away."""


def board_after(text, fen=chess.STARTING_FEN):
    board = chess.Board(fen)
    for san in re.sub(r"\d+\.+", " ", text).split():
        board.push_san(san)
    return board


def fen_after(text):
    return board_after(text).fen()


def game(text, winner, *, fen=chess.STARTING_FEN, **details):
    moves = tuple(move.uci() for move in board_after(text, fen).move_stack)
    return PlayedGame(moves, winner, start_fen=fen, **details)


def clocks(base, white, *, increment=0, start=None):
    """White's thinking times, from the second move on. Black takes five seconds a move."""
    left, remaining = base if start is None else start, []
    for number, spent in enumerate((increment, *white)):
        left += increment - spent
        remaining += [left, base - 5 * number]
    return Clocks(tuple(remaining), base, increment)


def habits(found):
    return [tag.habit for tag in found.tags]
