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
    has_coach = student.coach_links.exists()
    kept = student.lesson_log, logged_notes(student, student), lines_without_a_game(student)
    return StudentNews(
        live=list(under_way(attended_by(student))),
        notes=list(news_for_student(student)[:NOTES_SHOWN]) if has_coach else [],
        has_log=has_coach or any(rows.exists() for rows in kept),
        stranded=bool(student.code_digest) and not (student.managed_by_id or student.has_usable_password()),
    )
