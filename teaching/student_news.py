"""What a student's coaches have for them, beside homework."""

from dataclasses import dataclass

from accounts.models import User
from coaching.reviews.variations import lines_without_a_game
from teaching.live.attending import attended_by, under_way
from teaching.models import LiveLesson, Note
from teaching.notes import logged_notes, news_for_student

NOTES_SHOWN = 5


@dataclass(frozen=True)
class StudentNews:
    live: list[LiveLesson]
    notes: list[Note]
    has_log: bool
    """Whether the student has a coach, or a log that still holds lessons, notes or lines."""
    stranded: bool
    """Whether the student signs in by a code that no coach is left to replace."""


def news_of(student: User) -> StudentNews:
    # The queries on who may read a note and who has read it are long, and most players have no notes.
    has_coach, has_notes = student.coach_links.exists(), Note.objects.filter(player=student).exists()
    return StudentNews(
        live=list(under_way(attended_by(student))),
        notes=list(news_for_student(student)[:NOTES_SHOWN]) if has_coach and has_notes else [],
        has_log=has_coach
        or student.lesson_log.exists()
        or lines_without_a_game(student).exists()
        or (has_notes and logged_notes(student, student).exists()),
        stranded=bool(student.code_digest) and not (student.managed_by_id or student.has_usable_password()),
    )
