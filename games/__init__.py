"""Reading, importing and storing games."""

import released  # noqa: F401
