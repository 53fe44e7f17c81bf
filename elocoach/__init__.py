"""Settings, URLs, the Celery app and the command line."""

import released  # noqa: F401
