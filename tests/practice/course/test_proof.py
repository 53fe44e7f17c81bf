"""Every exercise of the course is right, accepts what is as good, and holds its unit's idea."""

import chess
import pytest

from coaching.reviews.running import worker_engine
from coaching.reviews.tagging import FOCUSES
from engine.drills.problem import Grade
from engine.material import VALUE, after
from engine.reasons.patterns import PATTERNS
from practice.course.checking import faults_in
from practice.course.exercises import CHECK, EXERCISE, MIRRORED, unsaved_exercises
from practice.course.in_games import TACTICS
from practice.course.sights import passed_turn
from practice.course.units import course
from practice.kinds import kind_of
from practice.kinds.kind import Answer, Mark
from practice.models import AnswerUnderWay
from tests.practice.course.pupil import right_answer

UNITS = course().units
NODES = 12_000
PIECES = {"rook": "R", "bishop": "B", "queen": "Q", "king": "K", "knight": "N", "pawn": "P"}
TASKS = {
    "squares": "square",
    "values": "win",
    "safe-squares": "reach take",
    "check": "check safe_check checker",
    "escape": "run block capture any",
    "mate": "mate",
    "stalemate": "ending mate",
    "castling": "castle",
    "en-passant": "en_passant",
    "undefended": "undefended win",
    "rescue": "danger rescue guard",
    "counting": "count win",
    "threats": "danger rescue stop_mate",
    "opening": "centre develop castle stop_mate",
    "ladder": "mate finish",
    "queen-mate": "mate finish",
    "rook-mate": "mate finish",
    "look-first": "hangingPiece mate",
    "pin": "pin pinned",
    "passed-pawn": "passed pawn_square passed_pawn",
    "open-files": "open_file seventh",
    "weak-pawns": "isolated besiege undermine",
    "worst-piece": "idle wake chase",
    "trade-down": "trade simplification",
    "never-give-up": "perpetual_check stalemate",
    "clock": "win rescue stop_mate mate",
} | dict.fromkeys(PIECES, "reach take")
"""What each unit may ask for, where that is not simply its patterns."""


def kinds_of(unit, parts=(EXERCISE, CHECK)):
    return [kind_of(exercise) for part in parts for exercise in unsaved_exercises(unit, part)]


def grade(kind, answer):
    mark = kind.mark(answer, AnswerUnderWay())
    return mark.grade if isinstance(mark, Mark) else Grade.GOOD


def test_the_files_have_no_fault():
    """Reading an entry checks that it has an answer, and that a line shows the tactic that it names."""
    assert list(faults_in(course())) == []
    assert len(course().levels) >= 6
    assert len(UNITS) >= 40


def test_every_habit_and_pattern_has_a_unit():
    assert [key for key in (*FOCUSES, *PATTERNS) if not course().unit_on(key)] == []


def test_each_tactic_is_both_used_and_defended_against():
    asked = {(one.kind, one.task) for unit in UNITS.values() for one in unit.file.exercise}
    tactics = {*TACTICS, "forcing_line", "mate", "perpetual_check"}
    assert {key for key in tactics if ("defend", key) not in asked} == set()
    assert {key for key in tactics if ("solve", key) not in asked} == {"hangingPiece"}
    assert ("aim", "win") in asked


@pytest.mark.parametrize("key", UNITS)
def test_a_unit_asks_only_for_its_own_idea_and_its_answers_are_taken(key):
    unit = UNITS[key]
    for kind in kinds_of(unit, (EXERCISE, CHECK, MIRRORED)):
        problem, answer = kind.problem, right_answer(kind)
        assert (problem.task or problem.kind) in (TASKS.get(key, "").split() or unit.file.patterns)
        assert kind.mark(answer, AnswerUnderWay()).grade == Grade.GOOD, problem.fen
        assert kind.prompt()
        assert kind.explain().text
        assert all(kind.hint(step, (), AnswerUnderWay()).text for step in (1, 2, 3))
        if key in PIECES:
            assert (
                kind.board.piece_at(chess.parse_square(problem.script.lines[0][0][:2])).symbol().upper()
                == PIECES[key]
            )


