"""The move mates, wins material, forces a draw or makes a threat."""

from collections.abc import Iterator

import chess

from engine.material import after, exchange_gain, material_gain, value_at
from engine.phrases import template
from engine.reasons.attacks import en_prise, king_attackers, mate_threat
from engine.reasons.defence import first_gift
from engine.reasons.natural_play import SHORT_MATE
from engine.reasons.purpose.aim import Aim, GoodMove
from engine.reasons.tactics import find_tactic
from engine.reasons.terms import THE, piece_on, winning
from engine.uci.protocol import EngineLine
from translations import gettext_noop

SOON = 5
"""Plies."""
MATES = template("purpose.mates", gettext_noop("gives mate"))
FORCES_MATE = template("purpose.forces_mate", gettext_noop("forces mate in {moves}"))
TAKES = template("purpose.takes", gettext_noop("takes the {piece}"))
WINS_BY = template("purpose.wins_by", gettext_noop("{gain} by {tactic}"))
PERPETUAL = template("purpose.perpetual", gettext_noop("keeps checking, and holds the draw"))
THREATENS_MATE = template("purpose.threatens_mate", gettext_noop("threatens mate with {mate}"))
ATTACKS = template("purpose.attacks", gettext_noop("attacks the {targets}"))
CHECKS = template("purpose.checks", gettext_noop("gains time with a check"))
JOINS_ATTACK = template("purpose.joins_attack", gettext_noop("brings another piece to bear on the king"))


def find(good: GoodMove) -> Iterator[Aim]:
    if good.result.is_checkmate():
        yield Aim("mate", 100, MATES())
    elif moves := good.line.mates_in:
        # A mate too long to see is not why a piece is taken.
        won = list(_material(good)) if moves > SHORT_MATE else []
        yield from won or [Aim("mate", 100, FORCES_MATE(moves=moves))]
    elif is_perpetual(good.board, good.line):
        yield Aim("perpetual_check", 4, PERPETUAL())
    else:
        yield from _material(good)
        yield from _threats(good)


def is_perpetual(board: chess.Board, line: EngineLine) -> bool:
    """Whether a dead level line is nothing but the mover's checks, with no capture after the first."""
    own = range(0, min(len(line.moves), 7), 2)
    checks = all(after(board, *line.moves[: ply + 1]).is_check() for ply in own)
    quiet = after(board, *line.moves[:7]).occupied.bit_count() >= board.occupied.bit_count() - 1
    return abs(line.score) <= 3 and len(own) > 1 and checks and quiet


def _material(good: GoodMove) -> Iterator[Aim]:
    board, moves = good.board, good.line.moves
    gain = material_gain(board, moves[: first_gift(board, moves)], good.side, 1)
    if good.takes and board.piece_at(good.square) and exchange_gain(board, good.move) > 0:
        yield Aim(
            "material", 0.3 + exchange_gain(board, good.move), TAKES(piece=piece_on(board, good.square))
        )
    elif gain and 1 < gain.plies <= SOON and material_gain(board, moves, good.side, 1):
        if (tactic := find_tactic(board, moves[: gain.plies], THE)) and tactic.step <= 2:
            yield Aim("material", gain.net, WINS_BY(gain=winning(gain), tactic=tactic.name))
        elif gain.net > 1:
            yield Aim("material", gain.net, winning(gain))


def _threats(good: GoodMove) -> Iterator[Aim]:
    board, result = good.board, good.result
    if not good.is_safe:
        return
    if mate := mate_threat(result):
        yield Aim("king_attack", 1.5, THREATENS_MATE(mate=mate))
    before, now = (len(king_attackers(one, result.turn)) for one in (board, result))
    if now > max(1, before) and result.pieces_mask(chess.QUEEN, good.side):
        yield Aim("king_attack", 0.45, JOINS_ATTACK())
    if result.is_check():
        yield Aim("threat", 0.35, CHECKS())
    old = en_prise(board, result.turn)
    if new := [one for one in en_prise(result, result.turn) if one not in old][:2]:
        weight = 0.42 + 0.2 * (value_at(result, new[0]) > 1) + 0.2 * (len(new) > 1)
        yield Aim("threat", weight, ATTACKS(targets=tuple(piece_on(result, one) for one in new)))
