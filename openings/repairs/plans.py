"""The plan that a pawn structure calls for. Each is written for White, and turned over for Black."""

from collections.abc import Callable
from dataclasses import dataclass
from string import Formatter

import chess

from engine.phrases import Phrase, template
from engine.reasons.structure import file_mask, pawns_of, ranks_ahead
from translations import gettext_noop


@dataclass(frozen=True)
class Structure:
    ours: str
    """Squares that hold a pawn, and after a minus the files that hold none: "d4 -ce" is an isolated pawn."""
    theirs: str
    words: Callable[..., Phrase]
    squares: tuple[str, ...]
    """The squares that the words name."""
    pushes: tuple[str, ...]
    """The squares to which the words advise pushing a pawn. The plan fits only while all can be reached."""


def _structure(key: str, ours: str, theirs: str, text: str, pushes: str = "") -> Structure:
    squares = tuple(name for _, name, *_ in Formatter().parse(text) if name)
    return Structure(ours, theirs, template(f"plan.{key}", text), squares, tuple(pushes.split()))


STRUCTURES = (
    _structure(
        "chain_ours",
        "d4 e5",
        "d5 e6",
        gettext_noop(
            "Your pawn on {e5} cramps their kingside, so attack there. Keep {d4} firm against the breaks "
            "{c5} and {f6}."
        ),
    ),
    _structure(
        "chain_theirs",
        "d4 e3",
        "d5 e4",
        gettext_noop(
            "Attack their pawn chain: first its base on {d5}, with {c4} and your pieces, and then its "
            "head, with {f3}."
        ),
        "f3",
    ),
    _structure(
        "closed_ours",
        "d5 e4",
        "d6 e5",
        gettext_noop(
            "The centre is closed and your space is on the queenside: prepare the break {c5}, and expect "
            "{f5} in return."
        ),
        "c5",
    ),
    _structure(
        "closed_theirs",
        "d3 e4",
        "d4 e5",
        gettext_noop(
            "The centre is closed and your play is on the kingside: prepare the break {f4}, and expect "
            "{c4} in return."
        ),
        "f4",
    ),
    _structure(
        "wedge_ours",
        "d5",
        "c5 d6",
        gettext_noop(
            "Your pawn on {d5} gives you more room: prepare the push {e5}, and restrain their {b5} with {a4}."
        ),
        "e5",
    ),
    _structure(
        "wedge_theirs",
        "c4 d3",
        "d4",
        gettext_noop(
            "Their pawn on {d4} cramps you, so strike at it with {e3}, or gain room on the queenside with"
            " {b4}."
        ),
        "e3 b4",
    ),
    _structure(
        "isolated_ours",
        "d4 -ce",
        "-d",
        gettext_noop(
            "Your isolated pawn gives you open lines and the square {e5}. Keep pieces on, and look for "
            "the push {d5}."
        ),
    ),
    _structure(
        "isolated_theirs",
        "-d",
        "d5 -ce",
        gettext_noop(
            "Their pawn on {d5} is isolated. A knight belongs in front of it on {d4}. Trade pieces: it is "
            "weakest in an ending."
        ),
    ),
    _structure(
        "open_e_file",
        "d4 -e",
        "d5 -e",
        gettext_noop(
            "The e-file is the only open one. With your king safe, contest it with your rooks, and "
            "aim a knight at {e5}."
        ),
    ),
    _structure(
        "open_c_file",
        "d4 -c",
        "d5 -c",
        gettext_noop(
            "The c-file is the only open one. Get a rook there first, and aim a knight at {e5} or {c5}."
        ),
    ),
    _structure(
        "minority_ours",
        "d4 -c",
        "d5 -e",
        gettext_noop(
            "Use the half-open c-file: push your b-pawn to {b4} and {b5}, to leave them a weak pawn on {c6}."
        ),
        "b4",
    ),
    _structure(
        "minority_theirs",
        "d4 -e",
        "d5 -c",
        gettext_noop(
            "Use the half-open e-file: a knight belongs on {e5}. Play on the kingside, before their b-pawn"
            " reaches {b4}."
        ),
    ),
    _structure(
        "sicilian_theirs",
        "e4 -d",
        "-c",
        gettext_noop(
            "You have more room and they have the c-file. Develop fast, control {d5}, and play on the "
            "kingside with {f4}."
        ),
        "f4",
    ),
    _structure(
        "sicilian_ours",
        "-c",
        "e5 -d",
        gettext_noop(
            "Use the half-open c-file and push on the queenside with {b4}. The break {d4} frees you once "
            "it is safe."
        ),
        "b4 d4",
    ),
    _structure(
        "more_room_d",
        "d4 -e",
        "-d",
        gettext_noop(
            "Your pawn on {d4} gives you more room. Keep pieces on, use {e5} for a knight, and prepare "
            "{c4} and {d5}."
        ),
        "c4 d5",
    ),
    _structure(
        "less_room_d",
        "-d",
        "d5 -e",
        gettext_noop(
            "You are solid but have less room. Finish developing, press on {d5}, and free yourself with "
            "{c4} or {e4}."
        ),
        "c4 e4",
    ),
    _structure(
        "more_room_e",
        "e4 -d",
        "-e",
        gettext_noop(
            "Your pawn on {e4} gives you more room. Guard it, keep their {d5} in check, and aim a knight "
            "at {f5}."
        ),
    ),
    _structure(
        "less_room_e",
        "-e",
        "e5 -d",
        gettext_noop(
            "With your king safe, press on {e5} along the half-open e-file, and free yourself with {d4}."
        ),
        "d4",
    ),
    _structure(
        "majority_ours",
        "d4 -c",
        "-d",
        gettext_noop("You have two centre pawns against one. Develop behind them, and prepare {e4}."),
        "e4",
    ),
    _structure(
        "majority_theirs",
        "-d",
        "d5 -c",
        gettext_noop(
            "They have two centre pawns against one. Develop quickly, and challenge {d5} with {c4} or {e4}."
        ),
        "c4 e4",
    ),
    _structure(
        "stonewall_ours",
        "d4 e3 f4",
        "d5",
        gettext_noop(
            "Your pawns hold {e5}: a knight belongs there. Attack on the kingside. Watch the hole on {e4}."
        ),
    ),
    _structure(
        "stonewall_theirs",
        "d4",
        "d5 e6 f5",
        gettext_noop(
            "Their pawns leave a hole on {e5}. Trade off the bishop that guards it, and open the "
            "queenside with {c4}."
        ),
        "c4",
    ),
    _structure(
        "centre_ours",
        "d4 e4",
        "",
        gettext_noop(
            "You hold the centre. Support both pawns, and push or trade one only when that gains something."
        ),
    ),
    _structure(
        "centre_theirs",
        "",
        "d5 e5",
        gettext_noop(
            "They hold the centre. With your king safe, press on both pawns, and strike back with {c4} "
            "or {d4} before they advance."
        ),
        "c4 d4",
    ),
    _structure(
        "kings_pawns",
        "e4",
        "e5",
        gettext_noop(
            "The e-pawns block each other. Keep {e4} guarded and your king safe, and prepare the break "
            "{d4}, which a pawn on {c3} supports."
        ),
        "d4",
    ),
    _structure(
        "tension",
        "c4 d4",
        "d5",
        gettext_noop(
            "Your c-pawn presses on {d5}. Develop before you release the tension, and bring a rook to the"
            " c-file."
        ),
    ),
    _structure(
        "queens_pawns",
        "d4",
        "d5",
        gettext_noop(
            "The d-pawns block each other, so play comes from a break: {c4}, or later {e4}. Fight for {e5}."
        ),
        "c4 e4",
    ),
    _structure(
        "open_centre",
        "-de",
        "-de",
        gettext_noop(
            "The centre is open, so time counts most. With your king safe, bring your rooks to the d- and "
            "e-files."
        ),
    ),
)
"""The pawn structures that have a plan. The first that fits is used."""
UNSETTLED = _structure(
    "unsettled",
    "",
    "",
    gettext_noop("The centre is not settled yet. Develop, and keep a pawn ready to go to {d4} or {e4}."),
    "d4 e4",
)
COMMITTED = _structure(
    "committed",
    "",
    "",
    gettext_noop("Keep your centre pawns guarded and your king safe, and bring out every piece."),
)
LOOSE = _structure(
    "loose",
    "",
    "",
    gettext_noop(
        "Centre pawns have come off, so the pieces decide. Develop, keep your king safe, and use the "
        "opened files."
    ),
)
CENTRE_FILES = chess.BB_FILE_C | chess.BB_FILE_D | chess.BB_FILE_E


