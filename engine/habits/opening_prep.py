"""The game was lost in the opening with no short tactic, or in a line that has gone wrong before."""

import chess

from engine.findings import Mistake, Phase, Tag
from engine.habits.habit import Habit, Role
from engine.scene import Scene
from engine.wording import notation

KEY = "opening_prep"
LAST_MOVE = 12
"""A closed position can count as an opening for long after any preparation has run out."""


def find(scene: Scene) -> Tag | None:
    setting = scene.setting
    if setting.phase is not Phase.OPENING or setting.set_up or scene.board.fullmove_number > LAST_MOVE:
        return None
    if scene.has_short_tactic or scene.loses_a_piece or not scene.refutation.moves:
        return None
    sentence = f"The opening went wrong with {scene.played}: {scene.aftermath}. {scene.alternative}"
    return scene.tag(KEY, sentence, scene.move.to_square, scene.best.moves[0].to_square)


def repeated_mistake(mistake: Mistake, times_before: int) -> Tag:
    """The tag for a mistake in a position where the player's other games went wrong too."""
    board = chess.Board(mistake.fen)
    played, best = chess.Move.from_uci(mistake.played), chess.Move.from_uci(mistake.best)
    times = {1: "once", 2: "twice"}.get(times_before, f"{times_before} times")
    sentence = (
        f"You had gone wrong in this position {times} before. "
        f"This time you played {notation(board, played)}; the move to learn is {notation(board, best)}."
    )
    return Tag(KEY, sentence, mistake.best_line or (mistake.best,), (chess.square_name(best.to_square),))


HABIT = Habit(
    key=KEY,
    title="Knowing your openings",
    summary="You come out of the opening clearly worse, or go wrong again in the same line.",
    advice="Before your next game, replay the opening of your latest loss here and learn the one move "
    "where it went wrong.",
    role=Role.CAUSE,
    rank=9,
    last_resort=find,
)
