"""Words that are stored or used as keys in English, and that pages and sentences also show."""

from collections.abc import Iterable

from translations import _, gettext_noop

KEYS = (
    *(gettext_noop("pawn"), gettext_noop("knight"), gettext_noop("bishop"), gettext_noop("rook")),
    *(gettext_noop("queen"), gettext_noop("king")),
    *(gettext_noop("opening"), gettext_noop("middlegame"), gettext_noop("endgame")),
    *(gettext_noop("Opening"), gettext_noop("Middlegame"), gettext_noop("Endgame")),
    *(gettext_noop("win"), gettext_noop("draw"), gettext_noop("loss")),
    *(gettext_noop("bullet"), gettext_noop("blitz"), gettext_noop("rapid"), gettext_noop("classical")),
    *(gettext_noop("ultrabullet"), gettext_noop("daily"), gettext_noop("forfeited"), gettext_noop("unknown")),
    *(gettext_noop("unfinished"), gettext_noop("aborted"), gettext_noop("casual"), gettext_noop("computer")),
    gettext_noop("coached"),
)
"""Listed so that `makemessages` finds them."""


def term(key: str) -> str:
    """A word of KEYS, or other text that was marked with `gettext_noop`, in the reader's language."""
    return _(key) if key else ""


def term_choices(keys: Iterable[str]) -> list[tuple[str, str]]:
    """The keys with their words, for a drop-down list."""
    return [(key, term(key).capitalize()) for key in keys]
