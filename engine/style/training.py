"""Training the move encoder against the frozen base model.

Each step deals a few players' games into halves and fits z on each, exactly as for a new player. The
encoder is paid for making the other half's moves likelier, and for the two halves being more alike than
those of other players of about the same rating. No player's z is kept.
"""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from engine.moves.bitboards import Floats, Ints
from engine.moves.network import Encoder, best_device
from engine.moves.shape import CHOICES, OPENING_SIZE, STYLE_SIZE
from engine.style.embedding import Choices

SHARPNESS = 3.0
"""Turns cosines into logits."""
RATING_JITTER = 80
"""The noise added to ratings, so that a player meets different rivals in each epoch."""


@dataclass(frozen=True)
class Career:
    choices: Choices
    games: Ints
    """Each decision's game, numbered from 0."""
    rating: float


@dataclass(frozen=True)
class StyleSchedule:
    epochs: int = 4
    players_a_step: int = 10
    rate: float = 1.2e-4
    decay: float = 1.0
    contrast: float = 0.03
    """What telling players apart weighs, beside nats a move."""


FINISHING = StyleSchedule(epochs=2, rate=4e-5)


def new_encoder(scale: Floats) -> Encoder:
    torch.manual_seed(0)
    encoder = Encoder(len(scale))
    encoder.scale.copy_(torch.from_numpy(scale))
    return encoder.to(best_device())


def train_encoder(
    encoder: Encoder,
    careers: Sequence[Career],
    checks: Sequence[Career],
    schedule: StyleSchedule,
    report: Callable[[str], None],
) -> None:
    """Leaves the encoder as it was when it did best on `checks`, or at the end if there are none."""
    random = np.random.default_rng(0)
    optimiser = torch.optim.AdamW(encoder.parameters(), schedule.rate, weight_decay=schedule.decay)
    best, kept = _checked(encoder, checks, schedule), copy.deepcopy(encoder.state_dict())
    for epoch in range(schedule.epochs if careers else 0):
        optimiser.param_groups[0]["lr"] = schedule.rate * (1 - epoch / schedule.epochs)
        order = np.argsort([random.normal(career.rating, RATING_JITTER) for career in careers])
        groups = np.array_split(order, max(1, len(order) // schedule.players_a_step))
        for number in random.permutation(len(groups)):
            optimiser.zero_grad()
            _loss(encoder, [careers[player] for player in groups[number]], schedule, random).backward()  # type: ignore[no-untyped-call]
            optimiser.step()
        loss = _checked(encoder, checks, schedule)
        if checks:
            report(f"Style, epoch {epoch + 1}: validation loss {loss:.4f}.")
        if loss <= best:
            best, kept = loss, copy.deepcopy(encoder.state_dict())
    encoder.load_state_dict(kept)


@torch.no_grad()
def _checked(encoder: Encoder, checks: Sequence[Career], schedule: StyleSchedule) -> float:
    draws = [
        _loss(encoder, checks, schedule, np.random.default_rng(seed)).item() for seed in range(3) if checks
    ]
    return float(np.mean(draws or [0]))


def _loss(
    encoder: Encoder, careers: Sequence[Career], schedule: StyleSchedule, random: np.random.Generator
) -> Tensor:
    gains, vectors = zip(*(_halves(encoder, career, random) for career in careers), strict=True)
    loss, own = -torch.stack(gains).mean(), torch.arange(len(careers), device=encoder.scale.device)
    for part in torch.stack(vectors).tensor_split([OPENING_SIZE], -1):  # [players, 2, numbers]
        first, second = functional.normalize(part, dim=-1).unbind(1)
        logits = SHARPNESS * first @ second.T
        loss = (
            loss
            + schedule.contrast * sum(functional.cross_entropy(each, own) for each in (logits, logits.T)) / 2
        )
    return loss


def _halves(encoder: Encoder, career: Career, random: np.random.Generator) -> tuple[Tensor, Tensor]:
    """How many nats likelier a move is under the z of the other half of the games, and both halves' z."""
    choices, device = career.choices, encoder.scale.device
    half = random.permutation(int(career.games.max()) + 1)[career.games] % 2
    arrays = (choices.geometry, choices.places, choices.logs, choices.chosen, half)
    geometry, places, logs, chosen, side = (torch.from_numpy(array).to(device) for array in arrays)
    encoded = encoder(geometry, places)
    encoded = encoded - logs[:, None, :CHOICES].softmax(-1) @ encoded
    directions = functional.pad(encoded, (0, 0, 0, 1))  # [decisions, CHOICES + 1, STYLE_SIZE]
    played = directions[torch.arange(len(chosen)), chosen]
    weighted = directions * (logs / 2).exp()[..., None]
    fitted = []
    for own in (side == 0, side == 1):
        rows = weighted[own].flatten(0, 1)
        curvature = rows.T @ rows + torch.eye(STYLE_SIZE, device=device)
        fitted.append(torch.linalg.solve(curvature, played[own].sum(0)))
    vectors = torch.stack(fitted)
    shifts = (directions @ vectors[1 - side][..., None])[..., 0]
    return functional.cross_entropy(logs, chosen) - functional.cross_entropy(logs + shifts, chosen), vectors
