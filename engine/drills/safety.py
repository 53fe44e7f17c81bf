"""Is this move safe? The candidate is the mistake itself, or a sound move that people play there."""

import zlib

import chess

from engine.chances import BLUNDER
from engine.drills.composing import WORTH_SAVING, taught
from engine.drills.problem import Grade, Kind, Option, Problem, Reason
from engine.drills.punishing import MAY_GIVE_BACK, punishable, with_named_reply
from engine.drills.scoring import GOOD_ENOUGH, MARGIN, SHOWN_PLIES, glance
from engine.material import SERIOUS, after, material_gain
from engine.moves.decisions import Seat, decision_at
from engine.reasons.natural_play import move_shares
from engine.review.explain import explain_move
from engine.uci.protocol import EngineLine
from engine.uci.stockfish import Stockfish

NODES_A_MOVE = 100_000
LIKELY, MOST_TRIED = 0.04, 3
"""A sound candidate is one of so many likeliest moves, and is played at least this often."""


def set_safety_question(engine: Stockfish, fen: str, played: str) -> Problem | None:
    """None unless the position has both a clearly unsafe and a clearly safe move.

    The position's own hash then picks one, so half are safe and nothing on the board tells which.
    """
    mistake = explain_move(engine, fen, played)
    if (reason := punishable(mistake)) is None or mistake.win_before < WORTH_SAVING:
        return None
    board = chess.Board(fen)
    shares = next(move_shares(decision_at(board, Seat())))
    likely = [move.uci() for move, share in shares.items() if share >= LIKELY and move.uci() != played]
    tried = list(map(chess.Move.from_uci, dict.fromkeys([mistake.best, played, *likely[:MOST_TRIED]])))
    searched = engine.search(board, NODES_A_MOVE * len(tried), multipv=len(tried), searchmoves=tried)
    best, lines = searched[0], {line.moves[0].uci(): line for line in searched}
    sound = [lines[move] for move in likely[:MOST_TRIED] if _is_sound(board, lines[move], best)]
    if not sound or best.chance - lines[played].chance < BLUNDER:
        return None
    if zlib.crc32(fen.encode()) % 2:
        return _unsafe(engine, board, best, lines[played], reason)
    return _safe(engine, board, best, max(sound, key=lambda line: _invites_a_blow(board, line)), reason)


def _is_sound(board: chess.Board, line: EngineLine, best: EngineLine) -> bool:
    """Where everything wins, a move can give a piece away and lose no win chance. That is not safe."""
    return (
        best.chance - line.chance <= GOOD_ENOUGH
        and not after(board, line.moves[0]).is_game_over()
        and not material_gain(board, line.moves[:SHOWN_PLIES], not board.turn, SERIOUS)
    )


def _invites_a_blow(board: chess.Board, line: EngineLine) -> bool:
    """Whether the opponent then has a capture or a check, so that there is something to work out."""
    result = after(board, line.moves[0])
    return any(result.is_capture(move) or result.gives_check(move) for move in result.legal_moves)


def _safe(
    engine: Stockfish, board: chess.Board, best: EngineLine, sound: EngineLine, reason: Reason
) -> Problem:
    options = {line.moves[0].uci(): _option(line, Grade.GOOD) for line in (best, sound)}
    replies = {
        line.moves[0].uci(): _option(line, Grade.WRONG)
        for line in glance(engine, after(board, sound.moves[0]))
    }
    candidate = sound.moves[0].uci()
    return Problem(
        Kind.SAFE, board.fen(), options, reason.mistake, reason=reason, candidate=candidate, replies=replies
    )


def _unsafe(
    engine: Stockfish, board: chess.Board, best: EngineLine, bad: EngineLine, reason: Reason
) -> Problem | None:
    lines = glance(engine, after(board, bad.moves[0]))
    gift = lines[0].chance - (100 - best.chance)

    def grade(line: EngineLine) -> Grade:
        returned = lines[0].chance - line.chance
        if returned <= max(GOOD_ENOUGH, MAY_GIVE_BACK * gift):
            return Grade.GOOD
        return Grade.CLOSE if returned <= max(GOOD_ENOUGH + MARGIN, gift / 2) else Grade.WRONG

    scored = {line.moves[0].uci(): _option(line, grade(line)) for line in lines}
    if gift < BLUNDER or (replies := with_named_reply(scored, reason, gift)) is None:
        return None
    options = {best.moves[0].uci(): _option(best, Grade.GOOD), reason.mistake: _option(bad, Grade.WRONG)}
    problem = Problem(
        Kind.SAFE, board.fen(), options, reason.mistake, candidate=reason.mistake, replies=replies
    )
    return taught(problem, reason)


def _option(line: EngineLine, grade: Grade) -> Option:
    return Option(grade, round(line.chance, 1), tuple(move.uci() for move in line.moves[:SHOWN_PLIES]))
