"""A game's clocks. They start once each side has moved, and only the server's time counts."""

import datetime as dt

import chess

from play.models import LiveGame

LAG, RESERVE = 1.0, 20.0
"""Seconds that a move may spend on its way: its own, and the game's reserve for a dropped network."""
OUTAGE = dt.timedelta(seconds=4)
"""If nothing has witnessed a game for this long, the site was down."""
RECONNECTING = dt.timedelta(seconds=3)


def is_running(game: LiveGame) -> bool:
    return bool(game.base) and game.stage == game.Stage.PLAYING and len(game.moves) >= game.given + 2


def banked(game: LiveGame, white: bool) -> float:
    """A side's seconds as its last move left them."""
    own = game.clocks[-2 if white == game.white_to_move else -1 :: -2]
    return float(own[0] if own else game.base)


def seconds_left(game: LiveGame, white: bool, now: dt.datetime) -> float:
    """It is negative once the time is up. The turn may begin in a moment, after the computer's pause."""
    if not (is_running(game) and white == game.white_to_move):
        return 0.0 if has_flagged(game, white) else banked(game, white)
    return banked(game, white) - max(0.0, (now - game.turn_began).total_seconds())


def has_flagged(game: LiveGame, white: bool) -> bool:
    return game.reason in (game.Reason.FLAG, game.Reason.FLAG_AND_BARE) and white == game.white_to_move


def is_out_of_time(game: LiveGame, now: dt.datetime) -> bool:
    """The flag waits for a move that may be on its way. The computer's never falls."""
    return (
        is_running(game) and not game.computer_to_move and seconds_left(game, game.white_to_move, now) < -LAG
    )


def charge(game: LiveGame, now: dt.datetime, claimed: float | None) -> float:
    """What the mover has left as they move. `claimed`, from their own clock, is believed within limits."""
    white = game.white_to_move
    left, colour = seconds_left(game, white, now), chess.COLOR_NAMES[white]
    if claimed is None or claimed <= left:
        return left
    used = game.lag_used.get(colour, 0)
    believed = min(claimed, banked(game, white), left + LAG + RESERVE - used)
    game.lag_used[colour] = round(used + max(0, believed - left - LAG), 2)
    return float(believed)


def give_back_outage(game: LiveGame, now: dt.datetime) -> bool:
    """Nobody's clock runs while the site is down. Returns whether it was."""
    if game.witnessed is None or now - game.witnessed < OUTAGE:
        return False
    lost = now - max(game.witnessed, game.turn_began)
    game.turn_began, game.witnessed = game.turn_began + lost + RECONNECTING, now
    return True
