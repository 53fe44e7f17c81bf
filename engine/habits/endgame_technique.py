"""The game was lost in an endgame, with no short tactic."""

import chess

from engine.findings import Phase, Tag
from engine.habits.habit import Habit, Role
from engine.scene import Scene

KEY = "endgame_technique"


def find(scene: Scene) -> Tag | None:
    if scene.setting.phase is not Phase.ENDGAME or scene.has_short_tactic or not scene.refutation.moves:
        return None
    if (
        scene.board.queens
        and (scene.board.occupied & ~scene.board.kings & ~scene.board.pawns).bit_count() > 4
    ):
        return None  # An endgame by the count of pieces, but it plays like a middlegame.
    sentence = f"The {_kind(scene.board)} turned on {scene.played}: {scene.aftermath}. {scene.alternative}"
    return scene.tag(KEY, sentence, scene.move.to_square, scene.best.moves[0].to_square)


def _kind(board: chess.Board) -> str:
    kinds = {
        board.piece_type_at(square)
        for square in chess.scan_forward(board.occupied & ~board.kings & ~board.pawns)
    }
    if not kinds:
        return "pawn ending"
    only = kinds.pop()
    return f"{chess.piece_name(only)} ending" if only and not kinds else "ending"


HABIT = Habit(
    key=KEY,
    title="Endgame technique",
    summary="You reach a playable ending and lose it to the wrong plan rather than to a tactic.",
    advice="In an ending, count before each king or pawn move: how many moves does each passed pawn "
    "need, and whose king gets there first?",
    role=Role.CAUSE,
    rank=8,
    in_move=find,
)
