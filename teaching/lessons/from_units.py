"""A unit of the course as a lesson's chapters, to be taught live, printed or changed."""

from collections.abc import Iterable
from dataclasses import dataclass

import chess
import chess.pgn
from django.utils.translation import gettext as _

from accounts.models import Classroom, User
from engine.drills.problem import Kind
from games.fen import is_diagram
from games.pgn.tree_writing import write_tree
from practice.course.checking import examples_of
from practice.course.exercises import EXERCISE, refusing_faults, unsaved_exercises
from practice.course.units import Unit
from practice.course.worked import Picture
from practice.kinds import kind_of
from practice.kinds.kind import Question, Solution
from practice.models import AnswerUnderWay, Exercise
from teaching.lessons.chapter_tree import FOR_TALK
from teaching.lessons.editing import create_lesson
from teaching.lessons.study_pgn import NewChapter
from teaching.models import Lesson


@dataclass(frozen=True)
class Slide:
    exercise: Exercise
    question: Question
    solution: Solution

    @property
    def prompt(self) -> str:
        """With its choices, since there are no buttons on paper or on a wall."""
        choices = " / ".join(choice.label for choice in self.question.choices)
        return f"{self.question.prompt} ({choices})" if choices else self.question.prompt

    @property
    def answer(self) -> str:
        line = " ".join(step.san for step in self.solution.line)
        return (
            f"{line}: {self.solution.text}" if line and line not in self.solution.text else self.solution.text
        )

    @property
    def arrow(self) -> str:
        return self.question.candidate.uci if self.question.candidate else self.question.last_move or ""


def slides_of(unit: Unit) -> list[Slide]:
    """Its exercises. The check is left for each pupil to take alone."""
    kinds = map(kind_of, unsaved_exercises(unit, EXERCISE))
    return [Slide(kind.exercise, kind.ask(AnswerUnderWay()), kind.explain()) for kind in kinds]


def _exercise_chapters(unit: Unit) -> list[NewChapter]:
    return [
        NewChapter(
            _("Exercise %(place)d") % {"place": place}, _asked(slide), slide.exercise.kind == Kind.FINISH
        )
        for place, slide in enumerate(slides_of(unit), 1)
    ]


def lesson_from(coach: User, unit: Unit, classroom: Classroom | None, *, to_change: bool) -> Lesson:
    """A new lesson. Unless it is wanted `to_change`, an earlier one that was never changed will do."""
    chapters = [
        NewChapter(_("Example %(place)d") % {"place": place}, _worked(pictures))
        for place, pictures in enumerate(refusing_faults(examples_of, unit), 1)
    ] + _exercise_chapters(unit)
    for lesson in () if to_change else coach.lessons.filter(title=unit.title).prefetch_related("chapters"):
        if [one.pgn for one in lesson.chapters.all()] == [one.pgn for one in chapters]:
            return lesson
    return create_lesson(
        coach, unit.title, chapters, notes=f"{unit.idea}\n\n{unit.remember}", classroom=classroom
    )


def _worked(pictures: list[Picture]) -> str:
    tree = _tree(pictures[0].fen, for_talk=True)
    node: chess.pgn.GameNode = tree
    tree.comments = [_drawn("csl", "Y", pictures[0].stars.split())]
    for picture in pictures:
        node = _played(node, (step.uci for step in picture.moves))
        arrows = [arrow.partition(":")[2] for arrow in picture.arrows.split()]
        parts = (
            *node.comments,
            picture.say,
            _drawn("cal", "G", arrows),
            _drawn("csl", "R", picture.marks.split()),
        )
        node.comments = [" ".join(filter(None, parts))]
    return write_tree(tree)


def _asked(slide: Slide) -> str:
    question, solution, problem = slide.question, slide.solution, slide.exercise.problem
    tree = _tree(question.fen, for_talk=not question.legal)
    drawn = (
        _drawn("csl", "Y", question.stars.split()),
        _drawn("cal", "B", [slide.arrow] if slide.arrow else []),
    )
    tree.comments = [" ".join(filter(None, (slide.prompt, *drawn)))]
    # An answer in words stands after a pass, where the pupils do not see it with the question.
    last = _played(tree, [step.uci for step in solution.line] or ["0000"] * (not tree.board().is_check()))
    if last is not tree:
        last.comments = [solution.text]
    for move in problem.accepted:
        if not tree.has_variation(chess.Move.from_uci(move)):
            tree.add_variation(chess.Move.from_uci(move), nags=[chess.pgn.NAG_GOOD_MOVE])
    return write_tree(tree)


def _tree(fen: str, *, for_talk: bool) -> chess.pgn.Game:
    tree = chess.pgn.Game()
    tree.setup(fen)
    tree.headers["Orientation"] = chess.COLOR_NAMES[tree.turn()]
    if for_talk:
        tree.headers[FOR_TALK] = "1"
    return tree


def _played(node: chess.pgn.GameNode, moves: Iterable[str]) -> chess.pgn.GameNode:
    """Where a side moves twice, the other passes."""
    for move in map(chess.Move.from_uci, moves):
        board = node.board()
        if move and is_diagram(board) and board.color_at(move.from_square) != board.turn:
            node = node.add_variation(chess.Move.null())
        node = node.add_variation(move)
    return node


def _drawn(command: str, colour: str, places: list[str]) -> str:
    return f"[%{command} {','.join(colour + place for place in places)}]" if places else ""
