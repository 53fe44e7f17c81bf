"""Starting a game: against the computer at once, or as an offer to a classmate."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import chess
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusal import Refused
from games.fen import read_fen
from games.notation import board_after
from jobs.queue import enqueue
from play.changing import changing, end, tell_everyone
from play.models import LiveGame
from push.notices import notify

Stage = LiveGame.Stage
MOST_AT_ONCE = 10
LONGEST_BASE, LONGEST_INCREMENT, MOST_GIVEN = 3 * 3600, 180, 100


@dataclass(frozen=True)
class Terms:
    colour: str = "random"
    base: int = 0
    increment: int = 0
    fen: str = chess.STARTING_FEN
    moves: Sequence[str] = ()
    """A line from `fen`, after which play begins."""


def classmates_of(player: User) -> QuerySet[User]:
    others = User.objects.filter(memberships__classroom__memberships__student=player, is_active=True)
    return others.exclude(pk=player.pk).distinct()


def listed_classmates(player: User) -> QuerySet[User]:
    """The classmates who let their class see their name."""
    shown = User.objects.filter(
        memberships__on_ladder=True, memberships__classroom__memberships__student=player
    )
    return classmates_of(player).filter(pk__in=shown).order_by("first_name", "username")


@transaction.atomic
def play_computer(player: User, level: int, terms: Terms, *, coached: bool = False) -> LiveGame:
    if coached and terms.base:
        raise Refused(_("A coached game has no clock."))
    _check_room(player)
    game = new_game(*_seated(player, None, terms), terms, stage=Stage.PLAYING, level=level, coached=coached)
    # Its worker may need a moment to start, which the player's first move hides.
    enqueue("computer_move", game.pk, None)
    return game


@transaction.atomic
def offer_game(player: User, username: str, terms: Terms) -> LiveGame:
    """A new offer to the same classmate replaces the last."""
    if (opponent := classmates_of(player).filter(username=username).first()) is None:
        raise Refused(_("You can play only someone in one of your classes."))
    for earlier in LiveGame.objects.of(player.pk).of(opponent.pk).filter(stage=Stage.OFFERED):
        if _has_offered(earlier, player):
            call_off(player, earlier)
    _check_room(player)
    white, black = _seated(player, opponent, terms)
    return new_game(white, black, terms, stage=Stage.OFFERED, offered_by_white=white == player)


def accept(player: User, game: LiveGame) -> None:
    with changing(game):
        if game.stage == Stage.PLAYING:
            return
        if game.stage == Stage.OVER:
            raise Refused(_("That offer has been withdrawn."))
        if _has_offered(game, player):
            raise Refused(_("It is for your classmate to accept."))
        if not classmates_of(player).filter(pk__in=game.players).exists():
            raise Refused(_("You can play only someone in one of your classes."))
        game.stage, game.started, game.turn_began = Stage.PLAYING, timezone.now(), timezone.now()
    _tell_earlier(game)


def call_off(_player: User, game: LiveGame) -> None:
    """Decline an offer, or withdraw it."""
    with changing(game):
        if game.stage == Stage.PLAYING:
            raise Refused(_("The game has begun."))
        if game.stage == Stage.OFFERED:
            end(game, "*", LiveGame.Reason.CALLED_OFF)
    _tell_earlier(game)


def rematch(player: User, game: LiveGame) -> LiveGame:
    """The same terms with the other colours. If the opponent has offered it already, it begins."""
    with changing(game):
        if game.stage != Stage.OVER:
            raise Refused(_("The game has not ended."))
        if game.rematch and game.rematch.reason != LiveGame.Reason.CALLED_OFF:
            if game.rematch.stage == Stage.OFFERED and not _has_offered(game.rematch, player):
                accept(player, game.rematch)
            return game.rematch
        colour, opponent = ("black", game.black) if game.white == player else ("white", game.white)
        terms = Terms(colour, game.base, game.increment, game.start_fen, game.moves[: game.given])
        if opponent:
            game.rematch = offer_game(player, opponent.username, terms)
        elif game.level:
            game.rematch = play_computer(player, game.level, terms, coached=game.coached)
        else:
            raise Refused(_("Your opponent has left the site."))
        return game.rematch


def new_game(white: User | None, black: User | None, terms: Terms, **columns: object) -> LiveGame:
    if terms.increment and not terms.base:
        raise Refused(_("A clock with an increment needs some time to start with."))
    try:
        start = read_fen(terms.fen).fen()
        board = board_after(start, terms.moves)
    except ValueError as error:
        raise Refused(str(error)) from None
    if board.is_game_over(claim_draw=True) or not all(board.move_stack):
        raise Refused(_("No game can be played on from that position."))
    game = LiveGame.objects.create(
        white=white,
        black=black,
        start_fen=start,
        moves=[move.uci() for move in board.move_stack],
        given=len(terms.moves),
        judged=len(terms.moves),
        fen=board.fen(),
        base=terms.base,
        increment=terms.increment,
        clocks=[terms.base] * len(terms.moves) if terms.base else [],
        **columns,
    )
    tell_everyone(game, new_stage=True)
    return game


def _tell_earlier(game: LiveGame) -> None:
    """The game before shows whether its rematch is on offer."""
    for earlier in LiveGame.objects.filter(rematch=game).values_list("pk", flat=True):
        notify("game", earlier)


def _has_offered(game: LiveGame, player: User) -> bool:
    return game.offered_by_white == (game.white_id == player.pk)


def _seated(player: User, opponent: User | None, terms: Terms) -> tuple[User | None, User | None]:
    is_white = random.random() < 0.5 if terms.colour == "random" else terms.colour == "white"
    return (player, opponent) if is_white else (opponent, player)


def _check_room(player: User) -> None:
    open_games = LiveGame.objects.of(player.pk).exclude(stage=Stage.OVER)
    own = [game for game in open_games if game.stage == Stage.PLAYING or _has_offered(game, player)]
    if len(own) >= MOST_AT_ONCE:
        raise Refused(_("You have %(count)d games open. Finish or resign one first.") % {"count": len(own)})
