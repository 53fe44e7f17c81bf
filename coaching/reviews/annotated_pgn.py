"""A stored game as PGN, with its review written in."""

from dataclasses import replace
from io import StringIO

import chess.pgn

from coaching.reviews.played_game import played_game
from coaching.reviews.stored_tags import correction_of, explanation_of, tags_of
from engine.review.annotate import annotated_pgn
from games.models import Game
from games.pgn import write_game


def game_pgn(game: Game) -> str:
    plain = write_game(game.record)
    if not hasattr(game, "review"):
        return plain
    review, explanation = game.review.findings, explanation_of(game)
    tags = tags_of(game.review, correction_of(game))
    decisive = review.decisive and replace(review.decisive, tags=tags, explanation=explanation)
    review = replace(review, tags=tags, decisive=decisive, explanation=explanation)
    headers = dict(chess.pgn.read_headers(StringIO(plain)) or {})
    return annotated_pgn(played_game(game.record), review, game.as_white, headers)
