"""A player's costliest repeated mistakes, by another engine and with none of the repairs' own rules."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import chess

from engine.uci.stockfish import Stockfish
from games.notation import board_after
from openings.game_opening import GameOpening
from openings.position_keys import START

REPEATS, MISTAKE, COSTLIEST = 3, 12, 3
GLANCE_NODES, DEEP_NODES = 20_000, 600_000
"""For the best move, and as many again for the move played."""
DOUBT = 5
"""Points of win chance by which a glance may be too kind to a move."""


@dataclass(frozen=True)
class Repeated:
    line: tuple[str, ...]
    move: str
    times: int


class Referee:
    """Judges moves, and keeps its judgements in a file between runs."""

    def __init__(self, engine: Stockfish, kept: Path) -> None:
        self._engine, self._kept = engine, kept
        self._found = dict(map(json.loads, kept.read_text().splitlines())) if kept.exists() else {}

    def drop(self, line: Sequence[str], move: str, nodes: int) -> float:
        """The points of win chance that a move gives away."""
        board = board_after(chess.STARTING_FEN, line)
        best, chance = self._search(board, nodes, "")
        return 0 if best == move else chance - self._search(board, nodes, move)[1]

    def costliest(self, games: Sequence[GameOpening]) -> list[tuple[Repeated, float]]:
        """Three mistakes at most, each with its drop, by how often times how much."""
        at_most = {one: self.drop(one.line, one.move, GLANCE_NODES) + DOUBT for one in repeated_moves(games)}
        found: list[tuple[Repeated, float]] = []
        for one in sorted(at_most, key=lambda one: -one.times * at_most[one]):
            if len(found) == COSTLIEST and one.times * at_most[one] <= found[-1][0].times * found[-1][1]:
                break
            if at_most[one] >= MISTAKE and (drop := self.drop(one.line, one.move, DEEP_NODES)) >= MISTAKE:
                found = sorted([*found, (one, drop)], key=lambda pair: -pair[0].times * pair[1])[:COSTLIEST]
        return found

    def _search(self, board: chess.Board, nodes: int, move: str) -> tuple[str, float]:
        key = f"{self._engine.name} {board.epd()} {nodes} {move}"
        if key not in self._found:
            self._engine.new_game()
            line = self._engine.search(board, nodes, searchmoves=[chess.Move.from_uci(move)] if move else [])[
                0
            ]
            self._found[key] = (line.moves[0].uci(), line.chance)
            with self._kept.open("a") as file:
                print(json.dumps([key, self._found[key]]), file=file)
        best, chance = self._found[key]
        return best, chance


def repeated_moves(games: Sequence[GameOpening]) -> list[Repeated]:
    """Every move that the player made in the same position in three games or more, however long ago."""
    times: Counter[tuple[str, str]] = Counter()
    lines = {}
    for game in games:
        before = (START, *game.positions)
        own = {
            (before[ply], game.moves[ply]): tuple(game.moves[:ply])
            for ply in range(0 if game.white else 1, len(game.moves), 2)
        }
        times.update(own.keys())
        lines.update(own)
    return [Repeated(lines[key], key[1], count) for key, count in times.items() if count >= REPEATS]
