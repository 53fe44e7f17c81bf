"""Users, and the one rule for who may see whom."""

import released  # noqa: F401
