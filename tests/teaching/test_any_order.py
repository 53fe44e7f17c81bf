"""Whatever is done with a lesson and its homework, the views agree and nobody's writing vanishes."""

import datetime as dt
import io
from contextlib import nullcontext

import chess
import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from accounts.classes import create_class
from accounts.managed import create_managed
from accounts.models import User
from accounts.versions import Stale
from engine.drills.problem import Grade, Kind, Option, Problem
from practice.answering import take_answer
from practice.kinds.kind import Answer
from practice.models import Exercise
from teaching import assignments, handing_out, notes
from teaching.group import Group
from teaching.homework import homework_of, unanswered
from teaching.lessons import editing
from teaching.lessons.importing import import_lesson
from teaching.lessons.study_pgn import study_pgn
from teaching.live import attending, leading
from teaching.live.questions import past_answers
from tests.teaching.studies import STUDY

picks = st.integers(0, 5)


def pick(rows, number):
    return list(rows)[number % len(rows)]


def first_move(fen):
    return next(iter(chess.Board(fen).legal_moves)).uci()


def unscored_exercise(_engine, position):
    script = handing_out.script_of(position.pgn)
    options = {line[0]: Option(Grade.GOOD, 50, line) for line in script.lines}
    problem = Problem(Kind.MOVE, position.fen, options, script=script)
    return Exercise.posing(problem, Exercise.Source.COACH)


class Teaching(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.coach = User.objects.create_user("coach")
        create_managed(self.coach, classroom := create_class(self.coach, "Simulated"), ["Ann Lee"])
        self.group, self.student = Group(self.coach, classroom), self.coach.managed.get()
        self.lesson = import_lesson(self.coach, "", io.BytesIO(STUDY.encode()))[0]
        self.due, self.written, self.live_answers = {}, [], 0

    @initialize()
    def begin_with_a_question(self):
        self.set_homework()
        self.answer_and_ask(0)

    @rule()
    def set_homework(self):
        assignment, _left_out = assignments.assign_lesson(self.lesson, self.group)
        while handing_out.score_next_position(assignment.pk):
            pass
        self.due[assignment] = assignment.due

    @rule(number=picks)
    def edit_in_two_tabs_and_undo(self, number):
        before, chapter = study_pgn(self.lesson), pick(self.lesson.chapters.all(), number)
        opened, pgn, place = chapter.version, chapter.pgn, chapter.place
        editing.edit_chapter(chapter, pgn="{Ours} 1. d4 *", place=1, version=opened)
        with pytest.raises(Stale):
            editing.edit_chapter(self.lesson.chapters.first(), pgn="{Theirs} 1. c4 *", version=opened)
        editing.edit_chapter(chapter, pgn=pgn, place=place, version=chapter.version)
        assert study_pgn(self.lesson) == before

    @rule(number=picks)
    def answer_and_ask(self, number):
        if drills := [drill for one in homework_of(self.student.pk) for drill in unanswered(one)]:
            take_answer(drill := pick(drills, number), Answer(None))
            self.written.append(notes.comment_on(drill.attempts.last(), self.student, "Why?"))

    @precondition(lambda self: self.due)
    @rule(number=picks, again=st.booleans())
    def comment(self, number, again):
        assignment = pick(self.due, number)
        if answer := assignment.homework.get().answers.first():
            assignments.return_answer(self.coach, assignment, answer.pk, "Look again.", again=again)
            self.written.append(answer.notes.last())

    @precondition(lambda self: self.due)
    @rule(number=picks, days=st.integers(4, 30))
    def move_the_due_date(self, number, days):
        assignment = pick(self.due, number)
        self.due[assignment] = self.student.today + dt.timedelta(days=days)
        assignments.change_due(assignment, self.due[assignment])

    @precondition(lambda self: self.due)
    @rule(number=picks)
    def withdraw(self, number):
        assignments.withdraw(assignment := pick(self.due, number))
        del self.due[assignment]

    @rule()
    def delete_the_lesson_while_asking_and_import_its_export(self):
        live, exported = leading.start_teaching(self.lesson, self.group), study_pgn(self.lesson)
        leading.lead(live, mode="asking")
        attending.play(self.student, live, live.board["fen"], first_move(live.board["fen"]))
        self.live_answers += 1
        editing.delete_lesson(self.lesson)
        self.lesson = import_lesson(self.coach, "", io.BytesIO(exported.encode()))[0]
        assert study_pgn(self.lesson) == exported

    @invariant()
    def the_student_and_the_coach_see_the_same_homework(self):
        owed = list(homework_of(self.student.pk))
        assert {one.assignment: one.due for one in owed} == self.due
        assert set(assignments.assignments_of(self.group)) == set(self.due)
        for one in owed:
            seen, left = assignments.homework_seen_by(self.coach, one.assignment).get(), len(unanswered(one))
            assert len(seen.answers.all()) == one.done == one.assignment.goal - left
            assert seen.finished == (not left)

    @invariant()
    def all_that_was_written_can_be_read(self):
        for reader in (self.student, self.coach):
            assert set(notes.logged_notes(reader, self.student)) == set(self.written)
        assert past_answers([self.student]).count() == self.student.lesson_log.count() == self.live_answers

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)


@pytest.mark.django_db
def test_any_sequence_of_edits_answers_and_deletions_loses_nothing(monkeypatch):
    monkeypatch.setattr(handing_out, "engine_for_job", nullcontext)
    monkeypatch.setattr(handing_out, "_exercise", unscored_exercise)
    run_state_machine_as_test(Teaching, settings=settings(max_examples=5, stateful_step_count=7))
