"""Making a lesson from a study's file: at once if it is small, and otherwise in a job."""

from typing import BinaryIO

from django.db import transaction

from accounts.models import User
from accounts.refusal import Refused
from games.pgn.limits import READ_AT_ONCE
from games.pgn.tree_file import TreeFile, open_text
from games.quota import check_storage
from jobs.queue import enqueue
from teaching.lessons.editing import add_chapters, create_lesson
from teaching.lessons.study_pgn import chapters_in, open_study, title_of
from teaching.models import Lesson, WaitingStudy


def import_lesson(coach: User, name: str, source: BinaryIO, encoding: str = "") -> tuple[Lesson, TreeFile]:
    """The new lesson, and the file as it was opened, which says what was assumed or passed over."""
    file = open_study(source, encoding)
    title = title_of(file) or name.partition(".pgn")[0]
    if len(file.text) <= READ_AT_ONCE:
        return create_lesson(coach, title, chapters_in(file)), file
    check_storage(coach.pk, len(file.text))
    with transaction.atomic():
        lesson = create_lesson(coach, title)
        WaitingStudy.objects.create(lesson=lesson, text=file.text.replace("\0", ""))
        enqueue("study", lesson.pk, coach.pk)
    return lesson, file


def read_waiting_study(lesson_id: int) -> None:
    """The job."""
    row = WaitingStudy.objects.filter(lesson=lesson_id, fault="")
    if (waiting := row.select_related("lesson").first()) is None:
        return
    try:
        chapters = chapters_in(open_text(waiting.text))
        with transaction.atomic():
            if row.delete()[0]:
                add_chapters(waiting.lesson, chapters)
    except Refused as error:
        row.update(text="", fault=str(error))
