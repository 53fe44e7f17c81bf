"""The entry point for a WSGI server."""

import os

from django.core.wsgi import get_wsgi_application

from openings.preloading import preload

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "elocoach.settings")
application = get_wsgi_application()
preload()
