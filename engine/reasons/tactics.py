"""The pattern that wins the material in a line, put into words.

Stricter than Lichess's themes: the sentence says that the pattern wins something, so it must be cashed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import chess

from engine.material import value_at
from engine.phrases import Phrase, template
from engine.reasons.motifs import patterns
from engine.reasons.motifs.combination import Combination, Motif
from engine.reasons.motifs.pin import pinned_to
from engine.reasons.terms import (
    piece_name,
    piece_on,
)
from engine.wording import notation
from translations import gettext_noop

LATEST_STEP = 4
"""A pattern that comes later than the attacker's third move is not what the player overlooked."""

FORK = template("tactic.fork", gettext_noop("a fork"))
FORKS = template("tactic.forks", gettext_noop("{move} attacks {whose} {targets} at once"))
SKEWER = template("tactic.skewer", gettext_noop("a skewer"))
SKEWERS = template(
    "tactic.skewers", gettext_noop("after {move} the {piece} attacks {first}, with {last} behind it")
)
DISCOVERY = template("tactic.discovery", gettext_noop("a discovered attack"))
UNCOVERS = template("tactic.uncovers", gettext_noop("{move} uncovers the {piece} against {first}"))
TRAP = template("tactic.trap", gettext_noop("a trap"))
TRAPS = template("tactic.traps", gettext_noop("after {move} {first} is attacked and has no safe square"))
PIN = template("tactic.pin", gettext_noop("a pin"))
PINS = template("tactic.pins", gettext_noop("after {move} {first} is attacked and pinned to {last}"))
FALSE_GUARD = template(
    "tactic.false_guard", gettext_noop("{first} is pinned to {last} and does not really guard against {move}")
)
TO_FORK = template("tactic.to_fork", gettext_noop("to fork {whose} {targets}"))
TO_SKEWER = template("tactic.to_skewer", gettext_noop("to skewer {whose} {targets}"))
TO_UNCOVER = template("tactic.to_uncover", gettext_noop("a discovered attack on {whose} {first}"))
TO_TRAP = template("tactic.to_trap", gettext_noop("to trap {whose} {first}"))
TO_PIN = template("tactic.to_pin", gettext_noop("to exploit a pin of {whose} {first} to {whose} {last}"))


OWNED = template("tactic.owned", gettext_noop("{whose} {piece}"))


@dataclass(frozen=True)
class NamedTactic:
    name: Phrase
    """a fork"""
    description: Phrase
    """14...Nc2+ attacks your king on e1 and rook on a1"""
    squares: tuple[chess.Square, ...]
    threat: Phrase
    """to fork your king and rook"""
    step: int
    """The plies of preparation before it."""


def find_tactic(board: chess.Board, moves: Sequence[chess.Move], whose: Phrase) -> NamedTactic | None:
    """`moves` runs to the last capture, and `whose` is YOUR or THE, for the pieces under attack."""
    line = Combination.of(board, moves)
    candidates = [motif for motif in patterns(line) if motif.theme != "pin"] + list(_pins(line))
    for motif in sorted(candidates, key=lambda motif: motif.step):
        if motif.step <= LATEST_STEP and _is_cashed(line, motif):
            return _describe(line, motif, whose)
    return None


def _pins(line: Combination) -> Iterator[Motif]:
    """Pins to the king or the queen where the pinned piece is the target or cannot take back."""
    for step in line.steps:
        board, arrival = line.boards[step + 1], line.moves[step].to_square
        for kind in (chess.KING, chess.QUEEN):
            for pinner, pinned, behind in pinned_to(board, kind, not line.attacker):
                if value_at(board, behind) <= max(value_at(board, pinner), value_at(board, pinned)):
                    continue
                piled_on = pinned in board.attacks(arrival) and board.piece_type_at(pinned) != chess.PAWN
                if _is_false_guard(line, step, pinner, pinned):
                    yield Motif("pinnedGuard", step, pinner, (pinned, behind))
                elif piled_on and not board.is_check():
                    yield Motif("pin", step, pinner, (pinned, behind))


def _is_false_guard(line: Combination, step: int, pinner: chess.Square, pinned: chess.Square) -> bool:
    board, arrival = line.boards[step + 1], line.moves[step].to_square
    took_a_piece = value_at(line.boards[step], arrival) > 1
    return took_a_piece and arrival != pinner and list(board.attackers(board.turn, arrival)) == [pinned]


def _is_cashed(line: Combination, motif: Motif) -> bool:
    board = line.boards[motif.step + 1]
    if motif.theme == "pinnedGuard":
        return True
    if motif.theme == "discoveredAttack" and board.piece_type_at(motif.targets[0]) == chess.KING:
        return (
            motif.step + 2 < len(line.moves)
            or value_at(line.boards[motif.step], line.moves[motif.step].to_square) > 1
        )
    if motif.theme == "pin":
        pinned, behind = motif.targets
        later = line.moves[motif.step + 1 :]
        sold = later[:1] == (chess.Move(pinned, motif.piece),) and line.takes(pinned, motif.step) is not None
        return (sold and value_at(board, pinned) > value_at(board, motif.piece)) or any(
            move.to_square == pinned or move == chess.Move(motif.piece, behind) for move in later[1::2]
        )
    for target in motif.targets:
        step = line.takes(target, motif.step)
        if step is None or step > motif.step + 4 or board.piece_type_at(target) == chess.PAWN:
            continue
        if motif.theme != "fork" or line.moves[step].from_square == motif.piece:
            return True
    return False


def _describe(line: Combination, motif: Motif, whose: Phrase) -> NamedTactic:
    board = line.boards[motif.step + 1]
    move = notation(line.boards[motif.step], line.moves[motif.step])
    targets = tuple(piece_on(board, target) for target in motif.targets)
    first, last, piece = (
        OWNED(whose=whose, piece=targets[0]),
        OWNED(whose=whose, piece=targets[-1]),
        piece_on(board, motif.piece),
    )
    name, pattern = {
        "fork": (FORK(), FORKS),
        "skewer": (SKEWER(), SKEWERS),
        "discoveredAttack": (DISCOVERY(), UNCOVERS),
        "trappedPiece": (TRAP(), TRAPS),
        "pin": (PIN(), PINS),
        "pinnedGuard": (
            PIN(),
            FALSE_GUARD,
        ),
    }[motif.theme]
    text = pattern(move=move, whose=whose, targets=targets, piece=piece, first=first, last=last)
    squares = (motif.piece, *motif.targets)
    return NamedTactic(name, text, squares, _as_threat(board, motif, whose), motif.step)


def _as_threat(board: chess.Board, motif: Motif, whose: Phrase) -> Phrase:
    """Without squares, since the pieces may not stand on them yet."""
    names = tuple(piece_name(board, target) for target in motif.targets)
    pattern = {
        "fork": TO_FORK,
        "skewer": TO_SKEWER,
        "discoveredAttack": TO_UNCOVER,
        "trappedPiece": TO_TRAP,
    }.get(motif.theme, TO_PIN)
    return pattern(whose=whose, targets=names, first=names[0], last=names[-1])
