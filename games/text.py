"""Text from a file or a site, made fit to store and to show."""

import unicodedata

MAX_NAME = 100
MAX_TITLE = 200
"""The most characters in the name of an event or an opening."""
MAX_ROUND = 20

_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe", "þ": "th", "ı": "i"})


def clean(text: str, limit: int) -> str:
    """One line of at most `limit` printable characters."""
    text = " ".join(text.split())[: 2 * limit]
    if not (text.isascii() and text.isprintable()):
        printable = "".join(filter(str.isprintable, text))
        text = " ".join(unicodedata.normalize("NFC", printable).split())
    return text[:limit].rstrip()


def fold(text: str) -> str:
    """Lower case without accents, for comparing."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
