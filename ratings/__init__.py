"""Rating arithmetic."""

import released  # noqa: F401
