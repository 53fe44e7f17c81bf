"""The move allowed a fork, a pin, a skewer, a discovered attack or a trapped piece."""

from engine.chances import BLUNDER
from engine.habits.evidence import Evidence
from engine.habits.habit import Habit, Role
from engine.habits.tag import Tag
from engine.material import SERIOUS, exchange_gain, value_at
from engine.phrases import template
from engine.reasons.tactics import find_tactic
from engine.reasons.terms import (
    SENTENCE,
    YOUR,
)
from translations import gettext_noop

KEY = "allowed_tactic"
SHORT = 6
"""Plies."""

ALLOWED = template("allowed_tactic.allowed", gettext_noop("{played} allowed {name}: {description}."))


def find(scene: Evidence) -> Tag | None:
    if scene.mate or scene.loss is None:
        return None
    if scene.loss.plies > SHORT and scene.win_before - scene.win_after < BLUNDER:
        return None  # A long line that the scores hardly bear out is seldom forced.
    tactic = find_tactic(scene.result, scene.punishment, YOUR)
    if tactic is None or (tactic.step and _was_simply_taken(scene)):
        return None
    sentence = ALLOWED(played=scene.played, name=tactic.name, description=tactic.description)
    return scene.tag(KEY, (sentence, SENTENCE(words=scene.cost)), *tactic.squares)


def _was_simply_taken(scene: Evidence) -> bool:
    """Then the piece was gone before any pattern came."""
    reply, square = scene.punishment[0], scene.move.to_square
    gain = exchange_gain(scene.result, reply) - value_at(scene.board, square)
    return reply.to_square == square and gain >= SERIOUS


HABIT = Habit(
    key=KEY,
    title=gettext_noop("Seeing tactics coming"),
    summary=gettext_noop("Your move lets in a fork, a pin, a skewer, a discovered attack or a trap."),
    advice=gettext_noop(
        "Picture the board after your move, and go through every check and capture your opponent "
        "would have before you play it."
    ),
    role=Role.CAUSE,
    rank=3,
    in_move=find,
)
