"""Where a game was lost, and how the nodes are spent to find out."""

from engine.review.reviewer import REVIEWER_VERSION, review_game

__all__ = ["REVIEWER_VERSION", "review_game"]
