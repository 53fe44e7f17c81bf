"""The training loop of the policy, and of the difficulty network that reads it."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

from engine.moves.clock import UNKNOWN, even_pace
from engine.moves.decisions import OPENING_PLIES, POOLS, SPEEDS, Decisions, scorable
from engine.moves.difficulty import LOG_SPREADS, is_judged, slipped, standing_features
from engine.moves.features import describe
from engine.moves.network import DifficultyHeads, Policy, PolicyConfig, best_device, policy_from, take_over
from engine.moves.runtime import Tensors
from engine.moves.training.corpus import Corpus, Split
from engine.moves.training.muon import Muon

STEPS_PER_SAVE = 250
GLANCE, SLIP, TIME = 0.3, 0.4, 0.1
"""What these losses weigh, beside that of the move."""
BIG_ARCHIVE = 100_000
"""Decisions from one player, beyond which they are thinned so that nobody defines a rating."""


@dataclass(frozen=True)
class Schedule:
    steps: int
    batch: int = 512
    matrix_rate: float = 2e-3
    other_rate: float = 1e-3
    decay: float = 0.1

    def share(self, step: int) -> float:
        """The part of the full learning rate at a step: a short rise, a plateau, and a long fall to
        nothing."""
        return min((step + 1) / 50, 1, (self.steps - step) / (0.7 * self.steps))


def continuing(steps: int) -> Schedule:
    """The schedule for trained weights: larger and gentler steps, which undo less of what they know."""
    return Schedule(steps, batch=1024, matrix_rate=1.2e-3, other_rate=8e-4, decay=0.05)


class Learner(nn.Module):
    """The two networks that are trained together."""

    def __init__(self, policy: Policy) -> None:
        super().__init__()
        self.policy, self.difficulty = policy, DifficultyHeads(policy.out.in_features)

    def forward(self, rows: Decisions, random: np.random.Generator) -> Tensor:
        """The loss of a batch."""
        features, device = describe(rows), self.policy.scale.device
        # A bare FEN comes with no eval.
        standing = standing_features(rows) * (random.random((len(rows), 1)) > 0.15)
        arrays = (features.slots_of(rows["played"]), features.clock, standing, is_judged(rows))
        played, clock, evals, judged = (torch.from_numpy(array).to(device) for array in arrays)
        with torch.autocast(device.type, torch.bfloat16, enabled=_fast_in_bfloat16(device)):
            seen = self.policy.run(features)
            slip, time, risks = self.difficulty(
                seen.logits, seen.slots, seen.moves, seen.context, clock, evals
            )
        loss = functional.cross_entropy(seen.logits, played) + GLANCE * functional.cross_entropy(
            seen.glance, played
        )
        slips, among = torch.from_numpy(slipped(rows)).to(slip), seen.slots == played[:, None]
        for logits, known in ((slip, judged), ((risks * among).sum(1), judged & among.any(1))):
            loss = loss + SLIP * functional.binary_cross_entropy_with_logits(logits, slips, known.float())
        return loss + TIME * _time_loss(time, rows)


def train_networks(
    corpus: Corpus,
    checkpoint: Path,
    schedule: Schedule,
    report: Callable[[str], None],
    start: Tensors | None = None,
) -> Learner:
    """Goes on from the checkpoint, and ends with the same weights as a run that was never stopped."""
    torch.manual_seed(0)
    learner = Learner(policy_from(start) if start else _new_policy(corpus))
    take_over(learner.difficulty, start or {}, "difficulty")
    optimisers = _optimisers(learner.to(best_device()), schedule)
    first = _resume(checkpoint, learner, optimisers) if checkpoint.exists() else 0
    check = _validation_rows(corpus)
    for step, rows in zip(
        range(first, schedule.steps), _batches(corpus, schedule.batch, first), strict=False
    ):
        torch.manual_seed(step)
        learner.train()(rows, np.random.default_rng([step, 1])).backward()
        for optimiser, rate in zip(optimisers, (schedule.matrix_rate, schedule.other_rate), strict=True):
            optimiser.param_groups[0]["lr"] = rate * schedule.share(step)
            optimiser.step()
            optimiser.zero_grad()
        if (step + 1) % STEPS_PER_SAVE == 0 or step + 1 == schedule.steps:
            _save(checkpoint, learner, optimisers, step + 1)
            report(f"Policy, step {step + 1:,} of {schedule.steps:,}{_progress(learner.policy, check)}")
    return learner.cpu()


def _time_loss(time: Tensor, rows: Decisions) -> Tensor:
    """The negative log likelihood of a normal distribution over log(1 + seconds)."""
    target = torch.from_numpy(np.log1p(np.maximum(rows["spent"], 0)) - even_pace(rows)).to(time)
    mean, log_spread = time[:, 0], time[:, 1].clamp(*LOG_SPREADS)
    misses = log_spread + ((target - mean) / log_spread.exp()).square() / 2
    return (misses * torch.from_numpy(rows["spent"] >= 0).to(time)).mean()


def _fast_in_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported())
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _new_policy(corpus: Corpus) -> Policy:
    sample = describe(np.array(corpus.rows[:: len(corpus.rows) // 2000 + 1]))
    policy = Policy(PolicyConfig(sample.planes.shape[1], sample.situation.shape[1], len(sample.geometry)))
    size = np.sqrt(np.square(sample.geometry, dtype=np.float32).mean(1))
    policy.scale.copy_(torch.from_numpy(1 / np.maximum(2 * size, 0.6)))
    return policy


def _optimisers(learner: Learner, schedule: Schedule) -> list[torch.optim.Optimizer]:
    """Muon for the dense matrices; AdamW for vectors and for tables whose rows are seldom used."""
    policy = learner.policy
    sparse = {id(table) for table in (policy.places, policy.board.weight, policy.squares.weight)}
    dense = {
        id(p): p for p in learner.parameters() if p.ndim == 2 and min(p.shape) > 16 and id(p) not in sparse
    }
    others = [p for p in learner.parameters() if id(p) not in dense]
    return [
        Muon(dense.values(), schedule.decay),
        torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=2 * schedule.decay, fused=True),
    ]


def _batches(corpus: Corpus, size: int, first: int) -> Iterator[Decisions]:
    """Walks the file in long strides, which shuffles it with no index in memory."""
    total = len(corpus.rows)
    stride = next(n for n in count(int(total * 0.618)) if math.gcd(n, total) == 1)
    sample = np.array(corpus.rows[:: total // 20_000 + 1])
    drawn = math.ceil(size / _keep_chance(corpus, sample).mean())
    for step in count(first):
        random = np.random.default_rng(step)
        rows = np.array(corpus.rows[(step * drawn * stride % total + np.arange(drawn) * stride) % total])
        # The same number every step, because PyTorch prepares its kernels for each shape.
        chance = _keep_chance(corpus, rows)
        order = np.argsort(random.random(drawn) / np.maximum(chance, 1e-9))[:size]
        yield _forgetful(rows[order[chance[order] > 0]], random)


def _keep_chance(corpus: Corpus, rows: Decisions) -> np.ndarray:
    """Favours the club players' considered moves that the site is asked about."""
    player = corpus.index(rows)
    chance = (corpus.splits[player] == Split.TRAIN) * np.minimum(1, BIG_ARCHIVE / corpus.decisions[player])
    chance *= np.where(rows["ply"] <= OPENING_PLIES, 0.3, 1) * np.where(rows["hurried"], 0.7, 1)
    chance *= np.where(rows["speed"] == SPEEDS.index("bullet"), 0.4, 1)
    # Moves with an eval or a clock teach the difficulty network too.
    chance *= np.where(is_judged(rows) | (rows["spent"] >= 0), 1, 0.6)
    kept: np.ndarray = chance * np.where(rows["pool"] == POOLS.index("other"), 0.25, 1)
    return kept


