"""Naming the files that people send in place of PGN."""

import re

from translations import _

_COPY = _("copy the games into a plain text file")
_UNPACK = _("unpack it and send the PGN inside")
_EXPORT = _("export the games as PGN")

_SIGNATURES = [
    (re.compile(signature, re.DOTALL), kind, advice)
    for signature, kind, advice in [
        (rb"%PDF-", _("a PDF"), _COPY),
        (rb"\xd0\xcf\x11\xe0", _("a Word or Excel document"), _COPY),
        (rb"\{\\rtf", _("a rich text (RTF) document"), _COPY),
        (rb"7z\xbc\xaf", _("a 7z archive"), _UNPACK),
        (rb"Rar!\x1a", _("a RAR archive"), _UNPACK),
        (rb"\x00\x00[\x24\x2c]\x00\x2e\x01", _("a ChessBase database (.cbh)"), _EXPORT),
        (rb"\x08\x00..\xad\x00", _("a ChessBase archive (.cbv)"), _EXPORT),
        (rb"Scid\.s[in]\x00", _("a SCID database"), _EXPORT),
        (rb"SQLite format 3", _("an SQLite database"), _EXPORT),
        (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyphei", _("a picture"), _("type the moves in")),
    ]
]
# Games may still be found in these, so they are named only when none was.
_TEXT_SIGNATURES = [
    (re.compile(rb"\s*<(?:!doctype|html|\?xml)", re.IGNORECASE), _("a web page"), _EXPORT),
    (re.compile(rb'\s*(?:\[\s*)?\{\s*"'), "JSON", _EXPORT),
    (re.compile(rb"\s*(?:[1-8pnbrqkPNBRQK]+/){7}"), _("a position (FEN)"), _("send the moves of a game")),
    (re.compile(rb"\s*https?://\S+\s*$"), _("a link"), _EXPORT),
]
_DOCUMENT_PARTS = {
    "word/document.xml": _("a Word document"),
    "xl/workbook.xml": _("an Excel workbook"),
    "content.xml": _("an OpenDocument file"),
}
_CONTROL_BYTES = re.compile(rb"[\x00-\x08\x0e-\x19]")

EMPTY = _("The file is empty.")
_NO_GAMES = _("No games were found in the file: it has no PGN tags and no moves.")
_BINARY = _("This is binary data, not PGN; {advice}.").format(advice=_EXPORT)


def binary_format(head: bytes, *, wide: bool) -> str | None:
    """Why a file that begins like this is not worth reading. `wide` text has zero bytes by right."""
    for signature, kind, advice in _SIGNATURES:
        if signature.match(head):
            return _refusal(kind, advice)
    if not wide and len(_CONTROL_BYTES.findall(head)) * 50 > len(head) and b'[Event "' not in head:
        return _BINARY
    return None


def text_format(head: bytes) -> str:
    """What to say of a text file that held no games."""
    for signature, kind, advice in _TEXT_SIGNATURES:
        if signature.match(head):
            return _refusal(kind, advice)
    return _NO_GAMES if head.strip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n") else EMPTY


def document_with(member: str) -> str | None:
    """Office documents are zip files, known by the names of their parts."""
    return _refusal(_DOCUMENT_PARTS[member], _COPY) if member in _DOCUMENT_PARTS else None


def most_telling(refusals: set[str]) -> str:
    """Of those for an archive's files. One that names a format says the most."""
    vague = {EMPTY: 3, _NO_GAMES: 2, _BINARY: 1}
    return min(refusals, key=lambda refusal: (vague.get(refusal, 0), refusal))


def _refusal(kind: str, advice: str) -> str:
    return _("This is {kind}, not PGN; {advice}.").format(kind=kind, advice=advice)
