"""What to tell someone who sent something other than PGN."""

import re

import filetype

from translations import _

_NAMES = {"doc": "Word", "docx": "Word", "xls": "Excel", "xlsx": "Excel", "7z": "7z"}
_CONTROL_BYTES = re.compile(rb"[\x01-\x08\x0e-\x19]")


def binary_format(head: bytes) -> str | None:
    """Why a file that begins like this is not worth reading as text."""
    kind = filetype.guess(head) if head else None
    binary = len(_CONTROL_BYTES.findall(head)) * 50 > len(head) and b'[Event "' not in head
    # Some formats begin with letters that a title above the first game could begin with too.
    if kind and (binary or not head[:8].replace(b" ", b"").isalnum()):
        if filetype.is_image(head):
            return _("This is a picture, not PGN; type the moves in.")
        return _("This file is {kind}, not PGN; unpack it or export its games as PGN.").format(
            kind=_NAMES.get(kind.extension, kind.extension.upper())
        )
    return (
        _("This is binary data, not PGN. From ChessBase or SCID, export the games as PGN.")
        if binary
        else None
    )


def no_games(head: bytes) -> str:
    """What to say of text that held none."""
    if not head.strip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"):
        return _("The file is empty.")
    return _(
        "No games were found: there are no PGN tags and no moves. "
        "A link, a web page, JSON or a position (FEN) is not PGN; export the games as PGN."
    )
