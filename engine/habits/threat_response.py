"""The opponent was threatening something, and the move did not meet it."""

import chess

from engine.habits.evidence import Evidence
from engine.habits.habit import Habit, Role
from engine.habits.tag import Tag
from engine.material import SERIOUS, captured, exchange_gain, material_gain
from engine.reasons.tactics import winning_tactic
from engine.uci.protocol import EngineLine
from engine.wording import notation, piece_on, winning
from translations import _

KEY = "threat_response"
LONGEST = 6
"""Plies. A threat with no pattern that takes longer to cash is not one that a player overlooks."""


def find(scene: Evidence) -> Tag | None:
    if scene.threat is None or not scene.has_short_tactic:
        return None
    if not scene.mate and _best_allows_it_too(scene, scene.threat.moves[0]):
        return None
    aim = _aim(scene, scene.threat)
    return _unanswered(scene, scene.threat.moves[0], aim) if aim else None


def find_lesser(scene: Evidence) -> Tag | None:
    """A threat to a pawn, or a check. A player in check cannot pass, so the escape is judged instead."""
    if scene.board.is_check() and scene.has_short_tactic and not scene.mate:
        sentence = _("{played} was the wrong way out of check: {consequence}. {alternative}").format(
            played=scene.played, consequence=scene.consequence, alternative=scene.alternative
        )
        return scene.tag(KEY, sentence, *scene.board.checkers())
    capture = scene.dropped_pawn
    if capture and scene.could_already_take(capture):
        return _unanswered(
            scene, capture, _("to take your {piece}").format(piece=piece_on(scene.board, capture.to_square))
        )
    return None


def _best_allows_it_too(scene: Evidence, threat: chess.Move) -> bool:
    """A capture that could not be stopped is not what went wrong."""
    return (
        scene.best.moves[1:2] == (threat,)
        and scene.passed.is_capture(threat)
        and not scene.board.is_capture(scene.best.moves[0])
    )


def _unanswered(scene: Evidence, reply: chess.Move, aim: str) -> Tag:
    previous, last_move = scene.setting.previous, scene.setting.last_move
    if previous and last_move:
        threat = _("After {line} your opponent was threatening {aim}.").format(
            line=notation(previous, last_move), aim=aim
        )
    else:
        threat = _("Your opponent was threatening {aim}.").format(aim=aim)
    sentence = _("{threat} {played} did not stop it: {aftermath}.").format(
        threat=threat, played=scene.played, aftermath=scene.aftermath
    )
    return scene.tag(KEY, sentence, reply.from_square, reply.to_square)


def _aim(scene: Evidence, threat: EngineLine) -> str | None:
    """What the threat was, if it is one that a player could have seen."""
    passed, reply = scene.passed, threat.moves[0]
    move = passed.san(reply).rstrip("#")
    if scene.mate:
        if threat.mates_in == 1:
            return _("mate with {move}").format(move=move)
        return _("a forced mate, starting with {move}").format(move=move) if threat.mates_in else None
    if captured(passed, reply) not in (chess.PAWN, None) and exchange_gain(passed, reply) >= SERIOUS:
        return _("to take your {piece}").format(piece=piece_on(passed, reply.to_square))
    gain = material_gain(passed, threat.moves, passed.turn, SERIOUS)
    if gain is None:
        return None
    moves = threat.moves[: gain.plies]
    if tactic := winning_tactic(passed, moves, _("your")):
        return (
            _("{threat}, starting with {move}").format(threat=tactic.threat, move=move)
            if tactic.step
            else _("{threat} with {move}").format(threat=tactic.threat, move=move)
        )
    forcing = passed.is_capture(reply) or passed.gives_check(reply)
    if not forcing or gain.plies > LONGEST:
        return None
    if gain.plies <= 2:
        return _("{move}, which {gain}").format(move=move, gain=winning(gain))
    return _("{move}, the start of a line that {gain}").format(move=move, gain=winning(gain))


HABIT = Habit(
    key=KEY,
    title=_("Answering threats"),
    summary=_("Your opponent makes a threat, and your next move does not deal with it."),
    advice=_(
        "After each of your opponent's moves, ask what they would play if it were their turn again. "
        "Only then choose your own move."
    ),
    role=Role.CAUSE,
    rank=1,
    in_move=find,
    last_resort=find_lesser,
)
