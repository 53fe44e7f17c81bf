"""From bytes to text with plain line ends, in an encoding that the user may name."""

import codecs
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from games.record import Unreadable
from translations import _, gettext_noop

ENCODINGS = {
    "cp1252": gettext_noop("Western European"),
    "cp1250": gettext_noop("Central European"),
    "cp1251": gettext_noop("Cyrillic"),
    "koi8-r": gettext_noop("Cyrillic (KOI8-R)"),
    "cp1253": gettext_noop("Greek"),
    "cp1254": gettext_noop("Turkish"),
    "cp1255": gettext_noop("Hebrew"),
    "cp1256": gettext_noop("Arabic"),
    "cp1257": gettext_noop("Baltic"),
    "cp1258": gettext_noop("Vietnamese"),
    "cp850": gettext_noop("Western European (DOS)"),
    "mac-roman": gettext_noop("Western European (old Mac)"),
    "gb18030": gettext_noop("Chinese"),
    "cp932": gettext_noop("Japanese"),
    "cp949": gettext_noop("Korean"),
}
"""The encodings that the pages offer. The terminal and the API take any name that Python knows."""

# Byte by byte, so that a file joined from UTF-8 and Windows-1252 parts is read too.
_WESTERN = {chr(0xDC00 + byte): bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
_INVISIBLE = dict.fromkeys("\0\x1a\u200b\u200e\u200f\u2060\ufe0e\ufe0f\ufeff", "")
_REPLACEMENTS = _WESTERN | _INVISIBLE | dict.fromkeys("\x85\u2028\u2029", "\n")
_TO_REPLACE = re.compile(f"[{''.join(_REPLACEMENTS)}]")


def encoding_named(name: str) -> str:
    """An encoding's standard name. Raises ValueError with a sentence for the user."""
    try:
        b"1. e4\xff".decode(name, "replace")
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise ValueError(
            _("{name} is not a text encoding. Try one such as windows-1251.").format(name=name[:40])
        ) from None


class Text:
    """A file's text in pieces. Unless it is UTF-16 or UTF-32, a named encoding overrules UTF-8."""

    def __init__(self, chunks: Iterable[bytes], encoding: str = "") -> None:
        self._chunks, self._encoding = iter(chunks), encoding
        self.assumed_western = False
        """Whether some bytes so far were not UTF-8, and were read as Windows-1252."""

    def __iter__(self) -> Iterator[str]:
        first = next(self._chunks, b"")
        encoding: str = json.detect_encoding(first)
        if encoding == "utf-8":
            encoding = self._encoding or encoding
        errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), translate=True)
        try:
            for chunk in chain([first], self._chunks):
                yield self._tidy(decoder.decode(chunk))
            yield self._tidy(decoder.decode(b"", final=True))
        except UnicodeError as error:
            raise Unreadable(_("The file is not in the encoding {name}.").format(name=encoding)) from error

    def _tidy(self, text: str) -> str:
        if text.isascii() and "\0" not in text and "\x1a" not in text:
            return text
        return _TO_REPLACE.sub(self._replacement, text)

    def _replacement(self, match: re.Match[str]) -> str:
        self.assumed_western |= match[0] in _WESTERN
        return _REPLACEMENTS[match[0]]
