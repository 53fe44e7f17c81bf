"""Making a problem out of a position, or refusing one that has no fair answer."""

from dataclasses import replace

import chess

from engine.chances import BLUNDER, INACCURACY, MISTAKE
from engine.drills.fairness import as_a_test
from engine.drills.problem import Grade, Kind, Problem, Reason
from engine.drills.puzzle_rating import difficulty_of
from engine.drills.scoring import BEST_NODES, glance, options_of, score_moves
from engine.drills.solving import Task
from engine.material import SERIOUS, material_gain
from engine.review.explain import explain_move
from engine.review.findings import Mistake
from engine.uci.stockfish import Stockfish

KINDS = {
    "threat_response": Kind.THREAT,
    "conversion": Kind.PLAYOUT,
    "endgame_technique": Kind.PLAYOUT,
    "passed_pawns": Kind.PLAYOUT,
    "early_resignation": Kind.PLAYOUT,
    "time_trouble": Kind.QUICK,
    "rushing": Kind.SLOW,
}
"""Every other habit is trained by finding a move."""
WORTH_SAVING = 30
"""The win chance under which even the best move only puts off the loss."""
WORTH_PLAYING_OUT = 42
FEWEST_SOUND_MOVES = 5


def kind_for(habit: str) -> Kind:
    return KINDS.get(habit, Kind.MOVE)


def set_problem(engine: Stockfish, fen: str, kind: Kind, played: str | None = None) -> Problem | None:
    """A problem from a mistake.

    None unless a good move saves something, can be found, and clearly beats it.
    """
    board = chess.Board(fen)
    if board.legal_moves.count() < 2:
        return None
    engine.new_game()
    scores = score_moves(engine, board, [chess.Move.from_uci(played)] if played else [])
    options = options_of(board, scores)
    best = scores.lines[0].chance
    findable = any(options[move.uci()].grade == Grade.GOOD for move in scores.obvious)
    if best < WORTH_SAVING or not findable:
        return None
    if played and (options[played].grade != Grade.WRONG or best - options[played].chance < MISTAKE):
        return None
    threats = _threats(engine, board, best) if kind == Kind.THREAT else ()
    if (kind == Kind.THREAT and not threats) or (kind == Kind.PLAYOUT and best < WORTH_PLAYING_OUT):
        kind = Kind.MOVE
    problem = as_a_test(Problem(kind, fen, options, played, threats))
    if problem and played:
        mistake = explain_move(engine, fen, played)
        if threats and mistake.threat:
            # The threat that the reason speaks of leads, so that the two agree.
            problem = replace(problem, threats=tuple(dict.fromkeys([mistake.threat, *threats])))
        problem = taught(problem, reason_of(mistake))
    return problem and rated(problem)


def reason_of(mistake: Mistake) -> Reason | None:
    """The reason that a review gives. None if its search does not see the mistake."""
    if not mistake.reason_line:
        return None
    return Reason(mistake.pattern, mistake.fen, mistake.played, mistake.reason_line, phrases=mistake.why)


def taught(problem: Problem, reason: Reason | None) -> Problem:
    """The problem with its reason, which is also what a player hears who makes the same mistake again."""
    if reason is None or reason.line[0] != reason.mistake:
        return replace(problem, reason=reason)
    same = replace(problem.options[reason.mistake], line=reason.line, why="", phrases=reason.phrases)
    return replace(problem, reason=reason, options=problem.options | {reason.mistake: same})


def rated(problem: Problem) -> Problem:
    if problem.kind == Kind.PLAYOUT:
        return problem
    return replace(problem, difficulty=difficulty_of(Task(problem.fen, problem.line, problem.accepted)))


def set_chosen_problem(engine: Stockfish, fen: str) -> Problem | None:
    """A coach may set a hard one. None only if every move loses, or nearly any will do."""
    board = chess.Board(fen)
    engine.new_game()
    problem = Problem(Kind.MOVE, fen, options_of(board, score_moves(engine, board)))
    return as_a_test(problem) if problem.best.chance >= WORTH_SAVING else None


def set_quiet_problem(engine: Stockfish, fen: str, kind: Kind) -> Problem | None:
    """A problem with nothing to find. None if there is a threat or a win, or few moves are sound."""
    board = chess.Board(fen)
    if board.is_check() or board.is_game_over():
        return None
    engine.new_game()
    best = engine.search(board, BEST_NODES // 2)[0]
    after_a_pass = 100 - engine.search(passed(board), BEST_NODES // 2)[0].chance
    if best.chance - after_a_pass > INACCURACY or material_gain(board, best.moves, board.turn, SERIOUS):
        return None
    problem = Problem(kind, fen, options_of(board, score_moves(engine, board), MISTAKE), quiet=True)
    return problem if len(problem.accepted) >= FEWEST_SOUND_MOVES else None


def passed(board: chess.Board) -> chess.Board:
    """The same position with the other side to move."""
    other = board.copy(stack=False)
    other.push(chess.Move.null())
    return chess.Board(other.fen())


def _threats(engine: Stockfish, board: chess.Board, best: float) -> tuple[str, ...]:
    """The opponent's strongest moves after a pass, and any lesser capture that would also decide the game."""
    if board.is_check() or (other := passed(board)).is_game_over():
        return ()
    winning = [line for line in glance(engine, other) if best - (100 - line.chance) >= BLUNDER]
    direct = [line for line in winning if line.chance >= winning[0].chance - BLUNDER]
    forcing = [line for line in winning if other.is_capture(line.moves[0]) and line not in direct]
    return tuple(line.moves[0].uci() for line in (*direct, *forcing))
