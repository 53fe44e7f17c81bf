"""The computer's turn: a job for the players' own lane."""

import datetime as dt
import random

import chess
import numpy as np

from coaching.cards.overview import focus_of
from coaching.forecasts.opponent import human_reply, seat_at
from coaching.forecasts.worker_model import worker_model
from coaching.reviews.worker_engine import worker_engine
from engine.chances import BLUNDER, MISTAKE
from engine.drills.composing import reason_of
from engine.drills.problem import Reason
from engine.material import after
from engine.moves.clock import Allowance
from engine.moves.decisions import game_decisions
from engine.moves.difficulty import difficulty
from engine.moves.model import shipped_weights
from engine.review.explain import explain_move
from play import clocks
from play.changing import add_move, changing
from play.keeping import speed_of_game
from play.models import LiveGame
from play.setting_tests import sets_a_test
from schemas.stored import to_json

GLANCE_NODES = 8_000
LONGEST_PAUSE, PAUSE_WITH_NO_CLOCK = 3.0, 0.7
"""Seconds for which the page holds its move back. Its clock is charged the whole of its thinking time."""
MOST_OF_ITS_CLOCK = 0.15
RECENT_PLIES = 8


def answer_move(game_id: int) -> None:
    worker_model(cuda=False)
    game = LiveGame.objects.filter(pk=game_id).first()
    if game is None or not game.computer_to_move or game.slip:
        return
    board, dice, seen = game.board(), random.Random(), list(game.moves)
    slip = _slip(board) if game.coached and game.judged < len(seen) else None
    move = None if slip else _reply(game, board, dice)
    spent = thinking_time(game, board, dice) if game.base else PAUSE_WITH_NO_CLOCK
    with changing(game):
        if game.moves != seen or not game.computer_to_move:
            return
        if move is None:
            game.slip = to_json(slip)
            return
        left = clocks.banked(game, board.turn) - (spent if clocks.is_running(game) else 0)
        add_move(game, board, move, left)
        game.turn_began += dt.timedelta(seconds=min(spent, LONGEST_PAUSE))


def thinking_time(game: LiveGame, board: chess.Board, dice: random.Random) -> float:
    """Seconds, drawn from what the move model expects of a player in that position with that clock."""
    recent, seat = board.copy(stack=RECENT_PLIES), seat_at(game.level or 0, speed_of_game(game))
    readings = game.clocks[len(game.clocks) - len(recent.move_stack) :]
    allowance = Allowance(game.base, game.increment)
    row = game_decisions(recent.root(), recent.move_stack, seat, seat, readings, allowance)[-1:]
    row["base"], row["bonus"] = game.base, game.increment
    expected = difficulty(shipped_weights(), row)
    seconds = float(np.expm1(dice.gauss(expected.log_time[0], expected.spread[0])))
    return min(max(seconds, 0.3), MOST_OF_ITS_CLOCK * clocks.banked(game, board.turn))


def _reply(game: LiveGame, board: chess.Board, dice: random.Random) -> chess.Move:
    focus = focus_of(game.players[0]) if game.coached else None
    prefers = sets_a_test(focus.habit if focus else "") if game.coached else None
    return human_reply(worker_engine(), board, seat_at(game.level or 0, speed_of_game(game)), dice, prefers)


def _slip(board: chess.Board) -> Reason | None:
    """Why the player's last move fails, if it is a blunder with a simple reason. A glance clears most."""
    engine, before = worker_engine(), board.copy()
    move = before.pop()
    engine.new_game()
    best, reply = (engine.search(after(one), GLANCE_NODES)[0] for one in (before, board))
    if best.chance - (100 - reply.chance) < MISTAKE:
        return None
    mistake = explain_move(engine, before.fen(), move.uci())
    return (
        reason_of(mistake) if mistake.pattern and mistake.win_before - mistake.win_after >= BLUNDER else None
    )
