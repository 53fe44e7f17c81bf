"""Where a game was lost, and how the nodes are spent to find out.

Importing this defines every phrase that a stored review can hold.
"""

from engine.review import retired as retired
from engine.review.explain import explain_move
from engine.review.repeats import repeated_mistake
from engine.review.reviewer import REVIEWER_VERSION, review_game

__all__ = ["REVIEWER_VERSION", "explain_move", "repeated_mistake", "review_game"]
