"""A problem as PGN: the solution is the main line, and the other moves that matter are variations."""

from collections.abc import Mapping

import chess
import chess.pgn

from engine.drills.composing import passed
from engine.drills.problem import Kind, Problem
from engine.review.annotate import header_text
from engine.wording import listed, notation
from translations import _

MOST_VARIATIONS = 6


def problem_pgn(problem: Problem, headers: Mapping[str, str]) -> str:
    board = chess.Board(problem.fen)
    game = chess.pgn.Game()
    game.setup(board)
    game.headers.update({name: header_text(value) for name, value in headers.items()})
    comments = [_("White to move.") if board.turn else _("Black to move.")]
    if problem.threats:
        comments.append(
            _("The threat is {line}.").format(
                line=notation(passed(board), chess.Move.from_uci(problem.threats[0]))
            )
        )
    game.comments = comments
    for move in problem.accepted[:MOST_VARIATIONS]:
        game.add_line(map(chess.Move.from_uci, problem.options[move].line))
    if others := [board.san(chess.Move.from_uci(move)) for move in problem.accepted[1:]]:
        game.variations[0].comments = [_("Also good: {moves}.").format(moves=listed(others))]
    if problem.kind == Kind.PUNISH:
        game.variations[0].end().comments += [problem.why]
    if problem.played:
        line, why = _mistake(problem, problem.played)
        game.add_line(map(chess.Move.from_uci, line))
        game.variations[-1].nags.add(chess.pgn.NAG_MISTAKE)
        game.variations[-1].comments = [_("Played in the game. {why}").format(why=why)]
    return f"{game}\n\n"


def _mistake(problem: Problem, played: str) -> tuple[tuple[str, ...], str]:
    """The game's move with its refutation, and why it fails. Beside a safe candidate it was not scored."""
    scored = problem.options.get(played) or problem.reason
    assert scored
    return scored.line, scored.why
