"""One student with a row of every kind, and the people around them."""

import io
from dataclasses import replace

from django.utils import timezone

from accounts import classes, invitations, links, managed, tokens
from accounts.models import User
from coaching.models import Variations
from elocoach.pipeline import refresh_repertoire, refresh_summary
from games import aliases, linking
from games.record import Skipped
from games.store import store_batch
from openings.kept.edits import edit
from play.starting import Terms, offer_game
from practice.models import Trial
from ratings import recording, rounds
from ratings.careers import Played
from ratings.ladder import Ladder
from ratings.trueskill import Result
from teaching import assignments
from teaching.events import uploading
from teaching.group import Group
from teaching.lesson_log import write_entry
from teaching.lessons.chapter_tree import composed
from teaching.lessons.editing import create_lesson
from teaching.lessons.study_pgn import NewChapter
from teaching.live.leading import start_teaching
from teaching.models import Note
from teaching.nights.rounds import pair_round
from teaching.terms.planning import plan_term
from tests import short_games
from tests.coaching.made_up import FEN, WIN, store
from tests.practice.positions import unscored_drill

SECRET = "zsecret"
"""In every name and text of the student's."""


class World:
    def __init__(self, make_user):
        self.student, self.coach = make_user("ada", first_name=SECRET), make_user("coach")
        self.other, self.former = make_user("other"), make_user("former")
        User.objects.create_user("demo", is_demo=True)
        self._class()
        self._games()
        self._lesson()
        self._play()

    def _class(self):
        student, coach, today = self.student, self.coach, timezone.localdate()
        self.classroom = classes.create_class(coach, f"{SECRET} class")
        self.classroom.coaches.add(self.former)
        self.invitation = invitations.invite(coach, self.classroom)
        invitations.accept(self.invitation, student, ["coach", "former"], on_ladder=True)
        managed.create_managed(coach, self.classroom, [f"Child {SECRET}"])
        self.child = coach.managed.get()
        self.assignment = assignments.assign(
            Group(coach, self.classroom), [student], today, SECRET, "rushing"
        )
        assignments.assign(Group(self.former), [student], today, habit="rushing")
        pgn = io.BytesIO(short_games.pgn("1. e4").encode())
        self.tournament = uploading.upload(coach, self.classroom, SECRET, pgn, for_ladder=False)
        self.match = recording.record(
            Ladder(self.classroom), Played(today, [student.pk], [self.child.pk], Result.DRAW)
        )
        (self.board,) = rounds.start_round(
            Ladder(self.classroom), [student.pk, self.child.pk], teams=False
        ).games
        classes.stop_coaching(self.classroom, self.former)
        self.classroom.coaches.add(User.objects.create_user("late"))
        self.link = links.links_of(student).get()
        self.membership = student.memberships.get()
        self.homework = self.assignment.homework.get()

    def _games(self):
        student = self.student
        self.game = store(student, [WIN] + ["rushing"] * 6)[-1]
        student.games.update(opponent=SECRET)
        self.source = self.game.sources.get()
        broken = Skipped(0, SECRET, legal_part=replace(self.game.record, moves=("e2e4",)), rest=("Ke9",))
        store_batch(self.source, [broken], set())
        self.skipped = self.source.skipped_games.get()
        self.note = Note.objects.create(player=student, game=self.game, author=self.coach, text=SECRET)
        self.lines = Variations.objects.create(player=student, author=self.coach, subject=SECRET, pgn="1. e4")
        self.alias = aliases.remember(student.pk, SECRET)
        self.account = linking.link_account(student.pk, "lichess", SECRET)
        tokens.create_token(student, SECRET)
        self.token = student.api_tokens.get()
        self.drill = unscored_drill(student, "rushing", FEN, "b8c6")
        self.trial = Trial.objects.create(fen=FEN, moves=["b8c6"])
        refresh_summary(student.pk)
        refresh_repertoire(student.pk)
        edit(student.pk, True, "add", ["e2e4"])
        self.line = student.schedules.filter(kept_line__isnull=False).first()

    def _lesson(self):
        chapters = [NewChapter(SECRET, composed(FEN, SECRET, ["b8c6"], SECRET))]
        self.lesson = create_lesson(self.coach, SECRET, chapters, notes=SECRET, classroom=self.classroom)
        self.chapter = self.lesson.chapters.get()
        self.live = start_teaching(self.lesson, Group(self.coach, self.classroom))
        self.term = plan_term(Group(self.coach, self.classroom), SECRET, timezone.localdate(), 1, {})
        self.entry = write_entry(self.coach, self.student, timezone.localdate(), SECRET)
        self.answer = self.drill.attempts.create(
            player=self.drill.player, answer=SECRET, correct=False, seconds=3
        )
        self.homework.answers.add(self.answer)

    def _play(self):
        self.offer = offer_game(self.child, self.student.username, Terms())
        self.night = self.classroom.nights.create(
            name=SECRET, system="swiss", base=0, increment=0, for_ladder=True
        )
        pair_round(self.coach, self.night, 1, [self.student.pk, self.child.pk], [])
