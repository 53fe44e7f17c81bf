"""Fitting what Stockfish's scores add to the frozen policy."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from engine.moves.model import Assessment
from engine.moves.network import Base, best_device, take_over
from engine.moves.runtime import Tensors
from engine.moves.shape import CANDIDATES, IMPOSSIBLE

BATCH = 256
EPOCHS = 8


@dataclass(frozen=True)
class Lessons:
    evidence: Tensor
    """[decisions, CANDIDATES, n]"""
    logs: Tensor
    """The policy's log probabilities of the candidates, and last of all other moves together."""
    chosen: Tensor


def lessons_from(assessments: Iterable[Assessment]) -> Lessons:
    parts = []
    for batch in assessments:
        spare = CANDIDATES - batch.candidates.shape[1]
        others = batch.policy.copy()
        np.put_along_axis(others, batch.candidates, IMPOSSIBLE, 1)
        logs = np.take_along_axis(batch.policy, batch.candidates, 1)
        logs = np.pad(logs, ((0, 0), (0, spare)), constant_values=IMPOSSIBLE)
        among = batch.candidates == batch.played[:, None]
        parts.append(
            (
                np.pad(batch.evidence, ((0, 0), (0, spare), (0, 0))),
                np.column_stack([logs, np.logaddexp.reduce(others, 1)]),
                np.where(among.any(1), among.argmax(1), CANDIDATES),
            )
        )
    return Lessons(
        *(torch.from_numpy(np.concatenate(each)).to(best_device()) for each in zip(*parts, strict=True))
    )


def train_base(lessons: Lessons, start: Tensors | None = None) -> dict[str, Tensor]:
    torch.manual_seed(0)
    base = Base(lessons.evidence.shape[-1]).to(best_device())
    take_over(base, start or {}, "base")
    batches = [
        batch for _ in range(EPOCHS) for batch in torch.split(torch.randperm(len(lessons.chosen)), BATCH)
    ]
    optimiser = torch.optim.AdamW(base.parameters(), lr=4e-3, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(batches))
    for batch in batches:
        logits = lessons.logs[batch] + torch.nn.functional.pad(base(lessons.evidence[batch]), (0, 1))
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(logits, lessons.chosen[batch]).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
    return base.cpu().state_dict()
