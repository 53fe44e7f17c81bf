"""The opponent was threatening something, and the move did not meet it."""

import chess

from engine.findings import Tag
from engine.habits.habit import Habit, Role
from engine.material import SERIOUS, captured, exchange_gain, haul
from engine.scene import Scene
from engine.tactics import winning_tactic
from engine.uci import Line
from engine.wording import notation, piece_on, winning

KEY = "threat_response"
LONGEST = 6
"""Plies. A threat with no pattern that takes longer to cash is not one that a player overlooks."""


def find(scene: Scene) -> Tag | None:
    if scene.threat is None or not scene.has_short_tactic:
        return None
    if not scene.mate and _best_allows_it_too(scene, scene.threat.moves[0]):
        return None
    aim = _aim(scene, scene.threat)
    return _unanswered(scene, scene.threat.moves[0], aim) if aim else None


def find_lesser(scene: Scene) -> Tag | None:
    """A threat to a pawn, or a check. A player in check cannot pass, so the escape is judged instead."""
    if scene.board.is_check() and scene.has_short_tactic and not scene.mate:
        sentence = f"{scene.played} was the wrong way out of check: {scene.consequence}. {scene.alternative}"
        return scene.tag(KEY, sentence, *scene.board.checkers())
    capture = scene.dropped_pawn
    if capture and scene.could_already_take(capture):
        return _unanswered(scene, capture, f"to take your {piece_on(scene.board, capture.to_square)}")
    return None


def _best_allows_it_too(scene: Scene, threat: chess.Move) -> bool:
    """A capture that could not be stopped is not what went wrong."""
    return (
        scene.best.moves[1:2] == (threat,)
        and scene.passed.is_capture(threat)
        and not scene.board.is_capture(scene.best.moves[0])
    )


def _unanswered(scene: Scene, reply: chess.Move, aim: str) -> Tag:
    previous, last_move = scene.setting.previous, scene.setting.last_move
    lead = f"After {notation(previous, last_move)} your" if previous and last_move else "Your"
    sentence = f"{lead} opponent was threatening {aim}. {scene.played} did not stop it: {scene.aftermath}."
    return scene.tag(KEY, sentence, reply.from_square, reply.to_square)


def _aim(scene: Scene, threat: Line) -> str | None:
    """What the threat was, if it is one that a player could have seen."""
    passed, reply = scene.passed, threat.moves[0]
    move = passed.san(reply).rstrip("#")
    if scene.mate:
        if threat.mates_in == 1:
            return f"mate with {move}"
        return f"a forced mate, starting with {move}" if threat.mates_in else None
    if captured(passed, reply) not in (chess.PAWN, None) and exchange_gain(passed, reply) >= SERIOUS:
        return f"to take your {piece_on(passed, reply.to_square)}"
    gain = haul(passed, threat.moves, passed.turn, SERIOUS)
    if gain is None:
        return None
    moves = threat.moves[: gain.plies]
    if tactic := winning_tactic(passed, moves, "your"):
        return f"{tactic.threat}{', starting' if tactic.step else ''} with {move}"
    forcing = passed.is_capture(reply) or passed.gives_check(reply)
    if not forcing or gain.plies > LONGEST:
        return None
    return f"{move}, {'which' if gain.plies <= 2 else 'the start of a line that'} {winning(gain)}"


HABIT = Habit(
    key=KEY,
    title="Answering threats",
    summary="Your opponent makes a threat, and your next move does not deal with it.",
    advice="After each of your opponent's moves, ask what they would play if it were their turn again. "
    "Only then choose your own move.",
    role=Role.CAUSE,
    rank=1,
    in_move=find,
    last_resort=find_lesser,
)
