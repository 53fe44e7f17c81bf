"""Whole reviews through our UCI driver, against the same through python-chess's."""

import time
from collections.abc import Iterable, Sequence

import chess
import chess.engine

from benchmarks.review.cost import engine_seconds
from benchmarks.review.losses import Loss
from engine.chances import MATE, calibrated
from engine.review import review_game
from engine.review.findings import Effort
from engine.uci.protocol import EngineLine
from engine.uci.stockfish import HASH_MB, Stockfish, find_stockfish

BATCH = 5
"""Games that one driver reviews before the other has its turn."""


class LibraryDriver(Stockfish):
    def __init__(self) -> None:
        self.library = chess.engine.SimpleEngine.popen_uci(find_stockfish())
        self.library.configure({"Threads": 1, "Hash": HASH_MB})
        self.name, self.nodes, self.game = self.library.id["name"], 0, 0

    def new_game(self) -> None:
        self.game += 1

    def search(
        self, board: chess.Board, nodes: int, *, multipv: int = 1, searchmoves: Iterable[chess.Move] = ()
    ) -> tuple[EngineLine, ...]:
        wanted = chess.engine.INFO_BASIC | chess.engine.INFO_SCORE | chess.engine.INFO_PV
        limit, moves = chess.engine.Limit(nodes=nodes), list(searchmoves) or None
        found = self.library.analyse(
            board, limit, multipv=multipv, game=self.game, info=wanted, root_moves=moves
        )
        self.nodes += found[0].get("nodes", 0)
        return tuple(
            EngineLine(self._score(one["score"].relative), tuple(one.get("pv", ()))) for one in found
        )

    def close(self) -> None:
        self.library.quit()

    def _score(self, score: chess.engine.Score) -> int:
        value = score.score(mate_score=MATE)
        return value if score.is_mate() else calibrated(value, self.fit.scale)


def report(losses: Sequence[Loss]) -> None:
    for effort in (Effort.LOSS, Effort.SCAN):
        totals = {driver: [0.0, 0.0, 0.0] for driver in (Stockfish, LibraryDriver)}
        for start in range(0, len(losses), BATCH):
            for driver, total in totals.items():
                cost = _cost(driver, losses[start : start + BATCH], effort)
                total[:] = (before + more for before, more in zip(total, cost, strict=True))
        print(f"{len(losses)} games, effort {effort}: CPU seconds a game")
        for driver, total in totals.items():
            in_python, in_engine, nodes = (one / len(losses) for one in total)
            print(
                f"  {driver.__name__:<14} {in_python:.3f} in Python, {in_engine:.3f} in the engine; "
                f"{(in_python + in_engine) / nodes * 1e6:.2f} for each million nodes"
            )


def _cost(driver: type[Stockfish], losses: Sequence[Loss], effort: Effort) -> tuple[float, float, int]:
    engine_before, python_before = engine_seconds(), time.process_time()
    with driver() as engine:
        for loss in losses:
            side = loss.loser if effort is Effort.LOSS else not loss.loser
            review_game(engine, loss.game, side, effort=effort, use_hints=False)
    return time.process_time() - python_before, engine_seconds() - engine_before, engine.nodes