def material_after(board, depth):
    """The lead of the side to move, when captures are searched over the whole board."""
    lead = sum(
        VALUE[one.piece_type] * (1 if one.color == board.turn else -1) for one in board.piece_map().values()
    )
    captures = board.generate_legal_captures() if depth else ()
    return max([lead, *(-material_after(after(board, move), depth - 1) for move in captures)])


BY_THE_RULES = {
    "check": lambda board, move: board.gives_check(move),
    "mate": lambda board, move: after(board, move).is_checkmate(),
    "castle": lambda board, move: board.san(move).startswith("O-O"),
    "en_passant": lambda board, move: move.to_square == board.ep_square and "x" in board.san(move),
    "any": lambda board, move: True,
    "run": lambda board, move: board.san(move)[0] == "K",
    "block": lambda board, move: board.san(move)[0] != "K" and "x" not in board.san(move),
    "capture": lambda board, move: "x" in board.san(move),
}


@pytest.mark.parametrize("key", [key for key, unit in UNITS.items() if unit.level <= 3])
def test_each_move_that_a_beginner_can_try_is_marked_as_the_rules_say_and_explained(key):
    for kind in (one for one in kinds_of(UNITS[key]) if one.key in ("aim", "escape")):
        board, task = kind.board, kind.problem.task
        for move in kind.moves_on(board):
            mark = kind.mark(Answer(move.uci()), AnswerUnderWay())
            assert mark.text, (board.fen(), move)
            if task in BY_THE_RULES:
                assert (mark.grade == Grade.GOOD) == (
                    board.is_legal(move) and BY_THE_RULES[task](board, move)
                )
            elif mark.grade == Grade.GOOD and task in ("rescue", "guard", "win"):
                gain = -material_after(after(board, move), 4) - material_after(board, 0)
                assert gain >= (task == "win"), (board.fen(), move)
        if task in ("rescue", "guard"):
            assert material_after(passed_turn(board), 4) > -material_after(board, 0), board.fen()


@pytest.mark.parametrize("key", [key for key, unit in UNITS.items() if unit.level >= 3])
def test_a_fresh_search_agrees_with_the_shipped_answers(key):
    """The margins allow for a small search."""
    engine = worker_engine()
    for kind in (one for one in kinds_of(UNITS[key]) if one.key in ("solve", "defend")):
        engine.new_game()
        for ply in range(0, len(kind.line), 2):
            board, played = kind.board_after(kind.line[:ply]), kind.line[:ply]
            scored = {
                one.split()[-1]
                for one in (*kind.problem.options, *kind.problem.later)
                if one.count(" ") == ply
            }
            assert scored == {move.uci() for move in board.legal_moves}
            lines = engine.search(board, NODES, multipv=2)
            ours = next((one for one in lines if one.moves[0].uci() == kind.line[ply]), None)
            ours = ours or engine.search(board, NODES, searchmoves=[chess.Move.from_uci(kind.line[ply])])[0]
            assert ours.chance >= lines[0].chance - 15, board.fen()
            for line in lines:
                is_level = line.score >= ours.score if ours.mates_in else line.chance >= ours.chance + 2
                assert not is_level or grade(kind, Answer(line.moves[0].uci(), played)) != Grade.WRONG, (
                    board.fen()
                )


@pytest.mark.parametrize("key", [key for key, unit in UNITS.items() if unit.level >= 3])
def test_counting_exchanges_refuses_no_move_that_the_engine_finds_as_good(key):
    """Among the moves that do what is asked, one that seems to lose something may have a deeper point."""
    engine = worker_engine()
    for kind in (one for one in kinds_of(UNITS[key]) if one.key == "aim" and one.aim.safely):
        board, accepted = kind.board, [chess.Move.from_uci(move) for move in kind.problem.accepted]
        refused = [move for move in board.legal_moves if kind.aim.fits(board, move) and move not in accepted]
        if refused:
            engine.new_game()
            right, wrong = (
                engine.search(board, NODES, searchmoves=moves)[0] for moves in (accepted, refused)
            )
            assert wrong.score < right.score, (board.fen(), wrong.moves[0])
