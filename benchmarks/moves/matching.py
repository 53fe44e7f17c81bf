"""Top-1 and NLL of Stockfish's best move, the policy and the base model, by rating band."""

import numpy as np

from benchmarks.moves.panels import EVERYONE
from engine.moves.bitboards import Floats, Ints
from engine.moves.decisions import POOLS, SPEEDS, Decisions, board_of, move_code
from engine.moves.model import MoveModel
from engine.moves.scoring import marks, mean_over_players
from engine.moves.training.corpus import Corpus
from engine.uci.stockfish import Stockfish

NODES = 5000
ENGINE_EVERY = 5
"""Stockfish's own move is searched for one decision in this many."""
ONLINE = {
    "under 1200": (0, 1200),
    "1200-1599": (1200, 1600),
    "1600-1899": (1600, 1900),
    "1900+": (1900, 4001),
}
OVER_THE_BOARD = {"under 2300": (0, 2300), "2300-2599": (2300, 2600), "2600+": (2600, 4001)}


def run(corpus: Corpus, model: MoveModel) -> None:
    rows = EVERYONE.draw(corpus)
    parts = [
        (
            marks(batch.policy, batch.played),
            marks(batch.base, batch.played),
            (batch.codes > 0).sum(1),
            (batch.candidates == batch.played[:, None]).any(1),
        )
        for batch in model.in_batches(rows)
    ]
    policy, base, legal, covered = (np.concatenate(each) for each in zip(*parts, strict=True))
    searched = np.arange(len(rows)) % ENGINE_EVERY == 0
    engine = np.zeros_like(policy)
    engine[searched] = _engine_marks(rows[searched], legal[searched])
    print(f"\nThe played move is among the candidates in {covered.mean():.2%} of decisions.")
    print("| band | players | decisions | top-1 of Stockfish, policy, base | NLL likewise | gains in both |")
    for label, band in bands(rows).items():
        if not (band & searched).any():
            continue
        models = ((engine, band & searched), (policy, band), (base, band))
        cells = [cell(scores[own, at], rows["player"][own]) for at in (0, 1) for scores, own in models]
        cells += [cell(gain[band], rows["player"][band]) for gain in ((base - policy) * [1, -1]).T]
        print(
            f"| {label} | {len(np.unique(rows['player'][band])):,} | {band.sum():,} | {' | '.join(cells)} |"
        )


def bands(rows: Decisions) -> dict[str, np.ndarray]:
    online, rating = rows["pool"] != POOLS.index("other"), rows["rating"]
    found = {"All": np.ones(len(rows), bool)}
    for name, pool, spans in (("Online", online, ONLINE), ("FIDE", ~online, OVER_THE_BOARD)):
        found[name] = pool
        found |= {
            f"{name} {label}": pool & (rating >= low) & (rating < high)
            for label, (low, high) in spans.items()
        }
    return found | {
        f"Online {speed}": online & (rows["speed"] == SPEEDS.index(speed)) for speed in ("rapid", "blitz")
    }


def cell(values: Floats, players: Ints, digits: int = 3) -> str:
    mean = mean_over_players(values, players)
    return f"{mean.value:.{digits}f} ±{(mean.high - mean.low) / 2:.{digits}f}"


def _engine_marks(rows: Decisions, legal: Ints) -> Floats:
    """For an NLL, the best move is given its overall hit rate, and the other moves share the rest."""
    with Stockfish() as engine:
        best = [move_code(engine.search(board_of(row), NODES)[0].moves[0], True) for row in rows]
    hit = rows["played"] == best
    rate = hit[legal > 1].mean()
    chance = np.where(legal == 1, 1, np.where(hit, rate, (1 - rate) / np.maximum(legal - 1, 1)))
    return np.column_stack([hit, -np.log(chance)])
