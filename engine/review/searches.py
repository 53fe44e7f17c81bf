"""The searches behind a reason. Past a first reading, they depend on the position and the move alone."""

from dataclasses import replace

import chess

from engine.chances import BLUNDER, MISTAKE
from engine.habits import exact_cause
from engine.habits.evidence import Evidence, GameContext
from engine.material import SERIOUS, after, free_pieces, material_gain, simply_taken
from engine.phases import phase_after
from engine.reasons.attacks import is_forcing
from engine.reasons.comparison import QUICK_MATE
from engine.reasons.defence import natural_line
from engine.reasons.natural_play import CHECK_NODES, PLIES, capped, line_after, played_naturally
from engine.reasons.refutation import lengthened
from engine.reasons.tactics import find_tactic
from engine.reasons.terms import THE
from engine.uci.protocol import EngineLine
from engine.uci.stockfish import Stockfish

QUICK_NODES, DEEP_NODES, DOUBTFUL_NODES = 10_000, 36_000, 80_000
"""For the reply: at first, for a mistake whose reason is not plain, and for a move that may be no mistake."""
PLAIN_PLIES = 5
"""The longest line of a reason that needs no deeper search."""
SLACK, LEAST_SLACK = 0.3, 40
"""How far a natural move may fall short of the engine's: a part of the fall, and the fewest centipawns."""
PLAIN_SLACK = 0.5
"""The same for a piece that can simply be taken, which comes first even where something is stronger."""


def _weigh(
    engine: Stockfish, board: chess.Board, move: chess.Move, nodes: int
) -> tuple[EngineLine, EngineLine]:
    """The best other move's line, and the best reply to this one. An only move has no other."""
    others = [one for one in board.legal_moves if one != move]
    reply = engine.search(after(board, move), nodes)[0]
    if not others:
        return EngineLine(-reply.score, (move, *reply.moves)), reply
    return engine.search(board, nodes * 2 // 3, searchmoves=others)[0], reply


def gather_evidence(engine: Stockfish, position: chess.Board, move: chess.Move) -> Evidence:
    """Look at a move from a cleared hash: quickly, and again more deeply unless that proves it a blunder."""
    engine.new_game()
    board = chess.Board(position.fen())
    best, reply = _weigh(engine, board, move, QUICK_NODES)
    fall = best.chance + reply.chance - 100
    if fall >= BLUNDER:
        quick = _evidence(engine, board, move, best, reply)
        if (cause := exact_cause(quick)) and len(cause.line) <= PLAIN_PLIES:
            return quick
    nodes = DEEP_NODES if fall >= MISTAKE else DOUBTFUL_NODES
    return _evidence(engine, board, move, *_weigh(engine, board, move, nodes))


def evidence_at_hand(
    engine: Stockfish, position: chess.Board, move: chess.Move, best: EngineLine, reply: EngineLine
) -> Evidence:
    """A first reading of a move, from the lines that found it to be a mistake."""
    return _evidence(engine, chess.Board(position.fen()), move, best, reply, natural=False)


def _evidence(
    engine: Stockfish,
    board: chess.Board,
    move: chess.Move,
    best: EngineLine,
    reply: EngineLine,
    *,
    natural: bool = True,
) -> Evidence:
    natural = natural and not engine.hurried
    result, fall = after(board, move), capped(best.score) + capped(reply.score)
    chances, setting = (best.chance, 100 - reply.chance), GameContext(phase_after([board]))
    if fall <= 0:
        return Evidence(board, move, best, reply, None, *chances, setting)
    slack = max(LEAST_SLACK, SLACK * fall)
    taking = _taking(engine, result, reply, simply_taken(board, move), fall)
    keep = bool(taking or _strikes_at_once(result, reply)) if natural else PLIES
    reply = played_naturally(engine, result, taking or reply, slack, keep=keep)
    best = _taking(engine, board, best, [one for one in free_pieces(board) if one != move], fall / 3) or best
    if is_forcing(board, best.moves[0]):
        best = played_naturally(engine, board, best, slack, keep=1 if natural else PLIES)
    best, reply = lengthened(engine, board, best, CHECK_NODES), lengthened(engine, result, reply, CHECK_NODES)
    evidence = Evidence(board, move, best, reply, None, *chances, setting)
    if evidence.has_short_tactic and not evidence.was_already_attacked:
        evidence = replace(evidence, threat=_standing_threat(engine, evidence))
    if natural and not exact_cause(evidence):
        evidence = replace(evidence, natural=natural_line(engine, result, reply, 2 * CHECK_NODES))
    return evidence


def _strikes_at_once(board: chess.Board, line: EngineLine) -> bool:
    """Whether a line's first move is a tactic that wins a piece, which no natural move should replace."""
    gain = material_gain(board, line.moves, board.turn, SERIOUS)
    tactic = find_tactic(board, line.moves[: gain.plies], THE) if gain else None
    return tactic is not None and tactic.step == 0


def _taking(
    engine: Stockfish, board: chess.Board, line: EngineLine, captures: list[chess.Move], fall: float
) -> EngineLine | None:
    """The line of the largest of these captures that does about as well as `line`."""
    if line.mates_in and line.mates_in <= QUICK_MATE:
        return None
    for capture in captures[:2]:
        tried = line if capture == line.moves[0] else line_after(engine, board, capture, QUICK_NODES)
        if capped(tried.score) >= capped(line.score) - PLAIN_SLACK * fall:
            return tried
    return None


def _standing_threat(engine: Stockfish, evidence: Evidence) -> EngineLine | None:
    """The refutation's first move, if it would have won just the same had the player passed."""
    if (reply := evidence.reply_after_a_pass) is None:
        return None
    line = line_after(engine, chess.Board(evidence.passed.fen()), reply, 2 * CHECK_NODES)
    halfway = (evidence.win_before + evidence.win_after) / 2
    return line if 100 - line.chance <= halfway else None
