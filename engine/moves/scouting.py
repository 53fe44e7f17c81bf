"""Stockfish's scores for the policy's candidates at each shallow depth: the base model's input."""

import re

import chess
import numpy as np

from engine.chances import SLOPE, calibrated
from engine.moves.bitboards import Floats, Ints
from engine.moves.decisions import Decisions, board_of, move_of
from engine.moves.shape import CANDIDATES
from engine.uci.stockfish import EngineCrashed, Stockfish
from translations import _

DEPTH = 4
MOST_NODES = 30_000
"""A cap on the search, for the rare position in which captures go on and on."""
MATED = 3000
"""Stands for a mate, less 100 for each move to it. Other scores stay within half of it."""
_REPORT = re.compile(r"info depth (\d+) seldepth \d+ multipv \d+ score (cp|mate) (-?\d+) .*? pv (\w+)")


class Scout(Stockfish):
    """Every position is searched afresh, so its scores do not depend on what was asked before."""

    def scores(self, rows: Decisions, candidates: Ints) -> Ints:
        """Centipawns [positions, CANDIDATES, DEPTH] of move codes, of which 0 is an empty slot."""
        self.new_game()
        # The table is cleared for each position, and a small one clears quickly.
        self._ask("setoption name Hash value 1\nisready", until=b"readyok")
        scores = np.zeros((len(rows), CANDIDATES, DEPTH), np.int16)
        for row, codes, table in zip(rows, candidates.tolist(), scores, strict=True):
            moves = [move_of(code, True).uci() for code in codes if code]
            if len(moves) > 1:
                self._fill(table, board_of(row), moves)
        return scores

    def _fill(self, table: Ints, board: chess.Board, moves: list[str]) -> None:
        self._multipv = CANDIDATES
        output = self._ask(
            f"setoption name MultiPV value {CANDIDATES}\nucinewgame\nposition fen {board.fen()}\n"
            f"go depth {DEPTH} nodes {MOST_NODES} searchmoves {' '.join(moves)}",
            until=b"bestmove",
            nodes=MOST_NODES,
        )
        reports, scale = _REPORT.findall(output), self.fit.scale
        if not reports:
            self.close()
            raise EngineCrashed(_("Stockfish gave an answer that could not be read."))
        slots = {move: slot for slot, move in enumerate(moves)}
        for depth, unit, text, move in reports:
            value = int(text)
            if unit == "mate":
                score = (MATED - 100 * min(abs(value), 10)) * (1 if value > 0 else -1)
            else:
                score = max(-MATED // 2, min(MATED // 2, calibrated(value, scale)))
            if move in slots:
                table[slots[move], int(depth) - 1 :] = score


def evidence(scores: Ints, policy: Floats, situation: Floats) -> Floats:
    """The base model's input [positions, candidates, n], from the candidates' scores and log probabilities.

    The rating and the policy's own view come with them, because they decide how much a score matters.
    """
    real = (policy > -1e6)[..., None]
    centipawns = np.where(real, scores[:, : policy.shape[1]], -MATED).astype(np.float32)
    chance = 1 / (1 + np.exp(-SLOPE * centipawns))
    behind = centipawns.max(1, keepdims=True) - centipawns
    logs = np.maximum(policy, -12)[..., None]
    expected = (np.exp(logs) * chance).sum(1, keepdims=True)
    columns = [
        4 * (chance - chance.max(1, keepdims=True)),
        4 * (chance - expected),
        np.log1p(behind / 20) / 2,
        behind == 0,
        np.stack([centipawns[..., -1] > MATED / 2, centipawns[..., -1] < -MATED / 2], -1),
        np.abs(centipawns[..., -1:]) >= MATED - 100,
        2 * chance[..., -1:] - 1,
        logs / 3 + 1,
        np.exp(logs),
        np.broadcast_to(situation[:, None], (*policy.shape, situation.shape[1])),
    ]
    return np.concatenate(columns, -1, dtype=np.float32)
