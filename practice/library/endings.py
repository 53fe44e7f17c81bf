"""The basic mates and endings. Each is played out against the engine."""

from engine.drills.problem import Goal
from practice.library.shipped import LibraryPosition


def _mate(fen: str, difficulty: int) -> LibraryPosition:
    return LibraryPosition(fen, "conversion", (), difficulty, goal=Goal.MATE)


def _ending(fen: str, difficulty: int, goal: Goal) -> LibraryPosition:
    return LibraryPosition(fen, "endgame_technique", (), difficulty, goal=goal)


ENDINGS = (
    _mate("8/8/8/4k3/8/8/8/R3K2R w - - 0 1", 500),  # Two rooks.
    _mate("8/8/8/4k3/8/8/8/3QK3 w - - 0 1", 600),  # The queen.
    _mate("8/8/8/4k3/8/8/8/R3K3 w - - 0 1", 900),  # The rook.
    _mate("8/8/8/4k3/8/8/8/2B1KB2 w - - 0 1", 1700),  # Two bishops.
    _ending("4k3/8/4K3/4P3/8/8/8/8 w - - 0 1", 700, Goal.PROMOTE),  # The king on the sixth rank.
    _ending("8/8/4k3/8/8/4K3/4P3/8 w - - 0 1", 1000, Goal.PROMOTE),  # Taking the opposition.
    _ending("8/8/8/8/4pk2/8/4K3/8 w - - 0 1", 1000, Goal.KEEP),  # Keeping it, to draw.
    _ending("7k/ppp5/8/PPP5/8/8/8/7K w - - 0 1", 1200, Goal.PROMOTE),  # The breakthrough.
    _ending("4k3/7R/r7/3KP3/8/8/8/8 b - - 0 1", 1500, Goal.KEEP),  # Philidor's defence.
    _ending("1K1k4/1P6/8/8/8/8/r7/2R5 w - - 0 1", 1600, Goal.PROMOTE),  # Lucena's bridge.
    _mate("3K4/3Q4/8/8/8/8/4pk2/8 w - - 0 1", 1800),  # The queen against a pawn on the seventh.
)
