"""The opponent was threatening something, and the move did not meet it."""

import chess

from engine.habits.evidence import Evidence
from engine.habits.habit import Habit, Role
from engine.habits.tag import Tag
from engine.material import SERIOUS, VALUE, captured, exchange_gain, material_gain, value_at
from engine.phrases import Phrase, template
from engine.reasons.attacks import en_prise, gain_on
from engine.reasons.motifs.combination import Combination
from engine.reasons.tactics import find_tactic
from engine.reasons.terms import (
    YOUR,
    piece_on,
    winning,
)
from engine.uci.protocol import EngineLine
from engine.wording import notation
from translations import gettext_noop

KEY = "threat_response"
LONGEST = 6
"""Plies. A threat with no pattern that takes longer to cash is not one that a player overlooks."""

WRONG_ESCAPE = template(
    "threat_response.wrong_escape", gettext_noop("{played} was the wrong way out of check: {consequence}.")
)
TO_TAKE = template("threat_response.to_take", gettext_noop("to take your {piece}"))
AFTER_MOVE = template(
    "threat_response.after_move", gettext_noop("After {line} your opponent was threatening {aim}.")
)
THREATENED = template("threat_response.threatened", gettext_noop("Your opponent was threatening {aim}."))
IGNORED = template("threat_response.ignored", gettext_noop("{threat} {played} did not stop it: {aftermath}."))
MATE_WITH = template("threat_response.mate_with", gettext_noop("mate with {move}"))
FORCED_MATE = template("threat_response.forced_mate", gettext_noop("a forced mate, starting with {move}"))
STARTING = template("threat_response.starting", gettext_noop("{threat}, starting with {move}"))
WITH_MOVE = template("threat_response.with_move", gettext_noop("{threat} with {move}"))
WINS_AT_ONCE = template("threat_response.wins_at_once", gettext_noop("{move}, which {gain}"))
STARTS_A_LINE = template(
    "threat_response.starts_a_line", gettext_noop("{move}, the start of a line that {gain}")
)
LEFT_ATTACKED = template(
    "threat_response.left_attacked",
    gettext_noop("Your {piece} was attacked, and {played} left it so: {cost}."),
)


def find(evidence: Evidence) -> Tag | None:
    if evidence.threat is None or not evidence.has_short_tactic:
        return None
    if not evidence.mate and _best_allows_it_too(evidence, evidence.threat.moves[0]):
        return None
    aim = _aim(evidence, evidence.threat)
    return _unanswered(evidence, evidence.threat.moves[0], aim) if aim else None


def find_lesser(evidence: Evidence) -> Tag | None:
    """A piece that stayed attacked, or a threat to a pawn. A player in check is judged on the escape."""
    if tag := _left_attacked(evidence):
        return tag
    if evidence.board.is_check() and evidence.has_short_tactic and not evidence.mate:
        sentence = WRONG_ESCAPE(played=evidence.played, consequence=evidence.cost)
        return evidence.tag(KEY, sentence, *evidence.board.checkers())
    capture = evidence.dropped_pawn
    if capture and evidence.could_already_take(capture):
        return _unanswered(evidence, capture, TO_TAKE(piece=piece_on(evidence.board, capture.to_square)))
    return None


def _left_attacked(evidence: Evidence) -> Tag | None:
    """A piece was attacked, stays where it is, and is taken a move or two later."""
    if evidence.loss is None or evidence.mate or not evidence.loses_a_piece:
        return None
    line = Combination.of(evidence.result, evidence.punishment)
    for square in en_prise(evidence.board, evidence.board.turn):
        step = line.takes(square, -1) if square != evidence.move.from_square else None
        is_the_loss = value_at(evidence.board, square) >= VALUE[max(evidence.loss.taken)]
        if step is not None and step <= 4 and is_the_loss and gain_on(evidence.result, square):
            sentence = LEFT_ATTACKED(
                played=evidence.played, piece=piece_on(evidence.board, square), cost=evidence.cost
            )
            return evidence.tag(KEY, sentence, square, pattern="hangingPiece")
    return None


def _best_allows_it_too(evidence: Evidence, threat: chess.Move) -> bool:
    """A capture that could not be stopped is not what went wrong."""
    return (
        evidence.best.moves[1:2] == (threat,)
        and evidence.passed.is_capture(threat)
        and not evidence.board.is_capture(evidence.best.moves[0])
    )


def _unanswered(evidence: Evidence, reply: chess.Move, aim: Phrase) -> Tag:
    previous, last_move = evidence.setting.previous, evidence.setting.last_move
    if previous and last_move:
        threat = AFTER_MOVE(line=notation(previous, last_move), aim=aim)
    else:
        threat = THREATENED(aim=aim)
    tactic = find_tactic(evidence.result, evidence.punishment, YOUR)
    pattern = "mate" if evidence.mate else tactic.pattern if tactic else "hangingPiece"
    sentence = IGNORED(threat=threat, played=evidence.played, aftermath=evidence.sequel)
    return evidence.tag(KEY, sentence, reply.from_square, reply.to_square, pattern=pattern)


def _aim(evidence: Evidence, threat: EngineLine) -> Phrase | None:
    """What the threat was, if it is one that a player could have seen."""
    passed, reply = evidence.passed, threat.moves[0]
    move = passed.san(reply).rstrip("#")
    if evidence.mate:
        if threat.mates_in == 1:
            return MATE_WITH(move=move)
        return FORCED_MATE(move=move) if threat.mates_in else None
    if captured(passed, reply) not in (chess.PAWN, None) and exchange_gain(passed, reply) >= SERIOUS:
        return TO_TAKE(piece=piece_on(passed, reply.to_square))
    gain = material_gain(passed, threat.moves, passed.turn, SERIOUS)
    if gain is None:
        return None
    moves = threat.moves[: gain.plies]
    if tactic := find_tactic(passed, moves, YOUR):
        played_out = find_tactic(evidence.result, evidence.punishment, YOUR)
        if played_out and played_out.name != tactic.name:
            return None  # The move made a tactic of its own possible.
        return (
            STARTING(threat=tactic.threat, move=move)
            if tactic.step
            else WITH_MOVE(threat=tactic.threat, move=move)
        )
    forcing = passed.is_capture(reply) or passed.gives_check(reply)
    if not forcing or gain.plies > LONGEST:
        return None
    if gain.plies <= 2:
        return WINS_AT_ONCE(move=move, gain=winning(gain))
    return STARTS_A_LINE(move=move, gain=winning(gain))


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
