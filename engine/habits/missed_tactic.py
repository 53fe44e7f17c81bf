"""A forcing win was there, and was not played."""

from dataclasses import replace

import chess

from engine.habits.evidence import Evidence
from engine.habits.habit import Habit, Role
from engine.habits.tag import Tag
from engine.material import SERIOUS, VALUE, MaterialGain, after, exchange_gain, material_gain, value_at
from engine.phrases import Phrase, template
from engine.reasons.comparison import PAWN_FALL
from engine.reasons.motifs.mate import mate_pattern
from engine.reasons.natural_play import SHORT_MATE
from engine.reasons.purpose.winning import is_perpetual
from engine.reasons.structure import is_passed, is_simple_ending
from engine.reasons.tactics import find_tactic
from engine.reasons.terms import (
    THE,
    piece_on,
    winning,
)
from engine.wording import notation, outline
from translations import gettext_noop

KEY = "missed_tactic"
WORTH_HAVING = 38.0
"""The win chance below which a gain of material only slows a loss."""
LEADING_MATE = 3
"""The moves of the longest missed mate that comes before what the move loses."""

HAD_MATE = template("missed_tactic.had_mate", gettext_noop("{played} missed mate in {length}: {line}."))
WIN = template("missed_tactic.win", gettext_noop("{line} {gain}"))
PASSED_UP = template("missed_tactic.passed_up", gettext_noop("{played} passed up the {piece}: {win}."))
MISSED = template("missed_tactic.named", gettext_noop("{played} missed {name}: {description}. That {gain}."))
FORCING = template("missed_tactic.forcing", gettext_noop("{played} missed a forcing line: {win}."))
PERPETUAL = template(
    "missed_tactic.perpetual", gettext_noop("{played} missed a draw by repeated checks: {line}.")
)
NOT_TAKEN = template(
    "missed_tactic.not_taken",
    gettext_noop("{played} missed the moment to take the {piece} with {better}."),
)
PAWN_WINS = template(
    "missed_tactic.pawn_wins", gettext_noop("{played} missed the moment to run with your passed pawn: {win}.")
)
BESIDES = template("missed_tactic.besides", gettext_noop("Worse, {cost}."))
MISSED_WIN = template(
    "missed_tactic.missed_win", gettext_noop("{played} missed a way to win material: {win}.")
)


def find_outright(evidence: Evidence) -> Tag | None:
    """A quick mate, or a free piece larger than any that the move loses. No other cause comes first.

    Only a mate on the spot comes before a mate that the move allows.
    """
    free, loss = exchange_gain(evidence.board, evidence.best.moves[0]), evidence.loss
    lost = 0 if loss is None else loss.net if loss.plies > 2 else VALUE[max(loss.taken, default=chess.PAWN)]
    larger = (
        free > max(lost, SERIOUS)
        and not evidence.mate
        and evidence.best.moves[0].to_square != evidence.move.to_square
    )
    had_mate = 0 < (evidence.best.mates_in or 0) <= (1 if evidence.mate else LEADING_MATE)
    if not evidence.refutation.moves or not (had_mate or larger):
        return None
    return find(evidence)


def find(evidence: Evidence) -> Tag | None:
    """The tag of a missed tactic, with what the move loses besides if that is mate or a piece."""
    tag = _missed(evidence)
    if tag and (evidence.mate or (evidence.loss and evidence.loses_a_piece)):
        return replace(tag, sentence="", phrases=(*tag.phrases, BESIDES(cost=evidence.cost)))
    return tag


