"""Training the move encoder against the frozen base model.

Each step fits z on half of a player's games, exactly as for a new player, and is scored on the other half.
The encoder can only gain from habits that carry over from game to game, and no player's z is kept.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from engine.moves.bitboards import Floats, Ints
from engine.moves.network import Encoder, best_device
from engine.moves.shape import CHOICES, STYLE_SIZE
from engine.style.embedding import Choices


@dataclass(frozen=True)
class Career:
    choices: Choices
    games: Ints
    """Each decision's game, numbered from 0."""


@dataclass(frozen=True)
class StyleSchedule:
    epochs: int = 12
    players_a_step: int = 4
    rate: float = 1e-3
    decay: float = 1.0


def train_encoder(
    careers: Sequence[Career],
    checks: Sequence[Career],
    scale: Floats,
    schedule: StyleSchedule,
    report: Callable[[str], None],
) -> dict[str, Tensor]:
    """The encoder of the epoch that did best on `checks`, or of the last if there are none."""
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    encoder = Encoder(len(scale)).to(best_device())
    encoder.scale.copy_(torch.from_numpy(scale))
    optimiser = torch.optim.AdamW(encoder.parameters(), schedule.rate, weight_decay=schedule.decay)
    best, kept = -np.inf, {name: value.cpu().clone() for name, value in encoder.state_dict().items()}
    for epoch in range(schedule.epochs if careers else 0):
        optimiser.param_groups[0]["lr"] = schedule.rate * (1 - epoch / schedule.epochs)
        order = random.permutation(len(careers))
        for group in np.array_split(order, max(1, len(order) // schedule.players_a_step)):
            optimiser.zero_grad()
            for player in group:
                (-_gain(encoder, careers[player], random)).backward()  # type: ignore[no-untyped-call]
            optimiser.step()
        with torch.no_grad():
            gains = [_gain(encoder, career, np.random.default_rng(0)).item() for career in checks]
        if checks:
            report(f"Style, epoch {epoch + 1}: validation NLL {np.mean(gains):.4f} below the base model's.")
        if (gain := np.mean(gains or [0])) >= best:
            best, kept = gain, {name: value.cpu().clone() for name, value in encoder.state_dict().items()}
    return kept


def _gain(encoder: Encoder, career: Career, random: np.random.Generator) -> Tensor:
    """How much likelier a move becomes, in nats, under the z of the other half of the games."""
    choices, device = career.choices, encoder.scale.device
    half = random.permutation(int(career.games.max()) + 1)[career.games] % 2
    arrays = (choices.geometry, choices.places, choices.logs, choices.chosen, half)
    geometry, places, logs, chosen, side = (torch.from_numpy(array).to(device) for array in arrays)
    encoded = encoder(geometry.float(), places)
    encoded = encoded - logs[:, None, :CHOICES].softmax(-1) @ encoded
    directions = functional.pad(encoded, (0, 0, 0, 1))  # [decisions, CHOICES + 1, STYLE_SIZE]
    played = directions[torch.arange(len(chosen)), chosen]
    weighted = directions * (logs / 2).exp()[..., None]
    vectors = []
    for own in (side == 0, side == 1):
        rows = weighted[own].flatten(0, 1)
        vectors.append(
            torch.linalg.solve(rows.T @ rows + torch.eye(STYLE_SIZE, device=device), played[own].sum(0))
        )
    shifts = (directions @ torch.stack(vectors)[1 - side][..., None])[..., 0]
    return functional.cross_entropy(logs, chosen) - functional.cross_entropy(logs + shifts, chosen)
