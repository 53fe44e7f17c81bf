"""Two unpruned decision trees on where each of the 32 pieces stands, and their feature importances."""

import random
from collections.abc import Iterable, Iterator, Sequence

import chess
import numpy as np
from sklearn.base import clone
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from engine.chances import CAP
from engine.pieces.material_counts import FinishedGame
from engine.pieces.table import NAMES, Tree
from engine.uci.stockfish import Stockfish

SLOTS = (8, 2, 2, 2, 1, 1)
"""Columns for each side's pawns, knights, bishops, rooks, queen and king."""
DEPTH = 70
NODES = 1000
FEWEST_POSITIONS = 20
_KIND = np.tile(np.repeat(np.arange(6), SLOTS), 2)


class Reservoir:
    """An even sample of the games that pass through it."""

    def __init__(self, size: int) -> None:
        self.games: list[FinishedGame] = []
        self._size, self._random = size, random.Random(0)

    def watching(self, games: Iterable[FinishedGame]) -> Iterator[FinishedGame]:
        for seen, game in enumerate(games):
            if seen < self._size:
                self.games.append(game)
            elif (place := self._random.randrange(seen + 1)) < self._size:
                self.games[place] = game
            yield game


def grow_trees(games: Sequence[FinishedGame], engine: Stockfish) -> dict[str, Tree]:
    """Grow the trees on one position from each game, so that a held-out position has no sibling in them."""
    if len(games) < FEWEST_POSITIONS:
        return {}
    chooser, rows, scores = random.Random(0), [], []
    engine.new_game()
    for game in games:
        board = chess.Board(game.start_fen)
        for move in game.moves[: chooser.randint(0, len(game.moves))]:
            board.push(chess.Move.from_uci(move))
        rows.append(squares_of(board))
        score = engine.search(board.copy(stack=False), NODES)[0].score
        scores.append(max(-CAP, min(CAP, score if board.turn else -score)))
    x, wins = np.array(rows), np.array([game.score == 1 for game in games])
    return {
        "engine_score": _grown(DecisionTreeRegressor(max_depth=DEPTH, random_state=0), x, np.array(scores)),
        "game_result": _grown(DecisionTreeClassifier(max_depth=DEPTH, random_state=0), x, wins),
    }


def squares_of(board: chess.Board) -> list[int]:
    """Each piece's square from a8 = 0 to h1 = 63, or -1 once it is gone; then whose turn it is."""
    row = []
    for colour in chess.COLORS:
        for piece, slots in zip(chess.PIECE_TYPES, SLOTS, strict=True):
            row += [*sorted(square ^ 56 for square in board.pieces(piece, colour)), *[-1] * slots][:slots]
    return [*row, int(not board.turn)]


def _grown(tree: DecisionTreeRegressor | DecisionTreeClassifier, x: np.ndarray, y: np.ndarray) -> Tree:
    kept = len(x) * 4 // 5
    held_out = clone(tree).fit(x[:kept], y[:kept]).score(x[kept:], y[kept:])
    importances = tree.fit(x, y).feature_importances_[:-1]
    means = [importances[piece == _KIND].mean() for piece in range(5)]
    shares = (
        {name: round(float(mean / means[0]), 2) for name, mean in zip(NAMES, means, strict=True)}
        if means[0]
        else {}
    )
    return Tree(len(x), round(float(tree.score(x, y)), 3), round(float(held_out), 3), shares)
