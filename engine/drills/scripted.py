"""A problem that a coach has written: their lines are the answer, and the engine explains the rest."""

from dataclasses import replace

import chess

from engine.drills.composing import set_chosen_problem
from engine.drills.fairness import as_a_test, only_mate
from engine.drills.problem import Grade, Kind, Option, Problem, Script
from engine.drills.scoring import options_of, score_moves
from engine.uci.stockfish import Stockfish

MOST_PLIES = 19
"""Ten moves of the student's. A longer line is cut there."""
WORTH_HOLDING = 35
"""The win chance under which a play-out would be failed at once."""


def set_scripted_problem(engine: Stockfish, fen: str, script: Script, *, play_out: bool) -> Problem | None:
    """A coach's problem. None if it has neither their line nor a fair answer, or is too lost to play out."""
    if not (script.lines or play_out):
        problem = set_chosen_problem(engine, fen)
        return problem and replace(problem, script=script)
    board = chess.Board(fen)
    engine.new_game()
    options = options_of(board, score_moves(engine, board))
    if play_out:
        problem = Problem(Kind.PLAYOUT, fen, options, script=Script(script.question))
        return as_a_test(problem) if problem.best.chance >= WORTH_HOLDING else None
    order = dict.fromkeys([*(line[0] for line in script.lines), *options])
    marked = {move: _marked(options[move], script, move) for move in order}
    return only_mate(Problem(Kind.MOVE, fen, marked, script=script))


def _marked(option: Option, script: Script, move: str) -> Option:
    """A good move that is not the coach's gets another try."""
    line, comment = script.line_from([move]), script.comment_on([move])
    if comment or (line and option.grade == Grade.WRONG):
        option = replace(option, why=comment, phrases=())
    if line:
        return replace(option, grade=Grade.GOOD, line=line)
    return replace(option, grade=Grade.CLOSE) if option.grade == Grade.GOOD else option
