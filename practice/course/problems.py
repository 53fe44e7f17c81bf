"""From a unit's entries to the problems that exercises hold. A faulty entry is refused with its cause."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

import chess

from engine.drills.point import is_mate, mates_in_one
from engine.drills.problem import Grade, Kind, Option, Problem, Script
from engine.drills.scoring import GOOD_ENOUGH, grade
from engine.material import after
from engine.phases import Phase
from engine.uci.protocol import EngineLine
from games.fen import is_diagram, read_fen
from practice.course.aims import AIMS, ESCAPES, right_moves, tries
from practice.course.answers import Answers, Scored, key_of
from practice.course.sights import SIGHTS, passed_turn
from practice.course.themes import THEMES
from practice.course.units import Entry, Fault
from practice.course.walks import Walk

TASKS: dict[str, Collection[str]] = {
    "escape": ESCAPES,
    "aim": AIMS,
    "solve": THEMES,
    "defend": THEMES,
    "spot": [*SIGHTS, "square"],
}
DEFENCE_ALLOWED = 8
"""Points of win chance that a defence may give up. It is asked to stop one idea, not to be the best move."""
WORTH_SOLVING = 40
"""The least win chance that an answer must keep."""
NEARLY, STILL_WINNING = 12, 85
"""A move that loses no more points than the one, or keeps the other win chance, gets another try."""


def problem_of(entry: Entry, table: dict[str, Answers]) -> Problem:
    board, moves = board_of(entry), moves_of(entry)
    if entry.kind in TASKS and entry.task not in TASKS[entry.kind]:
        raise Fault(f"its task must be one of {', '.join(TASKS[entry.kind])}")
    problem = Problem(
        Kind(entry.kind),
        board.fen(en_passant="fen"),
        {},
        script=Script(entry.ask),
        task=entry.task,
        squares=squares_in(entry.squares),
    )
    if entry.kind in ("reach", "take"):
        return _walk(problem, board)
    if entry.kind == "spot":
        return _spot(problem, board)
    if entry.kind in ("escape", "aim"):
        return _one_move(problem, board)
    if entry.kind == "count":
        if len(moves) != 1 or not board.is_capture(moves[0]):
            raise Fault("its moves must be one capture")
        return replace(problem, candidate=moves[0].uci())
    if entry.kind == "ending":
        return problem
    if (answers := table.get(key_of(entry))) is None:
        raise Fault("the engine has not answered it yet: run `elocoach course build`")
    return {"solve": _solve, "defend": _defend, "finish": _finish}[entry.kind](problem, moves, answers)


def board_of(entry: Entry) -> chess.Board:
    try:
        board = read_fen(entry.fen, diagrams=entry.kind in ("reach", "take", "spot", "aim", "count"))
    except ValueError as error:
        raise Fault(str(error).rstrip(".")) from None
    if entry.kind not in ("ending", "spot") and not any(board.legal_moves):
        raise Fault("the side to move has no move")
    if entry.kind == "defend" and not entry.moves and board.is_check():
        raise Fault("a side that is in check has no threat to stop: name the move to avoid")
    return board


def moves_of(entry: Entry) -> list[chess.Move]:
    return moves_in(board_of(entry), entry.moves)


def moves_in(board: chess.Board, text: str) -> list[chess.Move]:
    """Moves as people write them. Without kings, a side may move again, and the other is given a pass."""
    board = board.copy(stack=False)
    for word in re.sub(r"\d+\.+", " ", text).split():
        turns = [board, passed_turn(board)] if is_diagram(board) else [board]
        for turn in turns:
            try:
                move = turn.parse_san(word.rstrip("!?"))
            except ValueError:
                continue
            for one in [move] if turn is board else [chess.Move.null(), move]:
                board.push(one)
            break
        else:
            raise Fault(f"{word} is not a legal move there, or could be more than one")
    return board.move_stack


def squares_in(text: str) -> tuple[str, ...]:
    names = tuple(text.lower().replace(",", " ").split())
    if unknown := [name for name in names if name not in chess.SQUARE_NAMES]:
        raise Fault(f"{unknown[0]} is not a square")
    return names


def mirrored(problem: Problem) -> Problem:
    """The same problem for the other colour. On the screen, left and right change places."""

    def turn(text: str) -> str:
        return text.translate(str.maketrans("12345678", "87654321"))

    def turn_all(options: dict[str, Option]) -> dict[str, Option]:
        return {turn(key): replace(one, line=tuple(map(turn, one.line))) for key, one in options.items()}

    return replace(
        problem,
        fen=chess.Board(problem.fen).mirror().fen(en_passant="fen"),
        options=turn_all(problem.options),
        later=turn_all(problem.later),
        squares=tuple(map(turn, problem.squares)),
        threats=tuple(map(turn, problem.threats)),
        played=problem.played and turn(problem.played),
        candidate=problem.candidate and turn(problem.candidate),
        script=replace(problem.script, lines=tuple(tuple(map(turn, line)) for line in problem.script.lines)),
    )


def _with_line(problem: Problem, moves: Sequence[chess.Move]) -> Problem:
    return replace(problem, script=replace(problem.script, lines=(tuple(move.uci() for move in moves),)))


def _walk(problem: Problem, board: chess.Board) -> Problem:
    if board.king(not board.turn) is not None:
        raise Fault("the side that stands still may not have a king")
    if problem.kind == Kind.TAKE:
        pieces = chess.scan_forward(board.occupied_co[not board.turn])
        problem = replace(problem, squares=tuple(map(chess.square_name, pieces)))
    if not problem.squares:
        raise Fault("it has nothing to collect")
    if (walk := Walk.of(problem.fen, problem.squares)).capture:
        raise Fault("a piece of the pupil's is attacked before the first move")
    if (way := walk.shortest()) is None:
        raise Fault("no safe way collects everything, or it is too long to find")
    return _with_line(problem, way)


def _spot(problem: Problem, board: chess.Board) -> Problem:
    if problem.task in SIGHTS:
        problem = replace(problem, squares=tuple(map(chess.square_name, SIGHTS[problem.task].find(board))))
    if not problem.squares:
        raise Fault("no square answers it")
    return problem


def _one_move(problem: Problem, board: chess.Board) -> Problem:
    if problem.kind == Kind.ESCAPE and not board.is_check():
        raise Fault("the side to move is not in check")
    if problem.task == "stop_mate" and not mates_in_one(passed_turn(board)):
        raise Fault("no mate is threatened")
    if not (right := right_moves(board, (AIMS | ESCAPES)[problem.task])):
        raise Fault("no move answers it")
    if len(right) == len(list(tries(board))):
        raise Fault("every move answers it")
    return replace(problem, options={move.uci(): Option(Grade.GOOD, 0, (move.uci(),)) for move in right})


def _solve(problem: Problem, moves: Sequence[chess.Move], answers: Answers) -> Problem:
    if len(moves) % 2 == 0:
        raise Fault("its moves must end with a move of the pupil's")
    theme, board, line = THEMES[problem.task], chess.Board(problem.fen), [move.uci() for move in moves]
    to_mate, graded = is_mate(problem.fen, line), dict[str, Option]()
    for ply, turn in zip(range(0, len(moves), 2), answers.turns, strict=True):
        options = _graded(turn, GOOD_ENOUGH, is_ending=theme.is_ending, to_mate=to_mate)
        if options[line[ply]].grade != Grade.GOOD:
            there = after(board, *moves[:ply])
            raise Fault(f"the engine prefers {there.san(turn[0].line.moves[0])} to {there.san(moves[ply])}")
        graded |= {" ".join([*line[:ply], move]): option for move, option in options.items()}
    if answers.turns[0][0].line.chance < WORTH_SOLVING:
        raise Fault("the engine finds that every move loses")
    beyond = map(chess.Move.from_uci, graded[" ".join(line)].line[1:])
    if not theme.is_in(board, [*moves, *beyond]):
        raise Fault(f"its moves do not show {problem.task}")
    first = {key: option for key, option in graded.items() if " " not in key}
    later = {key: option for key, option in graded.items() if " " in key}
    return _with_line(replace(problem, options=first, later=later), moves)


def _defend(problem: Problem, moves: Sequence[chess.Move], answers: Answers) -> Problem:
    theme, board = THEMES[problem.task], chess.Board(problem.fen)
    options = _graded(answers.turns[0], DEFENCE_ALLOWED, is_ending=theme.is_ending)
    if answers.line:
        start, danger = passed_turn(board), answers.line.line.moves
        problem = replace(problem, threats=(danger[0].uci(),))
    else:
        mistake = options[moves[0].uci()]
        start, danger = after(board, moves[0]), tuple(map(chess.Move.from_uci, mistake.line[1:]))
        problem = replace(problem, played=moves[0].uci())
        if mistake.grade != Grade.WRONG:
            raise Fault(f"the engine finds nothing wrong with {board.san(moves[0])}")
    if not theme.is_in(start, danger):
        raise Fault(f"the opponent's best line does not show {problem.task}")
    return _with_line(replace(problem, options=options), answers.turns[0][0].line.moves[:1])


def _finish(problem: Problem, moves: Sequence[chess.Move], answers: Answers) -> Problem:
    board = chess.Board(problem.fen)
    if board.occupied_co[not board.turn] & ~board.kings:
        raise Fault("the defender may have only a king")
    if not (answers.line and is_mate(problem.fen, answers.line.moves.split())):
        raise Fault("the engine finds no mate")
    return _with_line(problem, answers.line.line.moves)


def _graded(
    turn: Sequence[Scored], allowed: float, *, is_ending: bool, to_mate: bool = False
) -> dict[str, Option]:
    best = turn[0].line

    def mark(line: EngineLine) -> Grade:
        if to_mate and line.score == best.score:
            return Grade.GOOD
        if to_mate:
            return Grade.CLOSE if line.mates_in and best.mates_in != 1 else Grade.WRONG
        usual = grade(best.chance, line.chance, Phase.ENDGAME if is_ending else Phase.MIDDLEGAME, allowed)
        is_near = line.chance >= min(STILL_WINNING, best.chance - NEARLY)
        return Grade.CLOSE if usual == Grade.WRONG and is_near else usual

    options = (Option(mark(one.line), round(one.line.chance, 1), tuple(one.moves.split())) for one in turn)
    return {option.line[0]: option for option in options}
