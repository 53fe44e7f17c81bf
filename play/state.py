"""A game as its page and the API are given it."""

from collections.abc import Sequence
from dataclasses import dataclass

import chess
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import Viewer
from accounts.models import User
from accounts.preferences import preferences_of
from engine.drills.problem import Reason
from engine.reasons.patterns import PATTERNS
from play import clocks
from play.access import watched_by
from play.keeping import kept_copies
from play.models import LiveGame
from push.feeds import States
from schemas.replies import reply
from schemas.stored import from_json
from translations import gettext_noop

OUTCOMES = {
    "1-0": gettext_noop("White won"),
    "0-1": gettext_noop("Black won"),
    "1/2-1/2": gettext_noop("Drawn"),
}
LOSSES = {
    ("1-0", "resigned"): gettext_noop("Black resigned"),
    ("0-1", "resigned"): gettext_noop("White resigned"),
    ("1-0", "flag"): gettext_noop("Black ran out of time"),
    ("0-1", "flag"): gettext_noop("White ran out of time"),
}
"""They name the loser, who reads the same words as the winner."""
REASONS = {
    "mate": gettext_noop("checkmate"),
    "agreed": gettext_noop("both players agreed"),
    "stalemate": gettext_noop("stalemate, with no legal move and no check"),
    "repetition": gettext_noop("the same position came three times"),
    "fifty_moves": gettext_noop("fifty moves went by with no capture or pawn move"),
    "bare": gettext_noop("neither side has enough left to give mate"),
    "flag_and_bare": gettext_noop("time ran out, but the other side has too little left to give mate"),
    "too_long": gettext_noop("the game reached 300 moves"),
    "adjudicated": gettext_noop("the coach decided it"),
}


@dataclass(frozen=True)
class Clocks:
    white: float
    black: float


@dataclass(frozen=True)
class Slip:
    title: str
    why: str
    line: tuple[str, ...]
    """The moves that show it, from the position before the slip."""


@dataclass(frozen=True)
class Rematch:
    id: int
    stage: str
    yours: bool
    """Whether the viewer offered it."""


@dataclass(frozen=True)
class GameState:
    id: int
    version: int
    stage: str
    colour: str | None
    """The viewer's. None for a coach who watches."""
    offered_by: str
    computer: int | None
    """The level of the computer, if one side is."""
    coached: bool
    start: str
    moves: list[str]
    given: int
    clocks: Clocks | None
    running: bool
    pause: float
    """Seconds until the turn begins."""
    draw_offer: str | None
    slip: Slip | None
    result: str
    reason: str
    outcome: str
    """The result and its reason in words."""
    rematch: Rematch | None
    walk_url: str | None


def state_for(user: User, game: LiveGame) -> GameState:
    now, white = timezone.now(), {game.white_id: True, game.black_id: False}.get(user.pk)
    left = [round(max(0.0, clocks.seconds_left(game, side, now)), 2) for side in chess.COLORS]
    copy = kept_copies(game).filter(player=user).values_list("pk", flat=True).first() if game.reason else None
    result, reason = _ending(game)
    return GameState(
        id=game.pk,
        version=game.version,
        stage=game.stage,
        colour=_colour(white),
        offered_by=chess.COLOR_NAMES[game.offered_by_white],
        computer=game.level,
        coached=game.coached,
        start=game.start_fen,
        moves=game.moves,
        given=game.given,
        clocks=Clocks(*left) if game.base else None,
        running=clocks.is_running(game),
        pause=round(max(0.0, (game.turn_began - now).total_seconds()), 2),
        draw_offer=_colour(game.draw_offer),
        slip=_slip(from_json(game.slip, Reason)) if game.slip else None,
        result=result,
        reason=reason,
        outcome=_outcome(result, reason),
        rematch=_rematch(game.rematch, user) if game.rematch else None,
        walk_url=reverse("coaching:walk", args=[copy]) if copy and game.moves[1:] else None,
    )


def game_states(game_id: int, viewers: Sequence[Viewer]) -> States:
    game = LiveGame.objects.select_related("rematch").filter(pk=game_id).first()

    def state(user: Viewer) -> object:
        if game is None or not isinstance(user, User):
            return None
        if user.pk not in game.players and not watched_by(user).filter(pk=game_id).exists():
            return None
        with preferences_of(user):
            return reply(state_for(user, game))

    return list(map(state, viewers))


def _colour(white: bool | None) -> str | None:
    return None if white is None else chess.COLOR_NAMES[white]


def _rematch(again: LiveGame, user: User) -> Rematch:
    return Rematch(again.pk, again.stage, again.offered_by_white == (again.white_id == user.pk))


def _slip(reason: Reason) -> Slip:
    return Slip(PATTERNS[reason.pattern].title if reason.pattern in PATTERNS else "", reason.why, reason.line)


def _ending(game: LiveGame) -> tuple[str, str]:
    """The result and its reason. A coach's correction of a club night's game is in the players' copies."""
    copy = kept_copies(game).first() if game.paired and game.reason else None
    if copy and copy.record.result != game.result and copy.record.result in OUTCOMES:
        return copy.record.result, LiveGame.Reason.ADJUDICATED
    return game.result, game.reason


def _outcome(result: str, reason: str) -> str:
    if reason == LiveGame.Reason.CALLED_OFF:
        return _("The game was called off.")
    if not reason:
        return ""
    why = LOSSES.get((result, reason)) or REASONS[reason]
    return f"{_(OUTCOMES[result])}: {_(why)}."
