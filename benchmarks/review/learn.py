"""Fit the model of a shallow search's errors: python -m benchmarks.review.learn GAMES LOOKS

GAMES has Lichess's evals, and only its tuning losses are used. LOOKS keeps the searches, so a run can be
stopped and taken up again. The present model chooses them. The result replaces engine/review/doubt.json.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import chess
import click
import msgspec
import numpy as np
from sklearn.linear_model import GammaRegressor, HuberRegressor

from benchmarks.review.losses import Loss, analysed_losses
from elocoach.cli.terminal import tracked
from engine.chances import win_chance
from engine.review import doubt
from engine.review.deepening import LADDER, narrow_down
from engine.review.doubt import DoubtModel, Floats, Reading
from engine.review.timeline import Look, Timeline
from engine.uci.protocol import EngineLine
from engine.uci.stockfish import Stockfish

Looks = list[tuple[int, int, int, str]]
"""A game's searches, in the order searched: the position, the nodes, the score and the line."""
BUDGET = 900_000
LOOKS_A_STAGE = 8
GROSS = 10
"""Points of error, beyond which more counts no more."""


class RecordingTimeline(Timeline):
    recorded: Looks

    def look(self, position: int, nodes: int) -> None:
        before = self.searched(position)
        super().look(position, nodes)
        if self.searched(position) != before:
            line = self.line(position)
            self.recorded.append((position, nodes, line.score, " ".join(map(str, line.moves))))


@dataclass(frozen=True)
class Replay:
    """One game's searches, with the reading after the scan and after each later look."""

    truth: Floats
    readings: list[Reading]
    looks: Looks


@click.command(help=__doc__)
@click.argument("games", type=Path)
@click.argument("looks", type=Path)
@click.option("--losses", "count", default=640, show_default=True)
def main(games: Path, looks: Path, count: int) -> None:
    learn(analysed_losses(games, held_out=False)[:count], looks)


def learn(losses: Sequence[Loss], path: Path) -> None:
    path.touch()
    done = len(path.read_text().splitlines())
    with Stockfish() as engine, path.open("a") as file:
        for loss in tracked(losses[done:], len(losses[done:]), "Searching"):
            print(json.dumps({"looks": _searched(engine, loss)}), file=file, flush=True)
        recorded = (json.loads(line)["looks"] for line in path.read_text().splitlines())
        replays = [_replayed(engine, loss, looks) for loss, looks in zip(losses, recorded, strict=False)]
    encoded = msgspec.json.format(msgspec.json.encode(_fitted(replays)), indent=1)
    Path(doubt.__file__).with_suffix(".json").write_bytes(encoded + b"\n")


def _searched(engine: Stockfish, loss: Loss) -> Looks:
    engine.new_game()
    timeline = RecordingTimeline(engine, loss.game, loss.loser, use_hints=False)
    timeline.recorded = []
    timeline.scan(doubt.SHALLOWEST)
    narrow_down(timeline, BUDGET)
    return timeline.recorded


def _replayed(engine: Stockfish, loss: Loss, looks: Looks) -> Replay:
    timeline, readings = Timeline(engine, loss.game, loss.loser, use_hints=False), []
    scanned = sum(nodes == doubt.SHALLOWEST for _, nodes, _, _ in looks)
    for count, (position, nodes, score, line) in enumerate(looks, start=1):
        timeline.looks[position] = Look(
            EngineLine(score, tuple(map(chess.Move.from_uci, line.split()))), nodes
        )
        if count >= scanned:
            readings.append(doubt.read(timeline))
    return Replay(np.array([win_chance(score) for score in loss.scores]), readings, looks[scanned:])


def _stages(replays: Sequence[Replay]) -> Iterator[tuple[Reading, Floats, Floats]]:
    """Readings from all along each review, with the truth and a weight for each position."""
    for replay in replays:
        readings = replay.readings[::-LOOKS_A_STAGE]
        looked = np.isin(np.arange(len(replay.truth)), [look[0] for look in replay.looks])
        for reading in readings:
            in_doubt = ~reading.settled & (np.abs(reading.chances - 50) < 47)
            yield reading, replay.truth, in_doubt * np.where(looked, 3, 1) / len(readings)


def _fitted(replays: Sequence[Replay]) -> DoubtModel:
    readings, truths, weights = zip(*_stages(replays), strict=True)
    truth, weight = np.concatenate(truths), np.concatenate(weights)
    used, gap = weight > 0, truth - np.concatenate([one.chances for one in readings])
    features = np.vstack([one.shift_features for one in readings])
    shift = HuberRegressor(epsilon=1.5, alpha=3, fit_intercept=False, max_iter=400)
    error = gap - shift.fit(features[used], gap[used], weight[used]).predict(features)
    features = np.vstack([one.spread_features for one in readings])
    spread = GammaRegressor(alpha=1e-4, fit_intercept=False, solver="newton-cholesky")
    size = spread.fit(features[used], np.abs(error[used]) + 0.1, weight[used]).predict(features)
    standard, pairs = np.clip(error / size, -3, 3), used[1:] & used[:-1]
    persistence = np.corrcoef(standard[1:][pairs], standard[:-1][pairs])[0, 1]
    model = DoubtModel(_rounded(shift.coef_), _rounded(spread.coef_), round(float(persistence), 3), {})
    return DoubtModel(
        model.shift,
        model.spread,
        model.persistence,
        {rung: _removed(replays, model, rung) for rung in LADDER},
    )


def _removed(replays: Sequence[Replay], model: DoubtModel, nodes: int) -> float:
    """The error that looks remove, from the same positions before and after, since the hard ones get the
    looks."""
    errors = [
        [(one.expected(model) - replay.truth)[position] for one in replay.readings[index : index + 2]]
        for replay in replays
        for index, (position, searched, _, _) in enumerate(replay.looks)
        if searched == nodes
    ]
    before, after = np.square(np.clip(errors, -GROSS, GROSS)).mean(axis=0) if errors else (1, 1)
    print(f"{len(errors)} looks of {nodes:,} nodes: mean squared error {before:.1f}, then {after:.1f}")
    return round(max(0.0, float(1 - after / before)), 3)


def _rounded(weights: Floats) -> tuple[float, ...]:
    return tuple(round(float(one), 4) for one in weights)


if __name__ == "__main__":
    main()
