"""A game as the reviewer sees it."""

from dataclasses import dataclass

import chess


@dataclass(frozen=True)
class Clocks:
    """The clock readings of a game played in one sitting. Daily games have none."""

    remaining: tuple[float | None, ...]
    """Seconds left on the mover's clock after each ply, increment included."""
    base: float | None = None
    """Seconds each side was given before any berserk, if known."""
    increment: float = 0.0
    """Seconds added after each move."""
    delay: float = 0.0
    """Seconds that pass each move before the clock runs."""
    berserk: tuple[bool, bool] = (False, False)
    """Whether the source says so of the player who moves first, and of the other."""


@dataclass(frozen=True)
class PlayedGame:
    """The moves of one game, with whatever else its source recorded."""

    moves: tuple[str, ...]
    """Legal moves in UCI. Ply 1 is the first of them."""
    winner: chess.Color | None
    """The side that won, or None for a draw."""
    ending: str = "unknown"
    """One of mate, resigned, flag, left, forfeit, draw, unknown; or flag_or_left."""
    start_fen: str = chess.STARTING_FEN
    clocks: Clocks | None = None
    hints: tuple[int | None, ...] = ()
    """Evals that came with the game, after each ply: centipawns for White, a mate in n as ±(100000 - n)."""
    ratings: tuple[int | None, int | None] = (None, None)
    """White's rating and Black's."""