def plan_for(board: chess.Board, side: chess.Color) -> Phrase:
    seen = board if side == chess.WHITE else board.mirror()
    ours, theirs = (seen.pieces_mask(chess.PAWN, colour) for colour in (chess.WHITE, chess.BLACK))
    plain = (UNSETTLED, COMMITTED) if (board.pawns & CENTRE_FILES).bit_count() == 6 else (LOOSE,)
    found = next(
        one
        for one in (*STRUCTURES, *plain)
        if _fits(ours, one.ours)
        and _fits(theirs, one.theirs)
        and all(has_pawn_behind(seen, chess.parse_square(name), chess.WHITE) for name in one.pushes)
    )
    return found.words(**{name: name if side else f"{name[0]}{9 - int(name[1])}" for name in found.squares})


def has_pawn_behind(board: chess.Board, square: chess.Square, side: chess.Color) -> bool:
    """Whether the side has a pawn that has yet to reach the square, on that square's file."""
    return bool(pawns_of(board, side) & file_mask(square) & ranks_ahead(square, not side))


def _fits(pawns: chess.Bitboard, pattern: str) -> bool:
    squares, _, empty_files = pattern.partition("-")
    present = all(pawns & chess.BB_SQUARES[chess.parse_square(name)] for name in squares.split())
    return present and not any(pawns & chess.BB_FILES[chess.FILE_NAMES.index(name)] for name in empty_files)
