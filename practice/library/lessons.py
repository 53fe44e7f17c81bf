"""A short lesson for each habit: what to do, in three steps, and three worked positions."""

from dataclasses import dataclass
from itertools import zip_longest

import chess

from engine.phrases import say
from games.notation import Step, steps
from practice.library.shipped import shipped_positions, sources_of
from translations import _, gettext_noop

EXAMPLES = 3
STEPS = {
    "threat_response": (
        gettext_noop("After each move of your opponent's, ask what it attacks, and what it has uncovered."),
        gettext_noop("Imagine that you pass. Which check or capture would hurt you most?"),
        gettext_noop(
            "Meet it by moving, guarding, blocking or capturing. Only then go on with your own plan."
        ),
    ),
    "hanging_piece": (
        gettext_noop("Choose your move, and picture the piece on its new square."),
        gettext_noop("Count who attacks that square and who defends it. A cheaper attacker wins anyway."),
        gettext_noop("Look back at the square that it left: what was it guarding from there?"),
    ),
    "allowed_tactic": (
        gettext_noop("Find your loose pieces. Tactics need two targets, and your king is always one."),
        gettext_noop("See which of them share a line, or stand a knight's jump from one square."),
        gettext_noop("Before you move, try each check and capture that your opponent would then have."),
    ),
    "king_safety": (
        gettext_noop("Count the pieces that aim at your king, and those that defend it."),
        gettext_noop("Find your king's escape squares. With none, any check may be mate."),
        gettext_noop("Do not send a defender away, or push a pawn in front of the king, without a reason."),
    ),
    "missed_tactic": (
        gettext_noop("List your checks, then your captures, then your threats, even those that look silly."),
        gettext_noop("Find your opponent's loose pieces, and those that have two jobs."),
        gettext_noop("Follow the most forcing move until the position is quiet, and count the material."),
    ),
    "bad_trade": (
        gettext_noop("Play the whole run of captures in your head, cheapest piece first."),
        gettext_noop(
            "At each step, check that your recapture is not pinned, and that no check comes between."
        ),
        gettext_noop("Look at what stays on the board, not at what leaves it. Who is better then?"),
    ),
    "conversion": (
        gettext_noop("When you are winning, ask how you could still lose, and stop that first."),
        gettext_noop("Trade pieces, but keep some pawns: one of them will be your new queen."),
        gettext_noop("Against a bare king, shrink its box, bring your own king, and watch for stalemate."),
    ),
    "endgame_technique": (
        gettext_noop("Bring your king toward the centre. It is now a strong piece."),
        gettext_noop("Count the moves of every pawn race before you enter it."),
        gettext_noop("Keep your rook active, behind a passed pawn. Pawn moves cannot be taken back."),
    ),
    "opening_prep": (
        gettext_noop("Put a pawn in the centre, bring out knights and bishops, and castle."),
        gettext_noop("Move a piece twice, or take a far pawn, only for a reason that you can name."),
        gettext_noop("After a loss, find the first move that you did not know, and learn just that one."),
    ),
    "time_trouble": (
        gettext_noop("Plan to have half your time left at move 20."),
        gettext_noop("Play recaptures and only moves at once. Spend time where the choice matters."),
        gettext_noop("When short of time, keep every piece guarded and choose the simple move."),
    ),
    "rushing": (
        gettext_noop("Slow down when pieces touch, when a check is possible, or when a move surprises you."),
        gettext_noop("Take your hand off the mouse, and find a second candidate."),
        gettext_noop("Name your opponent's best reply before you move."),
    ),
    "early_resignation": (
        gettext_noop("After a shock, count the material again. It is often less bad than it feels."),
        gettext_noop("Look for checks, a perpetual, stalemate, or a pawn that can run."),
        gettext_noop("Make your opponent prove the win. At club level, they often cannot."),
    ),
    "pawn_structure": (
        gettext_noop("Before a pawn moves, name the squares that it stops guarding."),
        gettext_noop("Ask which piece of your opponent's could settle there, and what could drive it off."),
        gettext_noop("Before a pawn captures, see which file opens, and whose rook gets it."),
    ),
    "piece_activity": (
        gettext_noop("Find your worst piece: the one with the fewest safe squares."),
        gettext_noop("Picture its best square, and a route that leads there."),
        gettext_noop("Defend with a pawn or a counter-threat before you tie a rook to the job."),
    ),
    "passed_pawns": (
        gettext_noop("Find every pawn that no pawn can stop, and those one trade away from it."),
        gettext_noop("Count its moves to promotion, and the moves that you need to stop it."),
        gettext_noop("Blockade it early, with the cheapest piece that cannot be chased away."),
    ),
    "untagged": (
        gettext_noop("Ask what your opponent's last move wants."),
        gettext_noop("Find two candidate moves, and your opponent's best reply to each."),
        gettext_noop("Choose the one after which you can say what you will do next."),
    ),
}


@dataclass(frozen=True)
class WorkedPosition:
    fen: str
    white: bool
    last_move: str
    played: Step
    explanation: str
    line: list[Step]


def steps_of(habit: str) -> list[str]:
    return [_(step) for step in STEPS[habit]]


def worked_positions(habit: str) -> list[WorkedPosition]:
    """A habit's worked positions, the easiest first."""
    by_source = [
        [one for one in shipped_positions() if one.habit == source and one.played]
        for source in sources_of(habit)
    ]
    by_source = [own[:: len(own) // (EXAMPLES + 1) + 1] for own in by_source]
    chosen = [one for turn in zip_longest(*by_source) for one in turn if one][:EXAMPLES]
    return [
        WorkedPosition(
            one.fen,
            chess.Board(one.fen).turn,
            one.last_move or "",
            steps(one.fen, [one.played or ""])[0],
            say(one.phrases),
            steps(one.fen, one.line),
        )
        for one in sorted(chosen, key=lambda one: one.difficulty)
    ]
