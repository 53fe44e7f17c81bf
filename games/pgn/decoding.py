"""From bytes in any usual encoding to text with plain line ends."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
]
# Falling back byte by byte also reads a file joined from UTF-8 and Windows-1252 parts.
_WINDOWS_1252 = {chr(0xDC00 + byte): bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
_INVISIBLE = dict.fromkeys("\0\x1a\u200b\u200e\u200f\u2060\ufe0e\ufe0f\ufeff", "")
_REPLACEMENTS = _WINDOWS_1252 | _INVISIBLE | dict.fromkeys("\x85\u2028\u2029", "\n")
_TO_REPLACE = re.compile(f"[{''.join(_REPLACEMENTS)}]")


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, by its mark or by the zero bytes that ASCII has in it."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) * 3 > len(head) and min(even, odd) * 20 < len(head):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def decode(chunks: Iterable[bytes], wide: str | None) -> Iterator[str]:
    characters = codecs.getincrementaldecoder(wide or "utf-8")("replace" if wide else "surrogateescape")
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    for chunk in chunks:
        yield _tidy(decoder.decode(chunk))
    yield _tidy(decoder.decode(b"", final=True))


def _tidy(text: str) -> str:
    if text.isascii() and "\0" not in text and "\x1a" not in text:
        return text
    return _TO_REPLACE.sub(lambda match: _REPLACEMENTS[match[0]], text)
