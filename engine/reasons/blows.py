"""Tactics as they occur in games, where the loser often gets a pawn or two back.

Lichess's themes go by the moves of a clean solution. These go by what is attacked after each of the
attacker's moves, and count only if one of the targets then falls.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import chess

from engine.material import exchange_gain, value_at
from engine.reasons.attacks import en_prise, gain_on, is_forcing, king_of, mate_threat, safe_squares
from engine.reasons.motifs.combination import Combination, Motif
from engine.reasons.motifs.pin import pinned_to

LATEST_STEP = 4
"""A pattern that comes later than the attacker's third move is not what the player overlooked.

Nor is one on that move, unless checks and captures lead to it.
"""


@dataclass(frozen=True)
class Blow:
    """One of the attacker's moves, and the position after it."""

    line: Combination
    step: int
    prize: int
    """The least that a piece must be worth, in pawns, to account for what the line wins."""

    @property
    def move(self) -> chess.Move:
        return self.line.moves[self.step]

    @property
    def before(self) -> chess.Board:
        return self.line.boards[self.step]

    @property
    def board(self) -> chess.Board:
        return self.line.boards[self.step + 1]

    @property
    def took(self) -> int:
        return value_at(self.before, self.move.to_square)

    @cached_property
    def threatened(self) -> list[chess.Square]:
        """The king if it is in check, then whatever can be taken at a profit."""
        board = self.board
        return [king_of(board, board.turn)] * board.is_check() + en_prise(board, board.turn)

    @cached_property
    def hit(self) -> list[chess.Square]:
        """The squares of the pieces that the moved piece attacks."""
        return [one for one in self.threatened if one in self.board.attacks(self.move.to_square)]

    @property
    def taker(self) -> chess.Square | None:
        """Where the piece stands that captures the moved piece at once, if one does."""
        answers = self.line.moves[self.step + 1 : self.step + 2]
        return next((one.from_square for one in answers if one.to_square == self.move.to_square), None)

    @property
    def is_bought(self) -> bool:
        """Whether the moved piece is captured by a piece that sells itself to do so."""
        return self.taker is not None and self.falls(self.taker)

    @property
    def is_taken(self) -> bool:
        return self.taker is not None and not self.is_bought

    def falls(self, square: chess.Square) -> bool:
        """Whether the piece on a square is soon captured, other than in an even trade."""
        line, value = self.line, value_at(self.board, square)
        step = line.takes(square, self.step)
        if step is None or step > self.step + (4 if self.step else 6) or min(value, 3) != self.prize:
            return False
        answer, capture = line.moves[step - 1 : step + 1]
        sold_for = value_at(line.boards[step - 1], answer.to_square) * (answer.to_square == capture.to_square)
        return sold_for < value and exchange_gain(line.boards[step], capture) > 0

    def motif(self, theme: str, *targets: chess.Square, piece: chess.Square | None = None) -> Motif:
        return Motif(theme, self.step, self.move.to_square if piece is None else piece, targets)


def winning_patterns(line: Combination) -> Iterator[Motif]:
    """The patterns that win a line's material, the likeliest first. The line runs to its last capture."""
    values = [value_at(board, move.to_square) for board, move in zip(line.boards, line.moves, strict=False)]
    pieces_won = sum(value * (-1) ** step for step, value in enumerate(values) if value > 1)
    prize = 3 if pieces_won > 0 or max(values[::2], default=0) > max((1, *values[1::2])) else 1
    blows = [Blow(line, step, prize) for step in line.steps if step <= (LATEST_STEP if prize > 1 else 2)]
    forcing = [is_forcing(board, move) for board, move in zip(line.boards, line.moves, strict=False)]
    blows = [one for one in blows if one.step < LATEST_STEP or all(forcing[: one.step : 2])]
    # What wins only a pawn is a tactic if it comes at once, or with check.
    blows = [one for one in blows if prize > 1 or not one.step or one.board.is_check()]
    for blow in blows:
        for find in (
            _discovery,
            _with_a_mate_threat,
            _fork,
            _skewer,
            _false_guard,
            _pin,
            _trap,
            _guard_removed,
        ):
            yield from find(blow)
    for blow in blows:
        yield from _fork_with_a_pawn(blow)
        yield from _guard_taken(blow)
        yield from _second_attack(blow)


def _discovery(blow: Blow) -> Iterator[Motif]:
    board, move = blow.board, blow.move
    for target in (one for one in blow.threatened if value_at(board, one) >= blow.prize):
        for piece in board.attackers(blow.line.attacker, target):
            if piece == move.to_square or move.from_square not in chess.SquareSet(
                chess.between(piece, target)
            ):
                continue
            others = [one for one in blow.hit if one != target]
            cashed = blow.took >= blow.prize and not blow.is_taken
            if len(board.checkers()) > 1:
                yield blow.motif("doubleCheck", target, piece=piece)
            elif cashed or blow.falls(target) or any(map(blow.falls, others)):
                yield blow.motif("discoveredAttack", target, *others[:1], piece=piece)


def _with_a_mate_threat(blow: Blow) -> Iterator[Motif]:
    targets = [one for one in blow.hit if blow.prize > 1 and blow.falls(one)]
    if targets and not blow.is_taken and mate_threat(blow.board):
        yield blow.motif("mateAndAttack", targets[0])


