"""What the PyTorch networks and their NumPy twin share."""

from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights.safetensors")
SHORTLIST = 12
"""Moves that the policy looks at a second time."""
CANDIDATES = 16
"""The policy's best moves, which Stockfish scores."""
CHOICES = 8
"""The base model's best moves, among which style shifts the odds."""
STYLE_SIZE = 32
IMPOSSIBLE = -1e9
"""The logit of an empty slot."""
EPSILON = 1e-5
