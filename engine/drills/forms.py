"""The ways to ask one mistake: in its habit's own kind, as a question of safety, or to be punished."""

from engine.drills.composing import kind_for, set_problem
from engine.drills.problem import Kind, Problem
from engine.drills.punishing import set_punishment
from engine.drills.safety import set_safety_question
from engine.uci.stockfish import Stockfish

UNCHECKED = ("threat_response", "hanging_piece", "allowed_tactic", "king_safety", "bad_trade")
"""The habits of playing a move without checking it, which finding a good move does not train."""


def kinds_for(habit: str) -> tuple[Kind, ...]:
    """The kinds that a habit's drills take in turn."""
    return (kind_for(habit), Kind.SAFE, Kind.PUNISH) if habit in UNCHECKED else (kind_for(habit),)


def set_as(engine: Stockfish, fen: str, kind: Kind, played: str | None) -> Problem | None:
    if kind == Kind.SAFE:
        return set_safety_question(engine, fen, played) if played else None
    if kind == Kind.PUNISH:
        return set_punishment(engine, fen, played) if played else None
    return set_problem(engine, fen, kind, played)
