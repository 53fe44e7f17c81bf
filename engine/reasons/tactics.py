"""The pattern that wins the material in a line, as phrases."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import chess

from engine.phrases import Phrase, template
from engine.reasons.blows import winning_patterns
from engine.reasons.motifs.combination import Combination, Motif
from engine.reasons.terms import piece_name, piece_on
from engine.wording import notation
from translations import gettext_noop


@dataclass(frozen=True)
class NamedTactic:
    pattern: str
    """Its key in `PATTERNS`."""
    name: Phrase
    """a fork"""
    description: Phrase
    """The tactic in words, as in "14...Nc2+ attacks your king on e1 and rook on a1 at once"."""
    squares: tuple[chess.Square, ...]
    threat: Phrase
    """to fork your king and rook"""
    step: int
    """The plies of preparation before it."""


def _wordings(theme: str, name: str, description: str, threat: str) -> tuple[Callable[..., Phrase], ...]:
    parts = {"name": name, "description": description, "threat": threat}
    return tuple(template(f"tactic.{theme}.{part}", text) for part, text in parts.items())


_WORDINGS = {
    theme: _wordings(theme, *texts)
    for theme, texts in {
        "fork": (
            gettext_noop("a fork"),
            gettext_noop("{move} attacks {whose} {targets}"),
            gettext_noop("to fork {whose} {targets}"),
        ),
        "skewer": (
            gettext_noop("a skewer"),
            gettext_noop("{move} attacks {whose} {first}, with {whose} {last} behind it"),
            gettext_noop("to skewer {whose} {targets}"),
        ),
        "discoveredAttack": (
            gettext_noop("a discovered attack"),
            gettext_noop("{move} uncovers the {piece} against {whose} {first}"),
            gettext_noop("a discovered attack on {whose} {first}"),
        ),
        "discoveredDouble": (
            gettext_noop("a discovered attack"),
            gettext_noop("{move} attacks {whose} {last} and uncovers the {piece} against {whose} {first}"),
            gettext_noop("a discovered attack on {whose} {first}"),
        ),
        "doubleCheck": (
            gettext_noop("a double check"),
            gettext_noop("{move} checks {whose} king and uncovers the {piece} against it too"),
            gettext_noop("a double check"),
        ),
        "trappedPiece": (
            gettext_noop("a trap"),
            gettext_noop("{move} attacks {whose} {first}, which has no safe square"),
            gettext_noop("to trap {whose} {first}"),
        ),
        "pin": (
            gettext_noop("a pin"),
            gettext_noop("{move} pins {whose} {first} to {whose} {last}"),
            gettext_noop("to pin {whose} {first} to {whose} {last}"),
        ),
        "piledOn": (
            gettext_noop("an attack on a pinned piece"),
            gettext_noop("{move} attacks {whose} {first}, which is pinned to {whose} {last}"),
            gettext_noop("to pile up on {whose} pinned {first}"),
        ),
        "pinnedGuard": (
            gettext_noop("a tactic on a pin"),
            gettext_noop("{move} works because {whose} {first} is pinned to {whose} {last}"),
            gettext_noop("to exploit the pin of {whose} {first} to {whose} {last}"),
        ),
        "capturingDefender": (
            gettext_noop("the removal of a defender"),
            gettext_noop("{move} takes {whose} {first}, which guards {whose} {last}"),
            gettext_noop("to remove the guard of {whose} {last}"),
        ),
        "deflection": (
            gettext_noop("a deflection"),
            gettext_noop("{move} forces {whose} {first} away from guarding {whose} {last}"),
            gettext_noop("to deflect {whose} {first} from guarding {whose} {last}"),
        ),
        "mateAndAttack": (
            gettext_noop("a double attack"),
            gettext_noop("{move} threatens mate and attacks {whose} {first} too"),
            gettext_noop("a double attack on {whose} king and {first}"),
        ),
        "doubleAttack": (
            gettext_noop("a double attack"),
            gettext_noop("{move} attacks {whose} {first} while {whose} {last} is attacked too"),
            gettext_noop("a double attack on {whose} {targets}"),
        ),
    }.items()
}
PREPARED = template("tactic.prepared", gettext_noop("after {line}, {move}"))
LATER = template("tactic.later", gettext_noop("two moves later {move}"))
OTHER = template("tactic.other", gettext_noop("other {piece}"))
_PATTERN_OF = {"piledOn": "pin", "pinnedGuard": "pin", "mateAndAttack": "doubleAttack"}


def find_tactic(board: chess.Board, moves: Sequence[chess.Move], whose: Phrase) -> NamedTactic | None:
    """The tactic in a line that runs to its last capture. `whose` is YOUR or THE, for the pieces attacked."""
    line = Combination.of(board, moves)
    motif = next(winning_patterns(line), None)
    return _described(line, motif, whose) if motif else None


def _described(line: Combination, motif: Motif, whose: Phrase) -> NamedTactic:
    before, board = line.boards[motif.step : motif.step + 2]
    double = motif.theme == "discoveredAttack" and len(motif.targets) > 1
    name, description, threat = _WORDINGS["discoveredDouble" if double else motif.theme]
    placed = tuple(piece_on(before, target) for target in motif.targets)
    # A threat names no squares, since the pieces may not stand on them yet.
    named = tuple(piece_name(before, target) for target in motif.targets)
    last = OTHER(piece=named[-1]) if motif.theme == "deflection" and named[0] == named[-1] else named[-1]
    move: str | Phrase = notation(before, line.moves[motif.step])
    if motif.step:
        move = (PREPARED if motif.step == 2 else LATER)(
            line=notation(line.boards[0], *line.moves[:2]), move=move
        )
    return NamedTactic(
        _PATTERN_OF.get(motif.theme, motif.theme),
        name(),
        description(
            move=move,
            whose=whose,
            piece=piece_on(board, motif.piece),
            targets=placed,
            first=placed[0],
            last=placed[-1],
        ),
        tuple(dict.fromkeys((motif.piece, *motif.targets))),
        threat(whose=whose, targets=named, first=named[0], last=last),
        motif.step,
    )
