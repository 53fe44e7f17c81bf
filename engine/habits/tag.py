"""A habit found in one game. It is stored as JSON, so a new field needs a default."""

from dataclasses import dataclass

from engine.phrases import Phrase, worded


@worded(sentence="phrases")
@dataclass(frozen=True)
class Tag:
    """One habit, with the evidence for it."""

    habit: str
    """The habit's key."""
    sentence: str
    """What happened, in words a club player can check on the board."""
    line: tuple[str, ...] = ()
    """UCI moves that show it, from the position before the mistake (the final position if there is none)."""
    squares: tuple[str, ...] = ()
    """The squares that the sentence is about."""
    clock: float | None = None
    """Seconds on the player's clock, where the clock is the evidence."""
    phrases: tuple[Phrase, ...] = ()
    """The facts that `sentence` puts into words."""
    idea: str = ""
    """The positional idea, where that is the evidence."""
    pattern: str = ""
    """The motif or idea that is the reason, as a key of `PATTERNS`. A circumstance has none."""
