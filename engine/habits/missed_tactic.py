"""A forcing win was there, and was not played."""

import chess

from engine.findings import Tag
from engine.habits.habit import Habit, Role
from engine.material import SERIOUS, after, haul, value_at
from engine.scene import SHORT_MATE, Scene
from engine.tactics import winning_tactic
from engine.wording import notation, piece_on, winning

KEY = "missed_tactic"
A_WIN = 65.0
"""The win chance from which a gain of material is a win, and not just getting it back."""


def find(scene: Scene) -> Tag | None:
    board, moves = scene.board, scene.best.moves
    if scene.best.mates_in and len(moves) < 2 * SHORT_MATE and after(board, *moves).is_checkmate():
        sentence = f"You had mate in {(len(moves) + 1) // 2} with {notation(board, *moves)}, but played {scene.played}."
        return _tag(sentence, moves, (moves[0].to_square,))
    gain = haul(board, moves, board.turn, SERIOUS)
    if gain is None or gain.plies > 7 or scene.win_before < A_WIN:
        return None
    also_won = haul(board, (scene.move, *scene.refutation.moves), board.turn, SERIOUS)
    if also_won and gain.net - also_won.net < SERIOUS:
        return None
    moves = moves[: gain.plies]
    win = f"{notation(board, *moves)} {winning(gain)}"
    target = moves[0].to_square
    if gain.plies <= 2 and value_at(board, target) > 1:
        return _tag(
            f"{scene.played} missed that you could take the {piece_on(board, target)}: {win}.",
            moves,
            (target,),
        )
    if tactic := winning_tactic(board, moves, "the"):
        return _tag(
            f"{scene.played} missed {tactic.name}: {tactic.description}. {win}.", moves, tactic.squares
        )
    if board.is_capture(moves[0]) or board.gives_check(moves[0]):
        return _tag(f"{scene.played} missed a forcing line: {win}.", moves, (target,))
    return None


def _tag(sentence: str, moves: tuple[chess.Move, ...], squares: tuple[chess.Square, ...]) -> Tag:
    return Tag(KEY, sentence, tuple(move.uci() for move in moves), tuple(map(chess.square_name, squares)))


HABIT = Habit(
    key=KEY,
    title="Taking your chances",
    summary="You have a forced mate or a way to win material, and play something else.",
    advice="On every move, look at each of your own checks and captures before any quiet move, "
    "even the ones that seem silly.",
    role=Role.CAUSE,
    rank=6,
    in_move=find,
)
