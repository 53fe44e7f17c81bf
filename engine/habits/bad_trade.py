"""The move began or accepted an exchange that lost the game."""

import chess

from engine.findings import Tag
from engine.habits.habit import Habit, Role
from engine.material import VALUE, after, captured
from engine.scene import Scene
from engine.wording import notation, standing

KEY = "bad_trade"


def find(scene: Scene) -> Tag | None:
    square, replies = scene.move.to_square, scene.refutation.moves
    taken, given = captured(scene.board, scene.move), scene.board.piece_type_at(scene.move.from_square)
    if scene.mate or not (taken and given and replies) or replies[0].to_square != square:
        return None
    if scene.loss and scene.loss.plies <= 6 and all(move.to_square == square for move in scene.punishment):
        sentence = f"{scene.played} went into an exchange on {chess.square_name(square)} that costs you material: {scene.consequence}."
        return scene.tag(KEY, sentence, square)
    if given == chess.PAWN or scene.best.moves[0].to_square == square or scene.has_short_tactic:
        return None
    if VALUE[given] < VALUE[taken] or scene.best.mates_in:
        return None
    left = after(scene.result, replies[0])
    if given == taken:
        deal = f"traded {chess.piece_name(given)}s"
    else:
        deal = f"gave your {chess.piece_name(given)} for a {chess.piece_name(taken)}"
    kind = "pawn ending" if left.occupied == left.kings | left.pawns else "position"
    sentence = (
        f"{scene.played} {deal}, and the {kind} after {notation(scene.result, replies[0])} is "
        f"{standing(scene.win_after)}. With {scene.better} it was {standing(scene.win_before)}."
    )
    return scene.tag(KEY, sentence, square)


HABIT = Habit(
    key=KEY,
    title="Choosing trades",
    summary="You start or accept an exchange that leaves you worse off.",
    advice="Before you capture, play out every recapture in your head. Take only if you like "
    "the position that is left.",
    role=Role.CAUSE,
    rank=7,
    in_move=find,
)
