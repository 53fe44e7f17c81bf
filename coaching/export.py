"""A stored game as PGN, with its review written in."""

from dataclasses import replace
from io import StringIO

import chess.pgn

from coaching.played import played_game
from coaching.replay import summarise
from engine.annotate import annotated_pgn
from games.models import Game
from games.pgn import write_game


def game_pgn(game: Game) -> str:
    plain = write_game(game.record)
    if not hasattr(game, "review"):
        return plain
    summary = summarise(game)
    review = game.review.findings
    tags = tuple(finding.tag for finding in summary.findings)
    decisive = review.decisive and replace(review.decisive, tags=tags, explanation=summary.explanation)
    review = replace(review, tags=tags, decisive=decisive, explanation=summary.explanation)
    headers = dict(chess.pgn.read_headers(StringIO(plain)) or {})
    return annotated_pgn(played_game(game.record), review, game.as_white, headers)
