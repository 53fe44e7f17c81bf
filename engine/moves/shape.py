"""The networks' files and sizes, for code that must not import PyTorch."""

from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights.safetensors")
GRAPHS = Path(__file__).with_name("graphs")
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
"""A piece on its old square or its new one."""
SQUARE_TABLES = 5
"""The encoder's: for later moves, for each colour's opening, and for each colour's very first move."""
OPENING_GAIN = 40.0
"""Openings differ far more than later moves do, so their part of the encoder has to learn faster."""
IMPOSSIBLE = -1e9
"""The logit of an empty slot."""
SUREST = 1e-4
"""Probabilities are held this far from 0 and 1 before their log odds are taken."""