def _fork(blow: Blow) -> Iterator[Motif]:
    yield from _forks(blow, [one for one in blow.hit if value_at(blow.board, one) > 1])
    if blow.prize == 1:
        yield from _fork_with_a_pawn(blow)


def _fork_with_a_pawn(blow: Blow) -> Iterator[Motif]:
    likeliest = sorted(blow.hit, key=lambda one: (value_at(blow.board, one) < 100, not blow.falls(one)))
    yield from _forks(blow, likeliest[:2])


def _forks(blow: Blow, targets: list[chess.Square]) -> Iterator[Motif]:
    only_pawns = all(value_at(blow.board, one) == 1 for one in targets)
    if (
        len(targets) > 1
        and not only_pawns
        and not blow.is_taken
        and (blow.is_bought or any(map(blow.falls, targets)))
    ):
        yield blow.motif("fork", *sorted(targets, key=lambda one: -value_at(blow.board, one)))


def _skewer(blow: Blow) -> Iterator[Motif]:
    board, square = blow.board, blow.move.to_square
    for front in [] if blow.is_taken else blow.hit:
        for back in chess.scan_forward(board.occupied_co[board.turn]):
            in_line = chess.between(square, back) & board.occupied == chess.BB_SQUARES[front]
            reaches = square in board.attackers(
                not board.turn, back, board.occupied ^ chess.BB_SQUARES[front]
            )
            larger = value_at(board, front) >= value_at(board, back) > 1
            if in_line and reaches and larger and (blow.falls(back) or blow.falls(front)):
                yield blow.motif("skewer", front, back)


def _pins(board: chess.Board) -> Iterator[tuple[chess.Square, chess.Square, chess.Square]]:
    """Each pinner, pinned piece and piece behind, where moving the pinned piece would cost the other."""
    for kind in (chess.KING, chess.QUEEN, chess.ROOK):
        for pinner, pinned, behind in pinned_to(board, kind, board.turn):
            exposed = gain_on(board, behind, board.occupied ^ chess.BB_SQUARES[pinned])
            if value_at(board, behind) > value_at(board, pinned) and (kind == chess.KING or exposed):
                yield pinner, pinned, behind


def _false_guard(blow: Blow) -> Iterator[Motif]:
    """The moved piece takes something whose smallest guard is pinned."""
    board, square = blow.board, blow.move.to_square
    guards = board.attackers(board.turn, square)
    for pinner, pinned, behind in _pins(board) if blow.took >= blow.prize and not blow.is_taken else ():
        smallest = pinned in guards and all(value_at(board, one) >= value_at(board, pinned) for one in guards)
        if smallest and square not in chess.SquareSet(chess.ray(pinner, behind)):
            yield blow.motif("pinnedGuard", pinned, behind, piece=pinner)


def _pin(blow: Blow) -> Iterator[Motif]:
    board, square = blow.board, blow.move.to_square
    for pinner, pinned, behind in () if board.is_check() or blow.is_taken else _pins(board):
        if pinned in board.attacks(square) and (blow.falls(pinned) or blow.falls(behind)):
            yield blow.motif("pin" if pinner == square else "piledOn", pinned, behind, piece=pinner)


def _trap(blow: Blow) -> Iterator[Motif]:
    board = blow.board
    for target in [] if board.is_check() or blow.is_taken else blow.threatened:
        new = not gain_on(blow.before, target) or safe_squares(blow.before, target)
        if value_at(board, target) > 1 and blow.falls(target) and new and not safe_squares(board, target):
            yield blow.motif("trappedPiece", target)


def _guard_removed(blow: Blow) -> Iterator[Motif]:
    """The next move takes something that was safe until its guard was captured, lured or chased away."""
    if blow.step + 2 >= len(blow.line.moves):
        return
    answer, capture = blow.line.moves[blow.step + 1 : blow.step + 3]
    before, target, later = blow.before, capture.to_square, blow.line.boards[blow.step + 2]
    if target in (blow.move.to_square, answer.to_square) or before.color_at(target) != blow.board.turn:
        return
    if not blow.falls(target) or gain_on(before, target) >= gain_on(later, target):
        return
    guards = before.attackers(blow.board.turn, target)
    forced = (
        answer.to_square == blow.move.to_square
        or answer.from_square in blow.threatened
        or blow.board.is_check()
    )
    if blow.move.to_square in guards:
        yield blow.motif("capturingDefender", blow.move.to_square, target)
    elif answer.from_square in guards and target not in later.attacks(answer.to_square) and forced:
        yield blow.motif("deflection", answer.from_square, target)


def _guard_taken(blow: Blow) -> Iterator[Motif]:
    """A guard is captured, and the piece that it guarded falls a little later, wherever it runs."""
    square = blow.move.to_square
    for target in blow.threatened if blow.prize > 1 and blow.took > 1 else ():
        unguarded = target in blow.before.attacks(square) and not gain_on(blow.before, target)
        if unguarded and target not in blow.hit and blow.falls(target):
            yield blow.motif("capturingDefender", square, target)


def _second_attack(blow: Blow) -> Iterator[Motif]:
    """Two things are attacked by different pieces, and only one can be saved."""
    for new in [] if blow.is_taken else blow.hit:
        for old in blow.threatened:
            small, large = sorted(value_at(blow.board, one) for one in (new, old))
            pieces = large > 1 and (blow.prize == 1 or small > 1)
            if old not in blow.hit and pieces and (blow.falls(old) or blow.falls(new)):
                yield blow.motif("doubleAttack", new, old)