def _missed(evidence: Evidence) -> Tag | None:
    board, moves = evidence.board, evidence.best.moves
    target = moves[0].to_square
    if 0 < (evidence.best.mates_in or 0) <= SHORT_MATE and after(board, *moves).is_checkmate():
        length = (len(moves) + 1) // 2
        sentence = HAD_MATE(length=length, line=outline(board, *moves), played=evidence.played)
        return _tag(sentence, moves, (target,), mate_pattern(after(board, *moves)))
    if is_perpetual(board, evidence.best):
        return _tag(
            PERPETUAL(played=evidence.played, line=notation(board, moves[0])),
            moves[:5],
            (target,),
            "perpetual_check",
        )
    gain = _missed_gain(evidence)
    if gain is None or (evidence.loss and evidence.loss.plies == 2 and evidence.loss.net >= gain.net):
        return None
    moves = moves[: gain.plies]
    forcing = board.is_capture(moves[0]) or board.gives_check(moves[0])
    win = WIN(line=notation(board, moves[0]), gain=winning(gain))
    if value_at(board, target) > 1 and exchange_gain(board, moves[0]) >= SERIOUS:
        sentence = PASSED_UP(played=evidence.played, piece=piece_on(board, target), win=win)
        return _tag(sentence, moves, (target,), "hangingPiece") if target != evidence.move.to_square else None
    # After a quiet move, a pattern that comes later hangs on the opponent's help.
    if (tactic := find_tactic(board, moves, THE)) and (forcing or not tactic.step):
        return _tag(
            MISSED(
                played=evidence.played, name=tactic.name, gain=winning(gain), description=tactic.description
            ),
            moves,
            tactic.squares,
            tactic.pattern,
        )
    more_than_pawns = gain.promotes or max(gain.taken, default=0) > chess.PAWN
    if gain.promotes and is_passed(board, moves[0].from_square):
        return _tag(PAWN_WINS(played=evidence.played, win=win), moves, (moves[0].from_square,), "passed_pawn")
    if more_than_pawns and forcing:
        return _tag(FORCING(played=evidence.played, win=win), moves, (target,), "forcing_line")
    return None


def find_lesser(evidence: Evidence) -> Tag | None:
    """A quiet move that wins a piece, or a capture that pays where the move played takes nothing as large."""
    board, capture = evidence.board, evidence.best.moves[0]
    if board.is_capture(capture) and capture.to_square == evidence.move.to_square:
        return None
    if (won := _missed_gain(evidence)) and won.plies <= 5 and max(won.taken, default=0) > chess.PAWN:
        moves = evidence.best.moves[: won.plies]
        win = WIN(line=notation(board, capture), gain=winning(won))
        return _tag(MISSED_WIN(played=evidence.played, win=win), moves, (capture.to_square,), "forcing_line")
    target, gain = capture.to_square, exchange_gain(board, capture)
    if (
        not board.piece_at(target)
        or gain < 1
        or (gain == 1 and evidence.fall >= PAWN_FALL and not is_simple_ending(board))
        or gain <= exchange_gain(board, evidence.move)
    ):
        return None
    sentence = NOT_TAKEN(played=evidence.played, piece=piece_on(board, target), better=evidence.better)
    pattern = "hanging_pawn" if value_at(board, target) == 1 else "hangingPiece"
    return _tag(sentence, (capture,), (target,), pattern) if evidence.refutation.moves else None


def _missed_gain(evidence: Evidence) -> MaterialGain | None:
    board = evidence.board
    gain = material_gain(board, evidence.best.moves, board.turn, SERIOUS)
    free, start = exchange_gain(board, evidence.best.moves[0]) >= SERIOUS, evidence.best.moves[:3]
    if (gain is None or gain.plies > 7) and (free or find_tactic(board, start, THE)):
        # The engine may hand the piece back later, where that changes nothing.
        gain = material_gain(board, start, board.turn, SERIOUS)
    if gain is None or gain.plies > 7 or (evidence.win_before < WORTH_HAVING and not free):
        return None
    won = material_gain(board, (evidence.move, *evidence.refutation.moves), board.turn, SERIOUS)
    return None if won and not evidence.loss and won.plies <= 5 and gain.net - won.net < SERIOUS else gain


def _tag(
    sentence: Phrase,
    moves: tuple[chess.Move, ...],
    squares: tuple[chess.Square, ...],
    pattern: str,
) -> Tag:
    return Tag(
        KEY,
        "",
        tuple(move.uci() for move in moves),
        tuple(map(chess.square_name, squares)),
        phrases=(sentence,),
        pattern=pattern,
    )


HABIT = Habit(
    key=KEY,
    title=gettext_noop("Taking your chances"),
    summary=gettext_noop("You have a forced mate or a way to win material, and play something else."),
    advice=gettext_noop(
        "On every move, look at each of your own checks and captures before any quiet move, even "
        "the ones that seem silly."
    ),
    gist=gettext_noop("missed a chance of your own"),
    last_resort=find_lesser,
    role=Role.CAUSE,
    rank=6,
    in_move=find,
)
