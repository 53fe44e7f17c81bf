"""Whether a line of play really shows an idea. The side to move is the one that uses it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import chess

from engine.drills.point import mates_in_one
from engine.material import SERIOUS, VALUE, after, exchange_gain, material_gain
from engine.phrases import translated
from engine.reasons.motifs import patterns
from engine.reasons.motifs.combination import Combination
from engine.reasons.motifs.discovery import double_checks
from engine.reasons.motifs.guard import captured_defenders
from engine.reasons.motifs.lures import deflections
from engine.reasons.motifs.mate import mate_themes
from practice.course.sights import in_danger, is_passed, passed_turn
from translations import gettext_noop

Test = Callable[[Combination], bool]


@translated("use", "stop")
@dataclass(frozen=True)
class Theme:
    use: str
    """The question that asks for it."""
    stop: str
    """What the opponent is said to want, in a question that asks to stop it."""
    test: Test
    is_ending: bool = False
    """Whether any move that keeps the result is as good as the best."""

    def is_in(self, board: chess.Board, moves: Sequence[chess.Move]) -> bool:
        return bool(moves) and self.test(Combination.of(board, moves))


def lead_of(board: chess.Board) -> int:
    """The points by which the side to move is ahead."""
    pieces = board.piece_map().values()
    return sum(VALUE[one.piece_type] * (1 if one.color == board.turn else -1) for one in pieces)


def _mates(line: Combination) -> bool:
    return len(line.moves) % 2 == 1 and line.boards[-1].is_checkmate()


def _pays(line: Combination) -> bool:
    return _mates(line) or bool(material_gain(line.boards[0], line.moves, line.attacker, SERIOUS))


def _motif(theme: str, latest: int = 0) -> Test:
    return lambda line: (
        _pays(line) and any(one.theme == theme and one.step <= latest for one in patterns(line))
    )


def _forces(line: Combination, step: int) -> bool:
    return line.boards[step].is_capture(line.moves[step]) or line.boards[step + 1].is_check()


def _hangs(line: Combination) -> bool:
    board, move = line.boards[0], line.moves[0]
    return board.is_capture(move) and exchange_gain(board, move) >= SERIOUS


def _two_threats(line: Combination) -> bool:
    before, then = line.boards[:2]
    known = set(in_danger(passed_turn(before))) if not before.is_check() else set()
    mate = then.is_check() or bool(mates_in_one(passed_turn(then)))
    threats = len(set(in_danger(then)) - known) + mate
    return threats >= 2 and not _hangs(line) and _pays(line)


def _in_between(line: Combination) -> bool:
    """Whether a capture that was there at once is made only after a forcing move elsewhere."""
    if len(line.moves) < 3 or not _forces(line, 0):
        return False
    board, (first, _reply, later) = line.boards[0], line.moves[:3]
    waited = board.is_legal(later) and board.is_capture(later) and later.to_square != first.to_square
    return waited and exchange_gain(board, later) >= 0 and _pays(line)


def _forcing(line: Combination) -> bool:
    return len(line.moves) >= 3 and _forces(line, 0) and _forces(line, 2) and not _hangs(line) and _pays(line)


def _storms(line: Combination) -> bool:
    """Whether two pieces or more land near the king, and it pays."""
    king = line.boards[0].king(not line.attacker) or 0
    near = [step for step in line.steps[:3] if chess.square_distance(line.moves[step].to_square, king) <= 2]
    return len(near) >= 2 and any(board.is_check() for board in line.boards[1:6:2]) and _pays(line)


def _perpetual(line: Combination) -> bool:
    checks = all(board.is_check() for board in line.boards[1:6:2])
    return len(line.moves) >= 3 and lead_of(line.boards[0]) < 0 and checks and not _pays(line)


def _runs(line: Combination) -> bool:
    """Whether one of the first three moves takes a passed pawn to the sixth rank or beyond."""
    for step in line.steps[:3]:
        square, board = line.moves[step].to_square, line.boards[step]
        is_far = chess.square_rank(square if line.attacker else chess.square_mirror(square)) >= 5
        is_pawn = board.piece_type_at(line.moves[step].from_square) == chess.PAWN
        if is_pawn and is_far and is_passed(board, square, line.attacker):
            return True
    return False


def _only(board: chess.Board, pieces: chess.Bitboard = 0) -> bool:
    return board.occupied == board.kings | board.pawns | pieces


def _king_walks(line: Combination) -> bool:
    board = line.boards[0]
    return _only(board) and line.moves[0].from_square == board.king(board.turn)


def _opposes(line: Combination) -> bool:
    own, other = line.moves[0].to_square, line.boards[0].king(not line.attacker) or 0
    return _king_walks(line) and chess.square_distance(own, other) == 2 and abs(own - other) in (2, 16)


def _catches(line: Combination) -> bool:
    """Whether the king steps into the square of a passed pawn that it stood outside."""
    board, move = line.boards[0], line.moves[0]
    for pawn in board.pieces(chess.PAWN, not board.turn):
        goal = chess.square(chess.square_file(pawn), 0 if board.turn else 7)
        needs = min(5, chess.square_distance(pawn, goal))
        outside, inside = (chess.square_distance(one, goal) for one in (move.from_square, move.to_square))
        if is_passed(board, pawn, not board.turn) and outside > needs >= inside:
            return _king_walks(line)
    return False


def _rook_works(line: Combination) -> bool:
    board = line.boards[0]
    return _only(board, board.rooks) and board.piece_type_at(line.moves[0].from_square) == chess.ROOK


def _trades_down(line: Combination) -> bool:
    return not _only(line.boards[0]) and any(_only(board) for board in line.boards[2:5])


def _stalemates(line: Combination) -> bool:
    return line.boards[-1].is_stalemate() or any(
        after(line.boards[1], reply).is_stalemate() for reply in line.boards[1].legal_moves
    )


THEMES = {
    "hangingPiece": Theme(gettext_noop("Win a piece."), gettext_noop("to win a piece"), _hangs),
    "fork": Theme(gettext_noop("Find the fork."), gettext_noop("a fork"), _motif("fork")),
    "pin": Theme(gettext_noop("Use a pin to win something."), gettext_noop("to use a pin"), _motif("pin")),
    "skewer": Theme(gettext_noop("Find the skewer."), gettext_noop("a skewer"), _motif("skewer")),
    "discoveredAttack": Theme(
        gettext_noop("Find the discovered attack."),
        gettext_noop("a discovered attack"),
        _motif("discoveredAttack"),
    ),
    "doubleCheck": Theme(
        gettext_noop("Find the double check that wins."),
        gettext_noop("a double check"),
        lambda line: _pays(line) and any(one.step == 0 for one in double_checks(line)),
    ),
    "doubleAttack": Theme(
        gettext_noop("Make two threats with one move."), gettext_noop("a double attack"), _two_threats
    ),
    "trappedPiece": Theme(
        gettext_noop("Trap a piece, and win it."), gettext_noop("to trap a piece"), _motif("trappedPiece")
    ),
    "capturingDefender": Theme(
        gettext_noop("Take a defender, then win what it guarded."),
        gettext_noop("to take one of your defenders"),
        lambda line: _pays(line) and any(captured_defenders(line)),
    ),
    "deflection": Theme(
        gettext_noop("Pull a defender away from its job."),
        gettext_noop("to pull one of your defenders away"),
        lambda line: _pays(line) and any(deflections(line)),
    ),
    "intermezzo": Theme(
        gettext_noop("You can take something. Find a stronger move to play first."),
        gettext_noop("an in-between move"),
        _in_between,
    ),
    "forcing_line": Theme(
        gettext_noop("Win with checks and captures."), gettext_noop("a run of checks and captures"), _forcing
    ),
    "mate": Theme(gettext_noop("Force checkmate."), gettext_noop("checkmate"), _mates),
    "backRankMate": Theme(
        gettext_noop("Give checkmate on the back rank."),
        gettext_noop("checkmate on your back rank"),
        lambda line: "backRankMate" in mate_themes(line),
    ),
    "king_attack": Theme(gettext_noop("Attack the king."), gettext_noop("an attack on your king"), _storms),
    "perpetual_check": Theme(
        gettext_noop("You are behind. Save the game with checks."),
        gettext_noop("to check you for ever"),
        _perpetual,
    ),
    "stalemate": Theme(
        gettext_noop("You are behind. Save the game with stalemate."), gettext_noop("stalemate"), _stalemates
    ),
    "passed_pawn": Theme(
        gettext_noop("Get a pawn through."), gettext_noop("to make a queen"), _runs, is_ending=True
    ),
    "pawn_square": Theme(
        gettext_noop("Catch the pawn."), gettext_noop("to catch your pawn"), _catches, is_ending=True
    ),
    "opposition": Theme(
        gettext_noop("Find the right square for your king."),
        gettext_noop("to take the opposition"),
        _opposes,
        is_ending=True,
    ),
    "king_activity": Theme(
        gettext_noop("Put your king to work."),
        gettext_noop("to bring the king in"),
        _king_walks,
        is_ending=True,
    ),
    "passive_rook": Theme(
        gettext_noop("Put your rook to work."),
        gettext_noop("to bring the rook in"),
        _rook_works,
        is_ending=True,
    ),
    "simplification": Theme(
        gettext_noop("Trade into a pawn ending that you win."),
        gettext_noop("to trade the last pieces"),
        _trades_down,
        is_ending=True,
    ),
}
"""By the key of `PATTERNS`, where the reviewer names the same idea."""
