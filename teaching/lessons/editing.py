"""Making lessons, and changing their chapters."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Classroom, User
from accounts.refusal import Refused
from accounts.versions import check_version
from games.pgn.tree_file import MOST_CHARS
from games.quota import check_storage
from teaching.lessons.study_pgn import MOST_CHAPTERS, NewChapter, checked_pgn, study_pgn
from teaching.live.leading import end_lessons
from teaching.models import Chapter, Lesson

MOST_LESSONS = 500
LONGEST_TITLE = 100
QUOTA_STEP = 1000
"""The characters by which a chapter grows between two checks of the account's size."""


def chapters_of(coach: User) -> QuerySet[Chapter]:
    return Chapter.objects.filter(lesson__coach=coach).select_related("lesson")


@transaction.atomic
def create_lesson(
    coach: User,
    title: str,
    chapters: Sequence[NewChapter] = (),
    *,
    notes: str = "",
    classroom: Classroom | None = None,
    student: User | None = None,
) -> Lesson:
    if coach.lessons.count() >= MOST_LESSONS:
        raise Refused(_("A coach can keep at most %(limit)d lessons.") % {"limit": MOST_LESSONS})
    title = one_line(title) or _("A new lesson")
    lesson = coach.lessons.create(title=title, notes=notes, classroom=classroom, student=student)
    add_chapters(lesson, chapters)
    return lesson


@transaction.atomic
def edit_lesson(lesson: Lesson, title: str = "", notes: str | None = None, version: str = "") -> None:
    _change(lesson)
    lesson.refresh_from_db()
    stored, old_title = lesson.version, lesson.title
    lesson.title, lesson.notes = one_line(title) or lesson.title, lesson.notes if notes is None else notes
    check_version(version, stored, lesson.version)
    if len(lesson.title) > len(old_title):
        _check_size(lesson)
    lesson.save(update_fields=["title", "notes"])


@transaction.atomic
def delete_lesson(lesson: Lesson) -> None:
    """Delete a lesson, and end its teaching. Homework, answers and the students' logs stay."""
    _change(lesson)
    end_lessons(lesson.taught.all())
    lesson.delete()


def copy_lesson(lesson: Lesson) -> Lesson:
    chapters = [NewChapter(one.title, one.pgn, one.play_out) for one in lesson.chapters.all()]
    title = _("Copy of %(title)s") % {"title": lesson.title}
    return create_lesson(lesson.coach, title, chapters, notes=lesson.notes)


@transaction.atomic
def add_chapters(lesson: Lesson, chapters: Sequence[NewChapter]) -> list[Chapter]:
    _change(lesson)
    count = lesson.chapters.count()
    if count + len(chapters) > MOST_CHAPTERS:
        raise Refused(_("A lesson can have at most %(limit)d chapters.") % {"limit": MOST_CHAPTERS})
    check_storage(lesson.coach_id, sum(len(one.pgn) for one in chapters))
    added = [
        lesson.chapters.create(
            place=place,
            title=one_line(one.title) or _("Position %(place)d") % {"place": place},
            pgn=one.pgn,
            play_out=one.play_out,
        )
        for place, one in enumerate(chapters, count + 1)
    ]
    _check_size(lesson)
    return added


def edit_chapter(
    chapter: Chapter,
    *,
    title: str = "",
    pgn: str = "",
    play_out: bool | None = None,
    place: int | None = None,
    version: str = "",
) -> None:
    """Change a chapter. What is not given stays as it is."""
    lesson, pgn = chapter.lesson, pgn and checked_pgn(pgn, chapter.pgn)
    # The editor saves at each keystroke, and adding up an account takes a while.
    if len(pgn) // QUOTA_STEP > len(chapter.pgn) // QUOTA_STEP:
        check_storage(lesson.coach_id, len(pgn) - len(chapter.pgn))
    with transaction.atomic():
        _change(lesson)
        if not lesson.chapters.filter(pk=chapter.pk).exists():
            raise Refused(_("That chapter has been deleted meanwhile."))
        chapter.refresh_from_db()
        stored, size = chapter.version, len(chapter.pgn) + len(chapter.title)
        chapter.title, chapter.pgn = one_line(title) or chapter.title, pgn or chapter.pgn
        chapter.play_out = chapter.play_out if play_out is None else play_out
        check_version(version, stored, chapter.version)
        chapter.save()
        if len(chapter.pgn) + len(chapter.title) > size:
            _check_size(lesson)
        if place:
            others = list(lesson.chapters.exclude(pk=chapter.pk))
            _number([*others[: place - 1], chapter, *others[place - 1 :]])


@transaction.atomic
def delete_chapter(chapter: Chapter) -> None:
    _change(chapter.lesson)
    chapter.delete()
    _number(list(chapter.lesson.chapters.all()))


def one_line(title: str) -> str:
    """A title as one line, since it is written into PGN tags."""
    return " ".join(title.split())[:LONGEST_TITLE]


def _check_size(lesson: Lesson) -> None:
    """Refuse a change, within its transaction, that would make the lesson's export too large to import."""
    if len(study_pgn(lesson)) > MOST_CHARS:
        raise Refused(_("A lesson can hold 1 MB of PGN at most, in standard notation. Split it in two."))


def _number(chapters: Sequence[Chapter]) -> None:
    for place, chapter in enumerate(chapters, 1):
        chapter.place = place
    Chapter.objects.bulk_update(chapters, ["place"])


def _change(lesson: Lesson) -> None:
    """Mark the lesson as changed, within a transaction. A second change then waits for this one."""
    if not Lesson.objects.filter(pk=lesson.pk).update(changed=timezone.now()):
        raise Refused(_("That lesson has been deleted meanwhile."))
