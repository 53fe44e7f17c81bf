"""The networks. Training and CUDA run them as they are, and the CPU as `export.py` writes them out."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from engine.moves.bitboards import Floats
from engine.moves.clock import CLOCK_FEATURES
from engine.moves.difficulty import STANDING_FEATURES
from engine.moves.features import PLACES, Features
from engine.moves.forward import policy_inputs
from engine.moves.runtime import Tensors
from engine.moves.shape import (
    IMPOSSIBLE,
    OPENING_GAIN,
    OPENING_SIZE,
    SHORTLIST,
    SQUARE_ROWS,
    SQUARE_TABLES,
    STYLE_SIZE,
    SUREST,
)


@dataclass(frozen=True)
class PolicyConfig:
    planes: int
    situation: int
    geometry: int
    glance: int = 64
    board: int = 128
    width: int = 192
    blocks: int = 3


class PolicyPass(NamedTuple):
    """The policy's answer, and the last layers behind it, which the difficulty heads read."""

    logits: Tensor
    """[positions, most moves], but never narrower than the shortlist."""
    glance: Tensor
    """The logits before the second look."""
    slots: Tensor
    """[positions, shortlist]: the moves that it looked at twice."""
    moves: Tensor
    """[positions, shortlist, width]"""
    context: Tensor
    """[positions, width]"""


class Block(nn.Module):
    """Rethinks each move in the light of its rivals."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.own, self.rivals = nn.Linear(width, width), nn.Linear(2 * width, width, bias=False)
        self.out = nn.Linear(width, width, bias=False)
        self.norm = nn.LayerNorm(width, elementwise_affine=False)
        nn.init.zeros_(self.out.weight)

    def forward(self, moves: Tensor, shares: Tensor, context: Tensor) -> Tensor:
        x = self.norm(moves)  # [positions, shortlist, width]
        rivals = self.rivals(torch.cat([(shares @ x)[:, 0], context], 1))
        result: Tensor = moves + self.out((self.own(x) + rivals[:, None]).relu())
        return result


class Policy(nn.Module):
    """A glance at every legal move, then a closer look that corrects the logits of the best few."""

    scale: Tensor

    def __init__(self, config: PolicyConfig) -> None:
        super().__init__()
        self.register_buffer("scale", torch.ones(config.geometry))
        self.board = nn.Linear(config.planes, config.board)
        self.context = nn.Linear(config.board + config.situation, config.width)
        self.clock = nn.Linear(CLOCK_FEATURES, config.width, bias=False)
        self.glance = nn.Linear(config.geometry, config.glance, bias=False)
        self.glance_context = nn.Linear(config.width, config.glance)
        self.glance_out = nn.Linear(config.glance, 1, bias=False)
        self.squares = nn.Linear(config.width, SQUARE_ROWS)
        self.look = nn.Linear(config.geometry, config.width, bias=False)
        self.look_context = nn.Linear(config.width, config.width)
        self.places = nn.Parameter(torch.zeros(PLACES, config.width))
        self.blocks = nn.ModuleList(Block(config.width) for _ in range(config.blocks))
        self.out = nn.Linear(config.width, 1, bias=False)
        self.norm = nn.LayerNorm(config.width, elementwise_affine=False)
        for layer in (self.clock, self.squares, self.out):
            nn.init.zeros_(layer.weight)

    def run(self, features: Features) -> PolicyPass:
        return self.forward(
            *(torch.from_numpy(array).to(self.scale.device) for array in policy_inputs(features))
        )

    def forward(
        self,
        planes: Tensor,
        situation: Tensor,
        clock: Tensor,
        geometry: Tensor,
        places: Tensor,
        position: Tensor,
        numbers: Tensor,
    ) -> PolicyPass:
        """`numbers` [positions, slots] has the move in each slot, or is negative. `Features` has the rest."""
        board = functional.dropout(self.board(planes.float()).relu(), 0.1, self.training)
        context = self.context(torch.cat([board.float(), situation], 1))
        context = (context + self.clock(clock)).relu()
        geometry = geometry.T.contiguous()  # [moves, features]

        seen = functional.linear(geometry.to(context.dtype), self.glance.weight * self.scale)
        seen = (seen + self.glance_context(context).index_select(0, position)).relu()
        squares = self.squares(context).flatten()
        squares = squares.gather(0, (places[:, :2] + position[:, None] * SQUARE_ROWS).flatten()).view(-1, 2)
        flat = self.glance_out(seen)[:, 0].float() + squares.float().sum(1)
        filled = numbers.clamp(min=0)
        glance = flat.gather(0, filled.flatten()).view_as(numbers).masked_fill(numbers < 0, IMPOSSIBLE)

        best, slots = glance.detach().topk(SHORTLIST)
        chosen = filled.gather(1, slots)
        x = functional.linear(geometry[chosen].to(context.dtype), self.look.weight * self.scale)
        x = x + functional.embedding(places[chosen], self.places).sum(2).to(x.dtype)
        x = x + self.look_context(context)[:, None]
        shares = (best / 2).softmax(1)[:, None]
        for block in self.blocks:
            x = block(x, shares, context)
        x = self.norm(x)
        second_look = torch.zeros_like(glance).scatter(1, slots, self.out(x)[..., 0].float())
        return PolicyPass(glance + second_look, glance, slots, x, context)


class DifficultyHeads(nn.Module):
    """Heads on the policy's last layers that say how often a player slips here, and how long they think.

    Each shortlisted move gets a risk of being a slip. Their mean under the policy is the first estimate,
    which a small network then corrects.
    """

    def __init__(self, width: int, hidden: int = 64) -> None:
        super().__init__()
        summary = 2 * width + 4 + CLOCK_FEATURES
        self.risk, self.risk_out = nn.Linear(width, hidden), nn.Linear(hidden, 1)
        self.risk_standing = nn.Linear(STANDING_FEATURES, hidden, bias=False)
        self.slip, self.slip_out = nn.Linear(summary + STANDING_FEATURES + 1, hidden), nn.Linear(hidden, 1)
        self.time, self.time_out = nn.Linear(summary, hidden), nn.Linear(hidden, 2)
        for layer in (self.risk_out, self.slip_out, self.time_out):
            nn.init.zeros_(layer.weight)
        nn.init.constant_(self.risk_out.bias, -2)

    def forward(
        self, logits: Tensor, slots: Tensor, moves: Tensor, context: Tensor, clock: Tensor, standing: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """What `forward.slip_and_time` gives, and each shortlisted move's log odds of being a slip."""
        logs = logits.detach().log_softmax(1)
        shares = logs.gather(1, slots).exp()
        rest = (1 - shares.sum(1)).clamp(min=0)
        doubt = torch.stack([-(logs.exp() * logs).sum(1), shares.amax(1), shares.square().sum(1), rest], 1)
        summary = torch.cat([context.float(), (shares[:, None] @ moves)[:, 0].float(), doubt, clock], 1)
        risks = (self.risk(moves) + self.risk_standing(standing)[:, None]).relu()
        risks = self.risk_out(risks)[..., 0].float()
        risk = ((shares * risks.sigmoid()).sum(1) + rest / 2).logit(SUREST)[:, None]
        slip = self.slip_out(self.slip(torch.cat([summary, standing, risk / 3], 1)).relu())
        return (risk + slip.float())[:, 0], self.time_out(self.time(summary).relu()).float(), risks


