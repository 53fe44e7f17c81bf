"""The reader's language, for code that also runs without Django. Django reads the same catalogues."""

import gettext
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGE = os.environ.get("ELOCOACH_LANGUAGE") or "en"
"""The site's own, for the terminal and for whoever has not chosen one."""
CATALOGUES = Path(os.environ.get("ELOCOACH_CATALOGUES") or Path(__file__).parent)
"""Holds one folder for each language, such as de/LC_MESSAGES/django.mo."""

_language = ContextVar("language", default=LANGUAGE)


def installed() -> list[str]:
    """The languages that have a compiled catalogue, in codes such as pt-br."""
    folders = (file.parents[1].name for file in CATALOGUES.glob("*/LC_MESSAGES/django.mo"))
    return sorted(name.replace("_", "-").lower() for name in folders)


@contextmanager
def using(language: str) -> Iterator[None]:
    before = _language.set(language)
    try:
        yield
    finally:
        _language.reset(before)


def _(message: str) -> str:
    return _catalogue(_language.get()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(_language.get()).ngettext(singular, plural, count)


def gettext_noop(message: str) -> str:
    """Marks text that is kept in English and translated when it is shown."""
    return message


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    base, dash, variant = language.partition("-")
    folder = f"{base}_{variant.upper() if len(variant) == 2 else variant.title()}" if dash else base
    return gettext.translation("django", CATALOGUES, [folder], fallback=True)
