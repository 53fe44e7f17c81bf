"""Finding an opening or a person by a name as people type it."""

import re
from collections.abc import Iterable

from games.text import fold

_APOSTROPHES = re.compile("['`\N{RIGHT SINGLE QUOTATION MARK}\N{ACUTE ACCENT}]")
_IGNORED = {"defence", "defense"}


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """The names that hold every word typed, whatever the case, accents, apostrophes and spelling of
    Defence."""
    words = _words(typed)
    wanted = [word for word in words if word not in _IGNORED] or ["defen"] * len(words)
    return [name for name in names if wanted and all(word in " ".join(_words(name)) for word in wanted)]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(_APOSTROPHES.sub("", text)))
