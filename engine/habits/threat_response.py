"""The opponent was threatening something, and the move did not meet it."""

from dataclasses import replace

import chess

from engine.habits.evidence import Evidence
from engine.habits.habit import Habit, Role
from engine.habits.tag import Tag
from engine.material import VALUE, after, value_at
from engine.phrases import template
from engine.reasons.attacks import en_prise, gain_on, king_of
from engine.reasons.motifs.combination import Combination
from engine.reasons.natural_play import SHORT_MATE
from engine.reasons.tactics import find_tactic
from engine.reasons.terms import (
    YOUR,
    piece_on,
)
from translations import gettext_noop

KEY = "threat_response"

WRONG_ESCAPE = template(
    "threat_response.wrong_escape", gettext_noop("{played} was the wrong way out of check: {consequence}.")
)
UNMET = template(
    "threat_response.unmet", gettext_noop("{played} did not stop your opponent's threat: {aim}.")
)
MATE_WITH = template("threat_response.mate_with", gettext_noop("mate with {move}"))
FORCED_MATE = template("threat_response.forced_mate", gettext_noop("a forced mate, starting with {move}"))
STARTING = template("threat_response.starting", gettext_noop("{threat}, starting with {move}"))
WITH_MOVE = template("threat_response.with_move", gettext_noop("{threat} with {move}"))
STILL_ATTACKED = template(
    "threat_response.still_attacked",
    gettext_noop("Your {piece} was attacked, and {played} left it for the {taker} to take."),
)
STILL_PINNED = template(
    "threat_response.still_pinned",
    gettext_noop("Your {piece} was attacked and pinned to your king, and {played} left it for the {taker}."),
)
LOST_TO_A_PIN = template(
    "threat_response.lost_to_a_pin",
    gettext_noop(
        "Your {piece} was pinned to your king and about to fall, and {played} gets too little play for it."
    ),
)


def find(evidence: Evidence) -> Tag | None:
    reply = evidence.reply_after_a_pass
    if reply is None or not evidence.has_short_tactic:
        return None
    if evidence.mate:
        return _mate(evidence, reply)
    if _best_allows_it_too(evidence, reply):
        return None
    return _still_attacked(evidence, reply) if evidence.was_already_attacked else _tactic(evidence, reply)


def find_lesser(evidence: Evidence) -> Tag | None:
    """A piece that stayed attacked, or a threat to a pawn. A player in check is judged on the escape."""
    if tag := _taken_later(evidence):
        return tag
    if (
        evidence.board.is_check()
        and evidence.has_short_tactic
        and not evidence.mate
        and not evidence.pawn_promotes
    ):
        sentence = WRONG_ESCAPE(played=evidence.played, consequence=evidence.cost)
        return evidence.tag(KEY, sentence, *evidence.board.checkers(), pattern="forcing_line")
    capture = evidence.taken_piece or evidence.dropped_pawn
    if capture and evidence.could_already_take(capture):
        return _still_attacked(evidence, capture)
    return _lost_to_a_pin(evidence) if evidence.loses_either_way else None


def _lost_to_a_pin(evidence: Evidence) -> Tag | None:
    """A piece that is pinned to the king cannot be saved, and the move makes less of it than it might."""
    board, line = evidence.board, Combination.of(evidence.result, evidence.refutation.moves)
    for square in en_prise(board, board.turn):
        step = line.takes(square, -1)
        if step is not None and board.is_pinned(board.turn, square) and value_at(board, square) > 1:
            sentence = LOST_TO_A_PIN(played=evidence.played, piece=piece_on(board, square))
            tag = evidence.tag(KEY, sentence, square, king_of(board, board.turn), pattern="pin")
            return replace(tag, line=tuple(move.uci() for move in (evidence.move, *line.moves[: step + 1])))
    return None


def _taken_later(evidence: Evidence) -> Tag | None:
    """A piece was attacked, stays where it is, and is taken by that attacker a move or two later."""
    if evidence.loss is None or evidence.mate or not evidence.loses_a_piece:
        return None
    line = Combination.of(evidence.result, evidence.punishment)
    for square in en_prise(evidence.board, evidence.board.turn):
        step = line.takes(square, -1) if square != evidence.move.from_square else None
        is_the_loss = value_at(evidence.board, square) >= VALUE[max(evidence.loss.taken)]
        if step is not None and step <= 4 and is_the_loss and gain_on(evidence.result, square):
            capture = line.moves[step]
            if capture.to_square == square and square in evidence.board.attacks(capture.from_square):
                return _still_attacked(evidence, capture)
    return None


def _best_allows_it_too(evidence: Evidence, threat: chess.Move) -> bool:
    """A capture that could not be stopped is not what went wrong."""
    return (
        evidence.best.moves[1:2] == (threat,)
        and evidence.passed.is_capture(threat)
        and not evidence.board.is_capture(evidence.best.moves[0])
        and not evidence.was_already_attacked
    )


def _still_attacked(evidence: Evidence, capture: chess.Move) -> Tag:
    board, square = evidence.board, capture.to_square
    pinned = board.is_pinned(board.turn, square)
    sentence = (STILL_PINNED if pinned else STILL_ATTACKED)(
        played=evidence.played, piece=piece_on(board, square), taker=piece_on(board, capture.from_square)
    )
    pattern = "hanging_pawn" if board.piece_type_at(square) == chess.PAWN else "hangingPiece"
    phrases = (sentence, *evidence.bill_beyond(capture))
    return evidence.tag(KEY, phrases, capture.from_square, square, pattern=pattern)


def _mate(evidence: Evidence, reply: chess.Move) -> Tag | None:
    threat = evidence.threat
    if threat is None or not threat.mates_in or threat.mates_in > SHORT_MATE:
        return None
    aim = (MATE_WITH if threat.mates_in == 1 else FORCED_MATE)(move=evidence.passed.san(reply).rstrip("#"))
    squares = reply.from_square, reply.to_square, king_of(evidence.board, evidence.board.turn)
    return evidence.tag(KEY, UNMET(played=evidence.played, aim=aim), *squares, pattern=evidence.mate_pattern)


def _tactic(evidence: Evidence, reply: chess.Move) -> Tag | None:
    """The tactic that punishes the move, if the same moves would have made it after a pass."""
    moves = evidence.punishment
    tactic = find_tactic(evidence.result, moves, YOUR) if evidence.threat and reply == moves[0] else None
    if tactic is None or not _can_be_played(evidence.passed, moves[: tactic.step + 1]):
        return None
    if evidence.move.to_square in tactic.squares:
        return None  # The move made a tactic of its own possible.
    aim = (STARTING if tactic.step else WITH_MOVE)(threat=tactic.threat, move=evidence.passed.san(reply))
    phrases = (UNMET(played=evidence.played, aim=aim), *evidence.bill)
    return evidence.tag(KEY, phrases, *tactic.squares, pattern=tactic.pattern)


def _can_be_played(board: chess.Board, moves: tuple[chess.Move, ...]) -> bool:
    return all(after(board, *moves[:step]).is_legal(move) for step, move in enumerate(moves))


HABIT = Habit(
    key=KEY,
    title=gettext_noop("Answering threats"),
    summary=gettext_noop("Your opponent makes a threat, and your next move does not deal with it."),
    advice=gettext_noop(
        "After each of your opponent's moves, ask what they would play if it were their turn again. "
        "Only then choose your own move."
    ),
    gist=gettext_noop("did not meet a threat"),
    role=Role.CAUSE,
    rank=1,
    in_move=find,
    last_resort=find_lesser,
)
