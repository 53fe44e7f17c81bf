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
OPENING_SIZE = 12
"""The numbers of z kept for a game's first moves, which differ so much that they would take them all."""
SQUARE_ROWS = 2 * 6 * 64
"""A piece on its old square or its new one. The encoder has a table for later moves, then one a colour."""
OPENING_GAIN = 10.0
"""Players differ about this much more in their first moves than later."""
IMPOSSIBLE = -1e9
"""The logit of an empty slot."""
EPSILON = 1e-5