class Base(nn.Module):
    """What Stockfish's scores add to each candidate's logit. It starts at zero."""

    def __init__(self, evidence: int, width: int = 48) -> None:
        super().__init__()
        self.first, self.second = nn.Linear(evidence, width), nn.Linear(width, width)
        self.out = nn.Linear(width, 1, bias=False)
        nn.init.zeros_(self.out.weight)

    def forward(self, evidence: Tensor) -> Tensor:
        correction: Tensor = self.out(self.second(self.first(evidence).relu()).relu())
        return correction[..., 0]


class Encoder(nn.Module):
    """A move as a direction of style, from what it does and from the piece's two squares."""

    scale: Tensor

    def __init__(self, geometry: int, width: int = 32) -> None:
        super().__init__()
        self.register_buffer("scale", torch.ones(geometry))
        self.direct = nn.Linear(geometry, STYLE_SIZE, bias=False)
        self.hidden, self.out = nn.Linear(geometry, width), nn.Linear(width, STYLE_SIZE, bias=False)
        self.places = nn.Parameter(torch.randn(SQUARE_TABLES * SQUARE_ROWS, STYLE_SIZE) / OPENING_GAIN / 10)
        self.places.data[:SQUARE_ROWS] = 0
        nn.init.normal_(self.direct.weight, std=0.002)
        nn.init.zeros_(self.out.weight)

    def forward(self, geometry: Tensor, places: Tensor) -> Tensor:
        both = functional.linear(
            geometry.float(), torch.cat([self.direct.weight, self.hidden.weight]) * self.scale
        )
        direct, hidden = both[..., :STYLE_SIZE], both[..., STYLE_SIZE:] + self.hidden.bias
        placed = functional.embedding(places, self.places).sum(2)
        later = direct + self.out(hidden.relu()) + placed
        early, kept = (
            places[..., :1] >= SQUARE_ROWS,
            torch.arange(STYLE_SIZE, device=places.device) < OPENING_SIZE,
        )
        return torch.where(early, OPENING_GAIN * placed * kept, later * ~kept)


def take_over(module: nn.Module, weights: Tensors, prefix: str) -> None:
    """Load what `weights` has for a network. Layers that an older file lacks stay as they were made."""
    state = module.state_dict()
    state |= {
        name: torch.from_numpy(weights[f"{prefix}.{name}"]) for name in state if f"{prefix}.{name}" in weights
    }
    module.load_state_dict(state)


def policy_from(weights: Tensors) -> Policy:
    board, planes = weights["policy.board.weight"].shape
    situation = weights["policy.context.weight"].shape[1] - board
    policy = Policy(PolicyConfig(planes, situation, len(weights["policy.scale"])))
    take_over(policy, weights, "policy")
    return policy


def cuda_policy(weights: Tensors) -> Callable[[Features], Floats]:
    """`forward.policy_logits` on the GPU. PyTorch raises, here or at a call, if that cannot be used."""
    # It warns at length of an old card or driver, and the error that follows says the same.
    with warnings.catch_warnings(action="ignore"):
        policy = policy_from(weights).cuda().eval()

    @torch.no_grad()
    def run(features: Features) -> Floats:
        logits = policy.run(features).logits[:, : features.most_moves].cpu()
        if not logits.isfinite().all():
            raise FloatingPointError("Its answer is not a number.")
        return logits.numpy()

    return run


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")
