"""The opponent was threatening something, and the move did not meet it."""

import chess

from engine.findings import Tag
from engine.habits.habit import Habit, Role
from engine.material import SERIOUS, after, captured, exchange_gain, haul
from engine.scene import Scene
from engine.tactics import winning_tactic
from engine.uci import Line
from engine.wording import notation, piece_on

KEY = "threat_response"


def find(scene: Scene) -> Tag | None:
    if scene.threat is None or not scene.has_short_tactic:
        return None
    reply, aim = scene.threat.moves[0], _aim(scene, scene.threat)
    if aim is None:
        return None
    previous, last_move = scene.setting.previous, scene.setting.last_move
    lead = f"After {notation(previous, last_move)} your" if previous and last_move else "Your"
    sentence = f"{lead} opponent was threatening {aim}. {scene.played} did not stop it: {scene.consequence}."
    return scene.tag(KEY, sentence, reply.from_square, reply.to_square)


def find_in_check(scene: Scene) -> Tag | None:
    """A player in check cannot pass, so the escape is judged instead."""
    if not scene.board.is_check() or not scene.has_short_tactic or scene.mate:
        return None
    sentence = f"{scene.played} was the wrong way out of check: {scene.consequence}. {scene.alternative}"
    return scene.tag(KEY, sentence, *scene.board.checkers())


def _aim(scene: Scene, threat: Line) -> str | None:
    """What the threat was, if it is one that a player could have seen."""
    passed, reply = after(scene.board, chess.Move.null()), threat.moves[0]
    move = passed.san(reply).rstrip("#")
    if scene.mate:
        if threat.mates_in == 1:
            return f"mate with {move}"
        return f"a forced mate, starting with {move}" if threat.mates_in else None
    if captured(passed, reply) not in (chess.PAWN, None) and exchange_gain(passed, reply) >= SERIOUS:
        return f"to take your {piece_on(passed, reply.to_square)}"
    gain = haul(passed, threat.moves, passed.turn, SERIOUS)
    if gain and (tactic := winning_tactic(passed, threat.moves[: gain.plies], "your")):
        return f"{tactic.name}, starting with {move}"
    return move if passed.is_capture(reply) or passed.gives_check(reply) else None


HABIT = Habit(
    key=KEY,
    title="Answering threats",
    summary="Your opponent makes a threat, and your next move does not deal with it.",
    advice="After each of your opponent's moves, ask what they would play if it were their turn again. "
    "Only then choose your own move.",
    role=Role.CAUSE,
    rank=1,
    in_move=find,
    last_resort=find_in_check,
)
