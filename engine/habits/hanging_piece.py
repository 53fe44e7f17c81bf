"""The move put or left a piece where it is simply taken."""

import chess

from engine.findings import Tag
from engine.habits.habit import Habit, Role
from engine.material import SERIOUS, best_capture_gain, value_at
from engine.scene import Scene
from engine.wording import piece_name, piece_on

KEY = "hanging_piece"


def find(scene: Scene) -> Tag | None:
    if scene.mate or scene.loss is None:
        return None
    # The engine often slips in a check or a trade before it takes what is hanging.
    first = scene.punishment[0]
    forcing = scene.result.is_capture(first) or scene.result.gives_check(first)
    for capture in scene.punishment[: 3 if forcing else 1 : 2]:
        if _hangs(scene, capture):
            sentence = f"{scene.played} {_how(scene, capture)}: {scene.consequence}."
            return scene.tag(KEY, sentence, capture.to_square, capture.from_square)
    return None


def _hangs(scene: Scene, capture: chess.Move) -> bool:
    square, board = capture.to_square, scene.result
    if not board.is_legal(capture) or board.piece_type_at(square) in (chess.PAWN, None):
        return False
    took = value_at(scene.board, square) if square == scene.move.to_square else 0
    if took > 1 or (took and value_at(board, square) < 5):
        return False  # A trade or a sacrifice: the player knew that the piece would be taken.
    return best_capture_gain(board, square) - took >= SERIOUS


def _how(scene: Scene, capture: chess.Move) -> str:
    square, left = capture.to_square, scene.move.from_square
    taker = piece_on(scene.result, capture.from_square)
    if square == scene.move.to_square:
        return f"put your {piece_on(scene.result, square)}, where the {taker} can take it"
    piece = piece_on(scene.result, square)
    if chess.between(capture.from_square, square) & chess.BB_SQUARES[left]:
        return f"opened the way from the {taker} to your {piece}"
    if square in scene.board.attacks(left) and square not in scene.result.attacks(scene.move.to_square):
        return f"took your {piece_name(scene.board, left)} away from guarding the {piece}"
    return f"left your {piece} to be taken by the {taker}"


HABIT = Habit(
    key=KEY,
    title="Keeping pieces safe",
    summary="Your own move puts or leaves a piece where it can simply be taken.",
    advice="Before you let go of a piece, check two things: what attacks the square it lands on, "
    "and what it was guarding.",
    role=Role.CAUSE,
    rank=2,
    in_move=find,
)
