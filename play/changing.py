"""Changing a game: one change at a time, on its newest state, and everyone told afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager

import chess
from django.db import transaction
from django.http import Http404
from django.utils import timezone

from accounts.events import announce
from accounts.models import Membership
from jobs.queue import enqueue
from play import clocks
from play.keeping import keep_for_players
from play.models import LiveGame
from push.notices import notify

Reason = LiveGame.Reason
DRAW = "1/2-1/2"
MOST_PLIES = 600


@contextmanager
def changing(game: LiveGame) -> Iterator[None]:
    """The clocks are brought up to date first, and that stands even if the change is then refused."""
    settle(game)
    with _locked(game):
        yield


def settle(game: LiveGame) -> None:
    """Give back the time of an outage, and let a flag fall."""
    now = timezone.now()
    was_down = game.witnessed and now - game.witnessed >= clocks.OUTAGE and game.stage == game.Stage.PLAYING
    if was_down or clocks.is_out_of_time(game, now):
        with _locked(game):
            clocks.give_back_outage(game, now)
            if clocks.is_out_of_time(game, now):
                end_on_time(game)


def bring_up_to_date(game: LiveGame) -> None:
    """Someone is looking at the game. If the computer's turn has failed, it is tried again."""
    settle(game)
    if game.computer_to_move and not game.slip and timezone.now() - game.turn_began > clocks.OUTAGE:
        enqueue("computer_move", game.pk, None)


def add_move(game: LiveGame, board: chess.Board, move: chess.Move, seconds_left: float) -> None:
    """Make a legal move, from `board`, and end the game if the rules do."""
    if game.base:
        game.clocks.append(round(seconds_left + (game.increment if clocks.is_running(game) else 0), 2))
    if game.draw_offer != board.turn:
        game.draw_offer = None
    board.push(move)
    game.moves.append(move.uci())
    game.fen, game.turn_began = board.fen(), timezone.now()
    if board.is_checkmate():
        end(game, win_for(not board.turn), Reason.MATE)
    elif reason := _drawn_by_rule(board):
        end(game, DRAW, reason)


def end(game: LiveGame, result: str, reason: str) -> None:
    game.stage, game.result, game.reason = game.Stage.OVER, result, reason
    game.draw_offer, game.slip, game.turn_began = None, "", timezone.now()


def end_on_time(game: LiveGame) -> None:
    winner = not game.white_to_move
    if chess.Board(game.fen).has_insufficient_material(winner):
        end(game, DRAW, Reason.FLAG_AND_BARE)
    else:
        end(game, win_for(winner), Reason.FLAG)


def win_for(white: bool) -> str:
    return "1-0" if white else "0-1"


def tell_everyone(game: LiveGame, *, new_stage: bool) -> None:
    notify("game", game.pk)
    for classroom in Membership.objects.filter(student=game.players[0]).values_list("classroom", flat=True):
        notify("class", classroom)
    for player in game.players if new_stage else ():
        notify("player", player)
    if game.computer_to_move and not game.slip:
        enqueue("computer_move", game.pk, None)


@contextmanager
def _locked(game: LiveGame) -> Iterator[None]:
    with transaction.atomic():
        try:
            game.refresh_from_db(from_queryset=LiveGame.objects.select_for_update())
        except LiveGame.DoesNotExist:
            raise Http404 from None
        stage = game.stage
        yield
        game.version += 1
        game.save()
        if game.stage != stage and game.result != "*":
            if game.paired:
                announce("game_played", game)
            else:
                keep_for_players(game, game.players)
        tell_everyone(game, new_stage=game.stage != stage)


def _drawn_by_rule(board: chess.Board) -> str | None:
    """Nobody has to claim these, as a beginner would not know to."""
    rules = (
        (Reason.STALEMATE, board.is_stalemate()),
        (Reason.BARE, board.is_insufficient_material()),
        (Reason.REPETITION, board.is_repetition(3)),
        (Reason.FIFTY_MOVES, board.is_fifty_moves()),
        (Reason.TOO_LONG, len(board.move_stack) >= MOST_PLIES),
    )
    return next((reason for reason, applies in rules if applies), None)
