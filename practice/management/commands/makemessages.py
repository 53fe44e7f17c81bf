"""Django's makemessages, which here also collects the texts of the course's files."""

from pathlib import Path
from typing import Any

from django.core.management.commands import makemessages

from practice.course.units import course

TEXTS = Path("course_texts.py")
"""Written for xgettext to read, and removed again."""


class Command(makemessages.Command):
    def handle(self, *args: Any, **options: Any) -> str | None:
        # Without the flag, a text with a per cent sign would be taken for a format.
        lines = (f"# xgettext: no-python-format\n_({text!r})\n" for text in course().texts())
        TEXTS.write_text("".join(lines), "utf-8")
        try:
            return super().handle(*args, **options)
        finally:
            TEXTS.unlink()
