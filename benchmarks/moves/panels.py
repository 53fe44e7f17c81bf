"""The held-out decisions that the benchmarks use."""

from engine.moves.training.corpus import Split
from engine.moves.training.panels import Panel

EVERYONE = Panel(Split.TEST, each=60, total=30_000)
"""Many players with a game or a few each, so that no big archive decides a band."""
REGULARS = Panel(Split.TEST, each=700, total=72_000, least=520, with_opening=True)
ARCHIVES = Panel(Split.TEST, each=17_000, total=17_000, least=25_000)
"""One held-out archive, large enough to fill the Style page twice."""
VALIDATION = Panel(Split.VALIDATION, each=150, total=40_000)
