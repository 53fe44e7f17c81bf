"""The site's language, for code that also runs without Django. Django reads the same catalogues."""

import gettext
import os
from pathlib import Path

LANGUAGE = os.environ.get("ELOCOACH_LANGUAGE") or "en"
CATALOGUES = Path(__file__).parent
"""Holds one folder for each language, such as de/LC_MESSAGES/django.mo."""

_catalogue = gettext.translation("django", CATALOGUES, [LANGUAGE.replace("-", "_")], fallback=True)


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def gettext_noop(message: str) -> str:
    """Marks text that is stored in English and translated when it is shown."""
    return message
