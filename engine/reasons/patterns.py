"""The patterns that a mistake can show, each with its name and what to look for next time.

A tactic's key is Lichess's puzzle theme where there is one, and a positional idea's is its key in `ideas`.
"""

from dataclasses import dataclass

from engine.phrases import translated
from translations import gettext_noop


@translated("title", "look_for")
@dataclass(frozen=True)
class Pattern:
    key: str
    title: str
    look_for: str
    """One short sentence on what to look for next time."""


_TACTICS = (
    Pattern(
        "hangingPiece",
        gettext_noop("Hanging piece"),
        gettext_noop("Count the attackers and defenders of every piece that can be taken."),
    ),
    Pattern(
        "hanging_pawn",
        gettext_noop("Hanging pawn"),
        gettext_noop("Look for pawns that have more attackers than defenders."),
    ),
    Pattern(
        "fork",
        gettext_noop("Fork"),
        gettext_noop("Look for a square from which one piece attacks two, above all with check."),
    ),
    Pattern(
        "doubleAttack",
        gettext_noop("Double attack"),
        gettext_noop("When one piece is loose, look for a move that makes a second threat."),
    ),
    Pattern(
        "pin",
        gettext_noop("Pin"),
        gettext_noop("Look for a piece in line with its king or queen: it can neither run nor guard."),
    ),
    Pattern(
        "skewer",
        gettext_noop("Skewer"),
        gettext_noop("Look for a king or queen with another piece behind it on the same line."),
    ),
    Pattern(
        "discoveredAttack",
        gettext_noop("Discovered attack"),
        gettext_noop("Look behind each piece: what would it uncover if it moved with a threat?"),
    ),
    Pattern(
        "doubleCheck",
        gettext_noop("Double check"),
        gettext_noop("When a piece masks a line to the king, see whether it can move off with check."),
    ),
    Pattern(
        "trappedPiece",
        gettext_noop("Trapped piece"),
        gettext_noop("Count a piece's safe squares: with none, any attack wins it."),
    ),
    Pattern(
        "capturingDefender",
        gettext_noop("Removing the defender"),
        gettext_noop("When a piece has only one guard, see whether the guard can be taken."),
    ),
    Pattern(
        "deflection",
        gettext_noop("Deflection"),
        gettext_noop("Look for a defender that has two jobs, or that can be forced away."),
    ),
    Pattern(
        "intermezzo",
        gettext_noop("In-between move"),
        gettext_noop("Before counting on a recapture, look for a check or capture that comes first."),
    ),
    Pattern(
        "forcing_line",
        gettext_noop("Forcing moves"),
        gettext_noop("Follow each check and capture until the position is quiet, then count."),
    ),
    Pattern(
        "mate",
        gettext_noop("Checkmate"),
        gettext_noop("Go through every check, and see which squares the king has left."),
    ),
    Pattern(
        "backRankMate",
        gettext_noop("Back-rank mate"),
        gettext_noop("When a king is shut in by its own pawns, count who guards the back rank."),
    ),
    Pattern(
        "perpetual_check",
        gettext_noop("Perpetual check"),
        gettext_noop("See whether the king has anywhere to hide from a run of checks."),
    ),
    Pattern(
        "stalemate",
        gettext_noop("Stalemate"),
        gettext_noop("When a king has no square, make sure that its side still has a move."),
    ),
    Pattern(
        "bad_trade",
        gettext_noop("Bad trade"),
        gettext_noop("Play out every recapture, and count what each side has given."),
    ),
)
_IDEAS = (
    Pattern(
        "king_attack",
        gettext_noop("Attack on the king"),
        gettext_noop("Count the pieces that can reach the king, and those that defend it."),
    ),
    Pattern(
        "king_shelter",
        gettext_noop("King's shelter"),
        gettext_noop("With queens on, ask what covers the king after each pawn move or trade near it."),
    ),
    Pattern(
        "open_line",
        gettext_noop("Open line"),
        gettext_noop("Before a file or diagonal opens, see whose pieces will use it."),
    ),
    Pattern(
        "simplification",
        gettext_noop("Trading down"),
        gettext_noop("Before pieces come off, picture the ending that is left and who wins it."),
    ),
    Pattern(
        "passed_pawn",
        gettext_noop("Passed pawn"),
        gettext_noop("Count the moves that each passed pawn needs, and see what can stop it."),
    ),
    Pattern(
        "weak_square",
        gettext_noop("Weak square"),
        gettext_noop("Before a pawn moves, see which squares it will never guard again."),
    ),
    Pattern(
        "weak_pawn",
        gettext_noop("Weak pawn"),
        gettext_noop("Look for pawns that no other pawn can guard, and count who can attack them."),
    ),
    Pattern(
        "undermining",
        gettext_noop("Undermining"),
        gettext_noop("Find the pawn that holds the others up, and see whether a pawn can strike at it."),
    ),
    Pattern(
        "pawn_advance",
        gettext_noop("Pawn advance"),
        gettext_noop("Look for pawn moves that attack a piece, and see where that piece would go."),
    ),
    Pattern(
        "outpost",
        gettext_noop("Outpost"),
        gettext_noop("Look for squares that no pawn can attack, and for the knight that can reach them."),
    ),
    Pattern(
        "seventh_rank",
        gettext_noop("Seventh rank"),
        gettext_noop("See whether a rook can get in behind the pawns along an open file."),
    ),
    Pattern(
        "piece_activity",
        gettext_noop("Piece activity"),
        gettext_noop("Ask which piece can move with a threat, and which will be pushed back."),
    ),
    Pattern(
        "development",
        gettext_noop("Development"),
        gettext_noop("Bring out the knights and bishops and castle before starting anything else."),
    ),
    Pattern(
        "opposition",
        gettext_noop("Opposition"),
        gettext_noop("When the kings face each other, the one that has to move gives way."),
    ),
    Pattern(
        "king_activity",
        gettext_noop("Active king"),
        gettext_noop("In an ending, count which king reaches the pawns first."),
    ),
    Pattern(
        "passive_rook",
        gettext_noop("Passive rook"),
        gettext_noop("In an ending, look for a square where the rook attacks rather than defends."),
    ),
)
PATTERNS: dict[str, Pattern] = {pattern.key: pattern for pattern in (*_TACTICS, *_IDEAS)}
"""Every key that a mistake's `pattern` can take."""
TACTICS = frozenset(pattern.key for pattern in _TACTICS)
"""The keys of those that a line of a few moves proves."""
