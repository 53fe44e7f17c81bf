"""Telling the apps above that something has happened, without importing them."""

from django.conf import settings
from django.utils.module_loading import import_string


def announce(event: str, *facts: object) -> None:
    """Call the event's followers at once, in the caller's transaction. The settings name their table."""
    for follow in import_string(settings.EVENT_TABLE)[event]:
        follow(*facts)
