"""No engine for a game under way."""

from collections.abc import Sequence

import chess
from django.utils.translation import gettext as _

from accounts.refusal import Refused
from play.models import LiveGame


def refuse_help(player_id: int | None, fen: str, moves: Sequence[str]) -> None:
    """Refuse a question to the engine that starts from, or passes through, the position of one's own game."""
    games = LiveGame.objects.under_way().of(player_id).filter(coached=False) if player_id else ()
    if not (
        standing := {game.fen.split()[0] for game in games if game.moves or game.fen != chess.STARTING_FEN}
    ):
        return
    board = chess.Board(fen)
    passed = {board.board_fen()}
    for move in moves:
        board.push_uci(move)
        passed.add(board.board_fen())
    if passed & standing:
        raise Refused(
            _("That is the position of a game that you are playing. The engine waits until it ends.")
        )
