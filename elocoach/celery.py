"""The entry point for Celery: `celery -A elocoach.celery worker`."""

import os

from jobs.broker import app

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "elocoach.settings")

__all__ = ["app"]
