"""The move allowed a fork, a pin, a skewer, a discovered attack or a trapped piece."""

import chess

from engine.chances import BLUNDER
from engine.habits.evidence import Evidence
from engine.habits.habit import Habit, Role
from engine.habits.tag import Tag
from engine.material import SERIOUS, MaterialGain, value_at
from engine.phrases import Phrase, template
from engine.reasons.attacks import is_sacrifice
from engine.reasons.motifs.combination import Combination
from engine.reasons.motifs.intermezzo import intermezzos
from engine.reasons.tactics import find_tactic
from engine.reasons.terms import (
    YOUR,
)
from engine.wording import notation
from translations import gettext_noop

KEY = "allowed_tactic"
SHORT = 6
"""Plies."""

ALLOWED = template("allowed_tactic.allowed", gettext_noop("{played} allowed {name}: {description}."))
IN_BETWEEN = template(
    "allowed_tactic.in_between",
    gettext_noop("{played} overlooked an in-between move: {move} comes before the recapture on {square}."),
)
COSTS = template("allowed_tactic.costs", gettext_noop("{played} does not work: {cost}."))


def find(evidence: Evidence) -> Tag | None:
    if evidence.mate:
        return None
    if tag := _named(evidence, evidence.loss):
        return tag
    natural, aside = evidence.against_a_person or (None, None)
    return (
        _named(natural, natural.loss, aside)
        if natural and aside and natural.loses_a_piece and not natural.mate
        else None
    )


def find_lesser(evidence: Evidence) -> Tag | None:
    """A pattern that wins only a pawn, an in-between move, or checks and captures that win."""
    if evidence.mate or (loss := evidence.any_loss) is None:
        return None
    if tag := _named(evidence, loss):
        return tag
    line = Combination.of(evidence.result, evidence.refutation.moves[: loss.plies - 1])
    if not line.moves or loss.promotes or evidence.pawn_promotes:
        return None
    first, square = notation(evidence.result, line.moves[0]), line.moves[0].to_square
    forcing = [
        line.boards[step].is_capture(line.moves[step]) or line.boards[step + 1].is_check()
        for step in line.steps
    ]
    if forcing[0] and any(motif.step == 0 for motif in intermezzos(evidence.board, evidence.move, line)):
        taken_on = chess.square_name(evidence.move.to_square)
        sentence = IN_BETWEEN(played=evidence.played, move=first, square=taken_on)
        return evidence.tag(KEY, (sentence, *evidence.bill), square, pattern="intermezzo")
    soon = evidence.loses_a_piece and evidence.shortest(loss).plies <= SHORT
    if not evidence.loss or not (all(forcing) or soon):
        return None
    if square == evidence.move.to_square and is_sacrifice(evidence.board, evidence.move):
        return None
    return evidence.tag(
        KEY, COSTS(played=evidence.played, cost=evidence.cost), square, pattern="forcing_line"
    )


def _named(evidence: Evidence, loss: MaterialGain | None, *aside: Phrase) -> Tag | None:
    tactic = loss and find_tactic(evidence.result, evidence.refutation.moves[: loss.plies - 1], YOUR)
    if not loss or not tactic or _was_lost_before(evidence, tactic.step):
        return None
    if loss.plies == 2 and evidence.taken_piece and evidence.taken_piece.to_square == evidence.move.to_square:
        return None  # The piece that moved is simply taken, whatever else the capture does.
    if tactic.step and loss.plies > SHORT and evidence.fall < BLUNDER:
        return None  # A long line that the scores hardly bear out is seldom forced.
    sentence = ALLOWED(played=evidence.played, name=tactic.name, description=tactic.description)
    return evidence.tag(KEY, (sentence, *evidence.bill, *aside), *tactic.squares, pattern=tactic.pattern)


def _was_lost_before(evidence: Evidence, step: int) -> bool:
    """Whether a piece was gone before the pattern came, other than in a trade."""
    line = Combination.of(evidence.board, (evidence.move, *evidence.refutation.moves[: step + 1]))
    values = [value_at(board, move.to_square) for board, move in zip(line.boards, line.moves, strict=False)]
    return step > 0 and sum(values[1:-1:2]) - sum(values[::2]) >= SERIOUS


HABIT = Habit(
    key=KEY,
    title=gettext_noop("Seeing tactics coming"),
    summary=gettext_noop("Your move lets in a fork, a pin, a skewer, a discovered attack or a trap."),
    advice=gettext_noop(
        "Picture the board after your move, and go through every check and capture your opponent "
        "would have before you play it."
    ),
    gist=gettext_noop("allowed a tactic"),
    last_resort=find_lesser,
    owns_idea=lambda _scene, reason: reason.idea == "pin",
    role=Role.CAUSE,
    rank=3,
    in_move=find,
)
