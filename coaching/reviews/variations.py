"""The variations that a player or a coach saves on a game."""

import chess
import chess.pgn
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.access import students_of
from accounts.locks import in_turn
from accounts.models import User
from accounts.refusal import Refused
from accounts.versions import check_version, version_of
from coaching.models import Variations
from games.board_tree import PastedTree, board_tree, pasted_tree
from games.models import Game
from games.pgn.limits import MAX_TREE_MOVES
from games.pgn.tree_file import only_game


def variations_of(game: Game, author: User) -> str:
    return game.variations.filter(author=author).values_list("pgn", flat=True).first() or ""


def variations_version(game: Game, author: User) -> str:
    return version_of(variations_of(game, author))


def saved_tree(game: Game, author: User) -> PastedTree | None:
    """The author's saved lines for the game's board; None if there are none."""
    return lines_tree(pgn) if (pgn := variations_of(game, author)) else None


def lines_without_a_game(author: User) -> QuerySet[Variations]:
    """What the author saved on games that have been deleted: their own, and their present students'."""
    seen = Q(player=author) | Q(player__in=students_of(author))
    return Variations.objects.filter(seen, author=author, game=None).order_by("-pk")


def lines_tree(pgn: str) -> PastedTree:
    try:
        return pasted_tree(pgn)
    except ValueError as error:
        return PastedTree(tree=board_tree(chess.pgn.Game()), left_out=str(error))


def save_variations(game: Game, author: User, pgn: str, version: str = "") -> str:
    """Store the lines as sent, and give their version. Their main line must begin with the game's moves."""
    try:
        tree = only_game(pgn, MAX_TREE_MOVES)
    except ValueError as error:
        raise Refused(_("Those variations cannot be saved. %(fault)s") % {"fault": error}) from None
    moves = tuple(move.uci() for move in tree.mainline_moves())
    start = game.record.start_fen or chess.STARTING_FEN
    if tree.board().epd() != chess.Board(start).epd() or moves[: game.plies] != game.record.moves:
        raise Refused(_("Those variations are of another game."))
    with in_turn(f"variations of {author.pk}"):
        check_version(version, variations_version(game, author), version_of(pgn))
        subject = ", ".join(map(str, filter(None, (game.opponent or "?", game.date))))[:200]
        saved = {"pgn": pgn, "player_id": game.player_id, "subject": subject}
        Variations.objects.update_or_create(game=game, author=author, defaults=saved)
    return version_of(pgn)
