"""The fast reader, for moves as programs export them.

The Rust library passes over what it does not understand, so it never sees a file's text. It gets bare
English SAN, and only when every character of the movetext is accounted for here.
"""

import re

from rust_pgn_reader_python_binding import parse_game

from games.pgn import limits
from games.pgn.line import Line

_SAN = r"[NBRQK][a-h]?[1-8]?x?[a-h][1-8]|[a-h](?:x[a-h])?(?:[2-7]|[18]=[NBRQ])|O-O(?:-O)?"
_PLY = re.compile(
    rf"""\s*+(?:\d{{1,4}}\.{{1,3}}\s*+)?({_SAN})[+\#]?+[?!]*+(?![^\s{{])(?:\s++\$\d++)*+
    (?:\s*+\{{([^{{}}]*+)\}}(?:\s*+\{{([^{{}}]*+)\}})?)?
    |\s*+\S.*""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)


def read_plain(movetext: str) -> Line | None:
    """The line from the usual start, or None unless the text is plain and every move is legal."""
    plies = _PLY.findall(movetext.rstrip())
    # Anything else in the text matches the pattern's last branch, which leaves a final ply with no move.
    if not plies or not plies[-1][0] or len(plies) > limits.MAX_PLIES:
        return None
    written, comments, second_comments = zip(*plies, strict=True)
    game = parse_game(" ".join(written) + " *")[0]
    if not game.is_valid or len(game) != len(written):
        return None
    if any(second_comments):
        comments = tuple(f"{a} {b}" if a and b else a or b for _, a, b in plies)
    return Line(tuple(game.moves_uci()), comments if any(comments) else (), game.is_checkmate)
