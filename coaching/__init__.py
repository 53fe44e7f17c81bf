"""Reviews, habit cards and what each habit is worth."""

import released  # noqa: F401
