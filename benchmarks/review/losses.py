"""Lost games, each with the decisive move that its own evals give."""

from dataclasses import dataclass
from pathlib import Path

import chess

from coaching.played import played_game
from engine.chances import MATE, win_chance
from engine.game import PlayedGame
from engine.review.decisive import decisive_move, turning_points
from games.pgn import read_games
from games.record import GameRecord

FIRST_POSITION = 15
"""Lichess's eval of the usual start, which its exports leave out."""


@dataclass(frozen=True)
class Loss:
    game: PlayedGame
    loser: chess.Color
    decisive_ply: int | None
    winners_slips: tuple[int, ...]
    """The plies of the winner's turning points."""
    held_out: bool
    """Every other game was kept out of all tuning."""


def analysed_losses(path: Path) -> list[Loss]:
    records = [record for record in read_games(path) if isinstance(record, GameRecord)]
    games = [(record.index, played_game(record)) for record in records]
    return [
        _loss(game, held_out=index % 2 == 1)
        for index, game in games
        if game.winner is not None and game.hints
    ]


def _loss(game: PlayedGame, *, held_out: bool) -> Loss:
    loser = not game.winner
    # The only move without an eval is the one that gives mate.
    chances = [
        win_chance(-MATE if cp is None else cp if loser == chess.WHITE else -cp)
        for cp in (FIRST_POSITION, *game.hints)
    ]
    moves_first = chess.Board(game.start_fen).turn == loser
    slips = turning_points([100 - chance for chance in chances], not moves_first)
    return Loss(game, loser, decisive_move(chances, moves_first).ply, tuple(slips), held_out)
