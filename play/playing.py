"""What a player can do in a game under way, and a coach to end one."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import chess
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusal import Refused
from play import clocks
from play.changing import DRAW, add_move, changing, end, end_on_time, win_for
from play.models import LiveGame

Reason = LiveGame.Reason
PLIES_BETWEEN_OFFERS = 10


class OutOfStep(Refused):
    """The player has not seen the game as it stands."""


def make_move(player: User, game: LiveGame, ply: int, move: str, clock: float | None = None) -> None:
    """Ply 1 is the game's first move. A move that is sent twice is made once."""
    with changing(game):
        white = game.white_id == player.pk
        is_own = (len(game.moves) - ply) % 2 == (white == game.white_to_move)
        if is_own and ply > game.given and game.moves[ply - 1 : ply] == [move]:
            return
        _check_under_way(game)
        if ply != len(game.moves) + 1 or white != game.white_to_move:
            raise OutOfStep(_("It is not your turn for that move. The game has moved on."))
        board = game.board()
        if move not in (legal.uci() for legal in board.legal_moves):
            raise Refused(_("That is not a legal move here."))
        left = clocks.charge(game, timezone.now(), clock)
        if clocks.is_running(game) and left <= 0:
            end_on_time(game)
        else:
            add_move(game, board, chess.Move.from_uci(move), left)


def resign(player: User, game: LiveGame) -> None:
    """Before both sides have moved it calls the game off, unless a club night has paired it."""
    with changing(game):
        loss = win_for(game.white_id != player.pk)
        if (game.result, game.reason) == (loss, Reason.RESIGNED) or game.reason == Reason.CALLED_OFF:
            return
        _check_under_way(game)
        if len(game.moves) < game.given + 2 and not game.paired:
            end(game, "*", Reason.CALLED_OFF)
        else:
            end(game, loss, Reason.RESIGNED)


def leave_games(player: User) -> None:
    """Resign each game against a person and leave its seat, so that the game outlives the account."""
    games = LiveGame.objects.filter(white__isnull=False, black__isnull=False)
    for game in games.of(player.pk).under_way():
        with suppress(OutOfStep):
            resign(player, game)
    for seat in chess.COLOR_NAMES:
        games.filter(stage=LiveGame.Stage.OVER, **{seat: player}).update(**{seat: None})


def offer_draw(player: User, game: LiveGame) -> None:
    """Offer a draw, or accept the one on offer. An offer stands until the opponent moves."""
    with changing(game):
        white = game.white_id == player.pk
        if game.reason == Reason.AGREED or game.draw_offer == white:
            return
        _check_under_way(game)
        colour = chess.COLOR_NAMES[white]
        if game.level:
            raise Refused(_("The computer always plays on."))
        if game.draw_offer is not None:
            end(game, DRAW, Reason.AGREED)
        elif len(game.moves) < game.offered_at.get(colour, -PLIES_BETWEEN_OFFERS) + PLIES_BETWEEN_OFFERS:
            raise Refused(_("Play a few more moves before you offer again."))
        else:
            game.draw_offer, game.offered_at[colour] = white, len(game.moves)


def decline_draw(player: User, game: LiveGame) -> None:
    with changing(game):
        if game.draw_offer != (game.white_id == player.pk):
            game.draw_offer = None


def take_back(_player: User, game: LiveGame) -> None:
    """Undo the slip that a coached game has stopped at."""
    with _at_a_slip(game) as stopped:
        if stopped:
            game.moves.pop()
            game.fen, game.judged = game.board().fen(), len(game.moves)


def play_on(_player: User, game: LiveGame) -> None:
    with _at_a_slip(game) as stopped:
        if stopped:
            game.judged = len(game.moves)


def adjudicate(game: LiveGame, result: str) -> None:
    """A coach ends a game between two pupils."""
    with changing(game):
        if (game.result, game.reason) != (result, Reason.ADJUDICATED):
            _check_under_way(game)
            end(game, result, Reason.ADJUDICATED)


@contextmanager
def _at_a_slip(game: LiveGame) -> Iterator[bool]:
    with changing(game):
        if not game.coached:
            raise Refused(_("Only a coached game lets a move be taken back."))
        yield bool(game.slip)
        game.slip = ""


def _check_under_way(game: LiveGame) -> None:
    if game.stage == game.Stage.OFFERED:
        raise OutOfStep(_("The game has not begun."))
    if game.stage == game.Stage.OVER:
        raise OutOfStep(_("The game is over."))
