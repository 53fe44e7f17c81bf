"""The variations that a player or a coach saves on a game."""

import io

import chess
import chess.pgn
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusal import Refused
from coaching.models import Variations
from games.models import Game
from games.pgn.limits import MAX_VARIATION_DEPTH


class _Strict(chess.pgn.GameBuilder[chess.pgn.Game]):
    def begin_variation(self) -> None:
        if len(self.variation_stack) > MAX_VARIATION_DEPTH:
            raise Refused(
                _("Variations can be nested %(limit)d deep at most.") % {"limit": MAX_VARIATION_DEPTH}
            )
        super().begin_variation()

    def handle_error(self, error: Exception) -> None:
        raise Refused(_("Those variations are not legal chess: %(fault)s") % {"fault": str(error)[:100]})


def variations_of(game: Game, author: User) -> str:
    return game.variations.filter(author=author).values_list("pgn", flat=True).first() or ""


def save_variations(game: Game, author: User, pgn: str) -> None:
    """The PGN's main line must begin with the game's moves."""
    tree = chess.pgn.read_game(io.StringIO(pgn), Visitor=_Strict)
    moves = tuple(move.uci() for move in tree.mainline_moves()) if tree else ()
    start = game.record.start_fen or chess.STARTING_FEN
    if not tree or tree.board().fen() != start or moves[: game.plies] != game.record.moves:
        raise Refused(_("Those variations are of another game."))
    Variations.objects.update_or_create(game=game, author=author, defaults={"pgn": pgn})
