"""Games as lists show them."""

from dataclasses import dataclass

from accounts.models import User
from play.keeping import name_of
from play.models import LiveGame
from play.starting import listed_classmates


@dataclass(frozen=True)
class ListedGame:
    game: LiveGame
    white: str
    black: str
    opponent: str
    is_your_turn: bool
    """Whether the viewer is to move, or to answer the offer."""


def seat_names(game: LiveGame, viewer: User) -> tuple[str, str]:
    """Until they accept, a classmate who keeps their name from the class is only their username."""

    def name(seated: User | None, *, offered: bool) -> str:
        is_asked = not offered and not game.moves and viewer.pk in game.players and seated != viewer
        if seated and is_asked and not listed_classmates(viewer).contains(seated):
            return seated.username
        return name_of(seated, game)

    return name(game.white, offered=game.offered_by_white), name(
        game.black, offered=not game.offered_by_white
    )


def listed(game: LiveGame, viewer: User) -> ListedGame:
    (white, black), is_white = seat_names(game, viewer), game.white_id == viewer.pk
    to_act = not game.offered_by_white if game.stage == game.Stage.OFFERED else game.white_to_move
    return ListedGame(game, white, black, black if is_white else white, is_white == to_act or bool(game.slip))


def open_games(player: User) -> list[ListedGame]:
    games = LiveGame.objects.of(player.pk).exclude(stage=LiveGame.Stage.OVER).select_related("white", "black")
    return [listed(game, player) for game in games]
