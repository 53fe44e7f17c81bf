"""The opponent was threatening something, and the move did not meet it."""

import chess

from engine.findings import Tag
from engine.habits.habit import Habit, Role
from engine.material import SERIOUS, after, captured, exchange_gain
from engine.scene import Scene
from engine.wording import notation, piece_on

KEY = "threat_response"


def find(scene: Scene) -> Tag | None:
    if scene.threat is None or not (scene.mate or scene.has_short_tactic):
        return None
    reply = scene.threat.moves[0]
    passed = after(scene.board, chess.Move.null())
    previous, last_move = scene.setting.previous, scene.setting.last_move
    lead = f"After {notation(previous, last_move)} your" if previous and last_move else "Your"
    if scene.mate:
        if not scene.threat.mates_in:
            return None
        aim = "mate with" if scene.threat.mates_in == 1 else "a forced mate, starting with"
        threat = f"{aim} {passed.san(reply)}"
    elif captured(passed, reply) not in (chess.PAWN, None) and exchange_gain(passed, reply) >= SERIOUS:
        threat = f"to take your {piece_on(passed, reply.to_square)}"
    else:
        threat = passed.san(reply)
    sentence = (
        f"{lead} opponent was threatening {threat}. {scene.played} did not deal with it: {scene.consequence}."
    )
    return scene.tag(KEY, sentence, reply.from_square, reply.to_square)


HABIT = Habit(
    key=KEY,
    title="Answering threats",
    summary="Your opponent makes a threat, and your next move does not deal with it.",
    advice="After each of your opponent's moves, ask what they would play if it were their turn again. "
    "Only then choose your own move.",
    role=Role.CAUSE,
    rank=1,
    in_move=find,
)
