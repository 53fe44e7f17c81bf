"""Real games kept outside the repository. Tests that need them skip when they are absent."""

import os
from pathlib import Path

import pytest

DATA = Path(os.environ.get("ELOCOACH_REFERENCE_DATA", Path(__file__).parents[2] / "shared" / "data"))

needs_reference_data = pytest.mark.skipif(
    not DATA.is_dir(), reason="real games are not shipped; point ELOCOACH_REFERENCE_DATA at them"
)
