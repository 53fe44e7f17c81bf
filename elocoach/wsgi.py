"""The entry point for a WSGI server."""

import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from openings.preloading import preload

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "elocoach.settings")
application = get_wsgi_application()
preload()
# This imports every view. All that is loaded by now lives for good, and each time that the collector
# walked it a page would stall for a tenth of a second.
reverse("home")
gc.freeze()
