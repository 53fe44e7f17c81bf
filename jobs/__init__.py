"""Background work, kept as database rows."""

import released  # noqa: F401
