"""Chess analysis, with no Django in it."""

import released  # noqa: F401
