"""Keeping a save from overwriting a change that its author has not seen.

A version is a digest of what is stored, so it needs no column and no writer can forget to raise it.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django import forms
from django.utils.translation import gettext as _

from accounts.refusal import Refused, refusal_on

VERSION_LENGTH = 16


class Stale(Refused):
    """What a save started from has changed since."""

    def __init__(self, version: str) -> None:
        super().__init__(_("This was changed elsewhere after you opened it, so nothing was saved."))
        self.version = version


def version_of(*content: object) -> str:
    return hashlib.sha256(msgspec.json.encode(content)).hexdigest()[:VERSION_LENGTH]


def check_version(started_from: str, stored: str, saving: str = "") -> None:
    """Refuse a stale save, unless it names no version or would change nothing. The caller holds the lock."""
    if started_from and stored not in (started_from, saving):
        raise Stale(stored)


def version_field() -> forms.CharField:
    return forms.CharField(required=False, max_length=VERSION_LENGTH, widget=forms.HiddenInput)


@contextmanager
def saving_form(form: forms.BaseForm) -> Iterator[None]:
    """Show a refusal beside what the user typed. Once told of a stale save, they can send it again."""
    with refusal_on(form):
        try:
            yield
        except Stale as stale:
            form.data = form.data.copy()  # type: ignore[attr-defined]
            form.data["version"] = stale.version
            choice = _("Your work is still here. Compare it in a new tab, or save again to replace that.")
            raise Refused(f"{stale} {choice}") from None
