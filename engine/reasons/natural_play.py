"""An engine's line, replayed with a person's moves wherever they are nearly as good.

Engines agree on what a position is worth far more than on which of several good moves to play. So the move
model, which is the same beside any engine, proposes each move, and the engine only turns bad ones down.
"""

from collections.abc import Iterator

import chess
import numpy as np

from engine.material import SERIOUS, after, free_pieces, material_gain
from engine.moves import forward
from engine.moves.decisions import Decisions, Seat, decision_at, move_of
from engine.moves.features import describe
from engine.moves.model import shipped_weights
from engine.reasons.attacks import gain_on, is_forcing
from engine.uci.protocol import EngineLine
from engine.uci.stockfish import Stockfish

STRONG_PLAYER = Seat(2000)
CHECK_NODES = 4_000
"""For each move that the model proposes in place of the engine's."""
PLIES = 6
PROPOSALS = 3
FORCING, FORKING = 3.0, 30.0
"""How much sooner the attacker tries a check or a capture, and a fork: they show a point at once."""
WORST_MOVE = 120
"""Centipawns. However large the slack, no move may give away more, or the first twice as much."""
CRUSHING = 1800
"""The centipawns that a mate counts as."""
SHORT_MATE = 5
"""Moves."""

Shares = dict[chess.Move, float]


def move_shares(rows: Decisions) -> Iterator[Shares]:
    """For each decision, every legal move with its probability, the likeliest first. It needs no search."""
    features = describe(rows)
    shares = np.exp(forward.log_softmax(forward.policy_logits(shipped_weights(), features)))
    for row, codes, own in zip(rows, features.padded(features.moves.codes, 0), shares, strict=True):
        slots = (slot for slot in np.argsort(-own, kind="stable") if codes[slot])
        yield {move_of(int(codes[slot]), bool(row["white"])): float(own[slot]) for slot in slots}


def likeliest_moves(board: chess.Board) -> Shares:
    """A strong player's moves, whatever led to the position."""
    return next(move_shares(decision_at(chess.Board(board.fen()), STRONG_PLAYER)))


def played_naturally(
    engine: Stockfish, board: chess.Board, line: EngineLine, slack: float, *, keep: int = 0
) -> EngineLine:
    """The line with natural moves after its first `keep`, each within `slack` centipawns of its score."""
    if line.mates_in and line.mates_in <= SHORT_MATE and after(board, *line.moves).is_checkmate():
        return line
    moves, score = line.moves, capped(line.score)
    foreseen: dict[str, Shares] = {}
    for step in range(keep, PLIES):
        position = after(board, *moves[:step])
        if position.is_game_over() or _has_won_material(board, moves, step):
            return EngineLine(line.score, _until_quiet(board, moves, step + 1))
        if step == len(moves):
            moves += engine.search(position, CHECK_NODES)[0].moves
        if position.legal_moves.count() == 1 or free_pieces(position)[:1] == [moves[step]]:
            continue
        if position.fen() not in foreseen:
            foreseen = _likeliest_along(position, moves[step:PLIES])
        for move in _proposals(position, foreseen[position.fen()], moves[step], attacking=step % 2 == 0):
            tried = line_after(engine, position, move, CHECK_NODES)
            short = score - capped(-tried.score if step % 2 else tried.score)
            # A defence that seems much better than the engine's only hides the point from a short search.
            if (abs(short) if step % 2 else short) <= min(slack, WORST_MOVE * (1 if step else 2)):
                moves = moves[:step] + tried.moves
                break
    return EngineLine(line.score, _until_quiet(board, moves, PLIES + 1))


def line_after(engine: Stockfish, board: chess.Board, move: chess.Move, nodes: int) -> EngineLine:
    """A move with best play after it, scored for the side that plays it."""
    return engine.search(board, nodes, searchmoves=[move])[0]


def capped(score: int) -> int:
    return max(-CRUSHING, min(CRUSHING, score))


def _likeliest_along(board: chess.Board, moves: tuple[chess.Move, ...]) -> dict[str, Shares]:
    """`likeliest_moves` before each move of a line, by FEN. The model takes hardly longer than for one."""
    fens = [after(board, *moves[:step]).fen() for step in range(len(moves))]
    rows = np.concatenate([decision_at(chess.Board(fen), STRONG_PLAYER) for fen in fens])
    return dict(zip(fens, move_shares(rows), strict=True))


def _proposals(
    board: chess.Board, likeliest: Shares, engines: chess.Move, *, attacking: bool
) -> Iterator[chess.Move]:
    """The moves that a person would think of before the engine's."""
    shares = {move: share * (_urgency(board, move) if attacking else 1) for move, share in likeliest.items()}
    for move in sorted(shares, key=lambda one: -shares[one])[:PROPOSALS]:
        if move == engines:
            return
        yield move


def _urgency(board: chess.Board, move: chess.Move) -> float:
    result = after(board, move)
    hit = result.attacks_mask(move.to_square) & result.occupied_co[result.turn] & ~result.pawns
    if hit.bit_count() > 1 and not gain_on(result, move.to_square):
        targets = [
            one for one in chess.scan_forward(hit) if one == result.king(result.turn) or gain_on(result, one)
        ]
        if len(targets) > 1:
            return FORKING
    return FORCING if is_forcing(board, move) else 1


def _until_quiet(board: chess.Board, moves: tuple[chess.Move, ...], plies: int) -> tuple[chess.Move, ...]:
    """So many plies, and the checks and captures under way. The rest differs from one search to the next."""
    while plies < len(moves):
        position = after(board, *moves[:plies])
        if not position.is_check() and not is_forcing(position, moves[plies]) and not moves[plies].promotion:
            break
        plies += 1
    return moves[: plies + 1]


def _has_won_material(board: chess.Board, moves: tuple[chess.Move, ...], step: int) -> bool:
    """Whether the attacker is a piece up by a step, and each side has had a move since."""
    gain = material_gain(board, moves[: step + 1], board.turn, SERIOUS + 1)
    return gain is not None and gain.plies < step - 1