def _forgetful(rows: Decisions, random: np.random.Generator) -> Decisions:
    """Hides the site, the speed, the clock or the last moves now and then, as a bare FEN does."""
    for field in ("pool", "speed"):
        rows[field][random.random(len(rows)) < 0.15] = 0
    untimed = random.random(len(rows)) < 0.1
    for field, blank in (
        ("base", 0),
        ("bonus", 0),
        ("left", UNKNOWN),
        ("their_left", UNKNOWN),
        ("spent", UNKNOWN),
    ):
        rows[field][untimed] = blank
    bare = random.random(len(rows)) < 0.03
    rows["recent"][bare] = 0
    rows["boards"][bare] = rows["boards"][bare][:, :1]
    return rows


def _validation_rows(corpus: Corpus) -> Decisions:
    rows = np.array(corpus.rows[:: len(corpus.rows) // 200_000 + 1])
    held_out: Decisions = rows[scorable(rows) & (corpus.splits[corpus.index(rows)] == Split.VALIDATION)]
    return held_out


@torch.no_grad()
def _progress(policy: Policy, rows: Decisions) -> str:
    if not len(rows):
        return "."
    hits = loss = 0.0
    for part in np.array_split(rows, len(rows) // 512 + 1):
        features = describe(part)
        logits, played = (
            policy.eval().run(features).logits.cpu(),
            torch.from_numpy(features.slots_of(part["played"])),
        )
        hits += (logits.argmax(1) == played).sum().item()
        loss += functional.cross_entropy(logits, played, reduction="sum").item()
    return f": validation top-1 {hits / len(rows):.3f}, NLL {loss / len(rows):.3f}."


def _save(path: Path, learner: Learner, optimisers: list[torch.optim.Optimizer], step: int) -> None:
    tensors = {"step": torch.tensor(step)} | {f"learner/{k}": v for k, v in learner.state_dict().items()}
    for number, optimiser in enumerate(optimisers):
        for index, state in optimiser.state_dict()["state"].items():
            tensors |= {f"{number}/{index}/{name}": value for name, value in state.items()}
    save_file(tensors, path.with_suffix(".new"))
    path.with_suffix(".new").replace(path)


def _resume(path: Path, learner: Learner, optimisers: list[torch.optim.Optimizer]) -> int:
    tensors = load_file(path)
    learner.load_state_dict({name: tensors[f"learner/{name}"] for name in learner.state_dict()})
    for number, optimiser in enumerate(optimisers):
        saved = optimiser.state_dict()
        for key, value in tensors.items():
            if key.startswith(f"{number}/"):
                _, index, name = key.split("/")
                saved["state"].setdefault(int(index), {})[name] = value
        optimiser.load_state_dict(saved)
    return int(tensors["step"])
