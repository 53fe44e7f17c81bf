"""The game was lost in the opening with no short tactic, or in a line that has gone wrong before."""

import chess

from engine.findings import Mistake, Phase, Tag
from engine.habits.habit import Habit, Role
from engine.scene import Scene
from engine.wording import notation
from translations import _

KEY = "opening_prep"
LAST_MOVE = 12
"""A closed position can count as an opening for long after any preparation has run out."""


def find(scene: Scene) -> Tag | None:
    setting = scene.setting
    if setting.phase is not Phase.OPENING or setting.set_up or scene.board.fullmove_number > LAST_MOVE:
        return None
    if scene.has_short_tactic or scene.loses_a_piece or not scene.refutation.moves:
        return None
    sentence = _("The opening went wrong with {played}: {aftermath}. {alternative}").format(
        played=scene.played, aftermath=scene.aftermath, alternative=scene.alternative
    )
    return scene.tag(KEY, sentence, scene.move.to_square, scene.best.moves[0].to_square)


def repeated_mistake(mistake: Mistake, times_before: int) -> Tag:
    """The tag for a mistake in a position where the player's other games went wrong too."""
    board = chess.Board(mistake.fen)
    best = chess.Move.from_uci(mistake.best)
    played, better = notation(board, chess.Move.from_uci(mistake.played)), notation(board, best)
    times = {1: _("once"), 2: _("twice")}.get(
        times_before, _("{times_before} times").format(times_before=times_before)
    )
    sentence = _(
        "You had gone wrong in this position {times} before. "
        "This time you played {played}; the move to learn is {better}."
    ).format(times=times, played=played, better=better)
    return Tag(KEY, sentence, mistake.best_line or (mistake.best,), (chess.square_name(best.to_square),))


HABIT = Habit(
    key=KEY,
    title=_("Knowing your openings"),
    summary=_("You come out of the opening clearly worse, or go wrong again in the same line."),
    advice=_(
        "Before your next game, replay the opening of your latest loss here and learn the one "
        "move where it went wrong."
    ),
    role=Role.CAUSE,
    rank=9,
    last_resort=find,
)
