"""The move meets a threat, or makes the king safer."""

from collections.abc import Iterator

import chess

from engine.material import after, value_at
from engine.phrases import template
from engine.reasons.attacks import en_prise, gain_on, king_attackers, king_of, mate_in_one, mate_threat
from engine.reasons.motifs.combination import Combination
from engine.reasons.purpose.aim import Aim, GoodMove
from engine.reasons.structure import is_simple_ending, rank_of
from engine.reasons.terms import piece_name, piece_on
from translations import gettext_noop

KEY = "defence"
STOPS_MATE = template("purpose.stops_mate", gettext_noop("stops the mate with {mate}"))
RESCUES = template("purpose.rescues", gettext_noop("takes your {piece} out of danger"))
PROTECTS = template("purpose.protects", gettext_noop("looks after your {piece}"))
REMOVES = template("purpose.removes", gettext_noop("gets rid of the {piece}"))
COVERS = template("purpose.covers", gettext_noop("covers {square}"))
KEEPS_COVERED = template("purpose.keeps_covered", gettext_noop("keeps {square} covered"))
SIDESTEPS = template("purpose.sidesteps", gettext_noop("moves your {piece} out of the way of {reply}"))
CASTLES = template("purpose.castles", gettext_noop("gets your king to safety"))
DEFENDS_KING = template(
    "purpose.defends_king", gettext_noop("brings your {piece} to the defence of the king")
)
MAKES_ROOM = template("purpose.makes_room", gettext_noop("gives your king an escape square"))


def find(good: GoodMove) -> Iterator[Aim]:
    yield from _standing_threats(good)
    yield from _king(good)
    if len(good.worse) > 1 and good.line.moves[1:2] != good.worse[1:2]:
        yield from _feared_reply(good, *good.worse[:2])


def _standing_threats(good: GoodMove) -> Iterator[Aim]:
    board, result = good.board, good.result
    if (mate := mate_threat(board)) and not mate_in_one(result):
        yield Aim(KEY, 5, STOPS_MATE(mate=mate), king_of(board, good.side))
    rest = Combination.of(result, good.line.moves[1:5])
    for square in en_prise(board, good.side)[:2] if good.is_safe else ():
        moved = square == good.move.from_square
        now = good.square if moved else square
        if gain_on(result, now) or any(move.to_square == now for move in rest.moves[:1]):
            continue
        weight = 0.65 if value_at(board, square) == 1 else gain_on(board, square)
        words = RESCUES(piece=piece_name(board, square)) if moved else PROTECTS(piece=piece_on(board, square))
        if not moved and good.square in board.attackers(not good.side, square):
            words = REMOVES(piece=piece_on(board, good.square))
        yield Aim(KEY, weight, words, square)


def _feared_reply(good: GoodMove, mistake: chess.Move, reply: chess.Move) -> Iterator[Aim]:
    board, result, target = good.board, good.result, reply.to_square
    if good.square == reply.from_square:
        yield Aim(KEY, 1.4, REMOVES(piece=piece_on(board, good.square)), good.square)
        return
    changed = (mistake.to_square, mistake.from_square, good.move.from_square)
    if result.is_check() or not good.is_safe or target in changed:
        return
    written = after(board, mistake).san(reply).rstrip("+#")
    if not result.is_legal(reply):
        return
    tried, worked = after(result, reply), after(board, mistake, reply)
    hit = worked.attacks(target)
    start, punishment = good.move.from_square, Combination.of(after(board, mistake), good.worse[1:6])
    step = punishment.takes(start, -1) if start != mistake.from_square else None
    victim = step == 2 and (punishment.moves[2].from_square == target or worked.is_check())
    if good.piece != chess.PAWN and (victim or start in hit) and good.square not in tried.attacks(target):
        yield Aim(KEY, 0.7, SIDESTEPS(piece=piece_name(result, good.square), reply=written), start)
    if tried.piece_type_at(target) != chess.KING and gain_on(tried, target) > gain_on(worked, target):
        if target in result.attacks(good.square):
            yield Aim(KEY, 0.9, COVERS(square=chess.square_name(target)), target)
        elif target in board.attacks(mistake.from_square):
            yield Aim(KEY, 0.85, KEEPS_COVERED(square=chess.square_name(target)), target)


def _king(good: GoodMove) -> Iterator[Aim]:
    board, result = good.board, good.result
    king = king_of(board, good.side)
    if board.is_castling(good.move):
        yield Aim("king_shelter", 0.95, CASTLES())
    elif not is_simple_ending(board) and len(king_attackers(board, good.side)) > 1 and good.is_safe:
        zone = chess.BB_KING_ATTACKS[king]
        was, now = board.attacks_mask(good.move.from_square) & zone, result.attacks_mask(good.square) & zone
        if (
            good.piece not in (chess.KING, chess.PAWN)
            and now.bit_count() > was.bit_count()
            and not good.takes
        ):
            yield Aim("king_shelter", 0.5, DEFENDS_KING(piece=piece_name(result, good.square)))
    front = chess.BB_KING_ATTACKS[king] & ~chess.BB_BACKRANKS
    walled_in = rank_of(king, good.side) == 1 and board.pawns & front == front
    heavy = (board.rooks | board.queens) & board.occupied_co[not good.side]
    opens = front & chess.BB_SQUARES[good.move.from_square]
    if walled_in and heavy and opens and chess.square_file(king) not in (3, 4):
        yield Aim("king_shelter", 0.3, MAKES_ROOM())
