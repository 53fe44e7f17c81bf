"""Muon in float32. PyTorch's own always works in bfloat16, which is ten times slower on many CPUs."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

MOMENTUM = 0.95
QUINTIC = (3.4445, -4.775, 2.0315)
"""Keller Jordan's Newton-Schulz coefficients, which bring every singular value near 1 in five rounds."""
ADAM_SIZE = 0.2
"""The usual root mean square of an AdamW update, so that learning rates carry over."""


class Muon(torch.optim.Optimizer):
    """Nesterov momentum, with each matrix's update made orthogonal."""

    def __init__(self, matrices: Iterable[Tensor], weight_decay: float) -> None:
        super().__init__(matrices, {"lr": 0.0, "weight_decay": weight_decay})

    def step(self, closure: Any = None) -> Any:
        group = self.param_groups[0]
        for matrix in group["params"]:
            momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
            update = orthogonal(matrix.grad.lerp(momentum.lerp_(matrix.grad, 1 - MOMENTUM), MOMENTUM))
            matrix.data.mul_(1 - group["lr"] * group["weight_decay"])
            matrix.data.sub_(update, alpha=group["lr"] * ADAM_SIZE * max(matrix.shape) ** 0.5)


def orthogonal(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonal(matrix.T).T
    linear, cubic, quintic = QUINTIC
    x: Tensor = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(5):
        gram = x @ x.T
        x = linear * x + (cubic * gram + quintic * gram @ gram) @ x
    return x
