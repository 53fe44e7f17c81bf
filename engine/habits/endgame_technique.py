"""The game was lost in an endgame, with no short tactic."""

import chess

from engine.findings import Phase, Tag
from engine.habits.habit import Habit, Role
from engine.scene import Scene
from engine.wording import notation, standing

KEY = "endgame_technique"


def find(scene: Scene) -> Tag | None:
    if scene.setting.phase is not Phase.ENDGAME or scene.has_short_tactic or not scene.refutation.moves:
        return None
    if scene.loss:
        outcome = f"After {scene.played}, {scene.consequence}"
    else:
        reply = notation(scene.result, scene.refutation.moves[0])
        outcome = f"After {scene.played} and the reply {reply} it is {standing(scene.win_after)}"
    sentence = f"This {_kind(scene.board)} was {standing(scene.win_before)} with {scene.better}. {outcome}."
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
