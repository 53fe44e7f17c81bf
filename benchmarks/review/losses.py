"""Lost games, each with the decisive move that its own evals give, split by player."""

import zlib
from dataclasses import dataclass
from pathlib import Path

import chess

from coaching.reviews.played_game import played_game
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
    rating: int
    """The loser's rating."""
    scores: tuple[int, ...]
    """The file's centipawns for the loser, at the start and after each ply."""

    @property
    def decisive_ply(self) -> int | None:
        return decisive_move([win_chance(score) for score in self.scores], self.loser == chess.WHITE).ply

    @property
    def winners_slips(self) -> list[int]:
        """The plies of the winner's turning points."""
        return turning_points([win_chance(-score) for score in self.scores], self.loser == chess.BLACK)


def analysed_losses(path: Path, *, held_out: bool) -> list[Loss]:
    """One loss for each player, in a fixed shuffled order.

    A third of the players are held out. The tuning losses are games in which neither side is one of them.
    """
    by_loser: dict[str, Loss] = {}
    for record in read_games(path):
        if not isinstance(record, GameRecord) or not (loss := _loss(record)):
            continue
        loser = record.white if loss.loser == chess.WHITE else record.black
        tuning = not is_held_out(record.white) and not is_held_out(record.black)
        if is_held_out(loser) if held_out else tuning:
            by_loser.setdefault(loser, loss)
    return [by_loser[name] for name in sorted(by_loser, key=lambda name: zlib.crc32(name[::-1].encode()))]


def is_held_out(player: str) -> bool:
    return zlib.crc32(player.encode()) % 3 == 0


def _loss(record: GameRecord) -> Loss | None:
    game = played_game(record)
    if game.winner is None or record.start_fen or not game.moves or len(game.hints) != len(game.moves):
        return None
    # The only move that may lack an eval is the one that gives mate.
    if None in (game.hints[:-1] if game.ending == "mate" else game.hints):
        return None
    loser = not game.winner
    sign = 1 if loser == chess.WHITE else -1
    scores = tuple(-MATE if cp is None else sign * cp for cp in (FIRST_POSITION, *game.hints))
    return Loss(game, loser, (record.white_elo if loser == chess.WHITE else record.black_elo) or 0, scores)
