"""A line of moves, ready for a board."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import chess

from games.models import Game
from games.notation import Step, opening_steps


@dataclass(frozen=True)
class ShownMove:
    step: Step
    text: str
    """The move, with its number if it is White's."""
    path: str
    """The line up to and with it, as the tree's address takes it."""


@dataclass(frozen=True)
class ShownLine:
    moves: tuple[ShownMove, ...]
    fen: str
    last: str
    text: str
    path: str


@dataclass(frozen=True)
class GameLink:
    id: int
    url: str
    opponent: str
    outcome: str
    date: dt.date | None


def line_of(moves: Sequence[str]) -> ShownLine:
    played = opening_steps(moves)
    if not played:
        return ShownLine((), chess.STARTING_FEN, "", "", "")
    texts = [
        step.san if ply % 2 else f"{step.number}\N{NO-BREAK SPACE}{step.san}"
        for ply, step in enumerate(played)
    ]
    paths = list(accumulate(moves, lambda before, move: f"{before},{move}"))
    return ShownLine(
        tuple(map(ShownMove, played, texts, paths)), played[-1].fen, moves[-1], " ".join(texts), paths[-1]
    )


def game_links(player_id: int, ids: Sequence[int]) -> list[GameLink]:
    """Links to the games that have not been deleted since."""
    games = Game.objects.filter(player_id=player_id, pk__in=ids).only("opponent", "outcome", "date")
    return [
        GameLink(game.pk, game.get_absolute_url(), game.opponent, game.outcome, game.date) for game in games
    ]
