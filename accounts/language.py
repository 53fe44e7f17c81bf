"""Each user reads pages, reviews and errors in a language of their own."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.utils import translation

import translations


def language_choices() -> list[tuple[str, str]]:
    """English, and each language that has a compiled catalogue, by its own name for itself."""
    codes = sorted({"en", settings.LANGUAGE_CODE, *translations.installed()})
    return [(code, _own_name(code)) for code in codes]


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Switches both Django's text and that of the code which runs without it."""
    with translation.override(language), translations.using(language):
        yield


def _own_name(code: str) -> str:
    try:
        return str(translation.get_language_info(code)["name_local"])
    except KeyError:
        return code
