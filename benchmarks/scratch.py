"""A throwaway installation for a benchmark that needs a database."""

import os

import django

from elocoach.tables import migrate


def use_database_in(folder: str) -> None:
    """Embedded, whatever the environment says. Models can be imported only after this."""
    os.environ.update(
        ELOCOACH_DATA=folder, DJANGO_SETTINGS_MODULE="elocoach.settings", DATABASE_URL="", REDIS_URL=""
    )
    django.setup()
    migrate()
