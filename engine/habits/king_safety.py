"""The move allowed mate, or an attack on the king that wins."""

import chess

from engine.habits.evidence import Evidence
from engine.habits.habit import Habit, Role
from engine.habits.opening_prep import in_the_opening
from engine.habits.tag import Tag
from engine.material import after, value_at
from engine.phrases import Phrase, template
from engine.reasons.attacks import king_of, mate_threat
from engine.reasons.ideas.continuation import Reason
from engine.reasons.motifs.combination import Combination
from engine.reasons.motifs.mate import is_back_rank_mate
from engine.wording import notation, outline
from translations import gettext_noop

KEY = "king_safety"
IDEAS = ("king_attack", "king_shelter")
WINNING_ATTACK = 1.1
"""The weight below which an unsafe king in the first moves is a fault of the opening."""

BACK_RANK = template("king_safety.back_rank", gettext_noop("a back-rank mate"))
MATE = template("king_safety.mate", gettext_noop("mate"))
MATE_IN = template("king_safety.mate_in", gettext_noop("{kind} in {length}"))
ALLOWED_MATE = template("king_safety.allowed_mate", gettext_noop("{played} allowed {kind}: {line}."))
LONG_MATE = template(
    "king_safety.long_mate", gettext_noop("{played} allowed a forced mate, beginning {start}.")
)
MATE_THREAT = template("king_safety.mate_threat", gettext_noop("{move} threatens mate with {mate}"))
LET_IN = template(
    "king_safety.let_in",
    gettext_noop("{played} let your opponent at your king: {threat}."),
)
CHECKS = template(
    "king_safety.run_of_checks", gettext_noop("{played} opened your king to a run of checks after {line}.")
)
MATING_ATTACK = template(
    "king_safety.mating_attack", gettext_noop("{played} allowed a mating attack: {line}.")
)


def find(evidence: Evidence) -> Tag | None:
    king = king_of(evidence.result, evidence.board.turn)
    if sentence := _mate(evidence):
        return evidence.tag(KEY, sentence, king, pattern=evidence.mate_pattern if evidence.mate else "mate")
    if sentence := _attack(evidence):
        return evidence.tag(KEY, (sentence, *evidence.bill), king, pattern="king_attack")
    return _natural_defence_is_mated(evidence, king)


def _natural_defence_is_mated(evidence: Evidence, king: chess.Square) -> Tag | None:
    if evidence.against_a_person is None or any(one.idea == "open_line" for one in evidence.reasons[:1]):
        return None
    natural, aside = evidence.against_a_person
    if evidence.loses_a_piece:
        return None
    if not (natural.mate or (natural.refutation.mates_in and _opponent_has_queen(evidence))):
        return None
    sentence = MATING_ATTACK(
        played=evidence.played, line=outline(evidence.result, *natural.refutation.moves[:9])
    )
    return natural.tag(KEY, (sentence, aside), king, pattern="king_attack")


def _mate(evidence: Evidence) -> Phrase | None:
    if evidence.mate:
        kind = BACK_RANK() if is_back_rank_mate(after(evidence.result, *evidence.mate)) else MATE()
        if (length := (len(evidence.mate) + 1) // 2) > 1:
            kind = MATE_IN(kind=kind, length=length)
        return ALLOWED_MATE(played=evidence.played, kind=kind, line=outline(evidence.result, *evidence.mate))
    # In an ending, a long mate is a pawn that queens rather than an unsafe king.
    if evidence.refutation.mates_in and _opponent_has_queen(evidence):
        start = notation(evidence.result, *evidence.refutation.moves[:1])
        return LONG_MATE(played=evidence.played, start=start)
    return None


def _attack(evidence: Evidence) -> Phrase | None:
    """Material that is lost to a mate threat or to a run of checks."""
    if evidence.loss is None or evidence.pawn_promotes or not _opponent_has_queen(evidence):
        return None
    line = Combination.of(evidence.result, evidence.punishment)
    for step in line.steps[:-1][:2]:
        if mate := mate_threat(line.boards[step + 1]):
            move = notation(evidence.result, *line.moves[: step + 1])
            threat = MATE_THREAT(move=move, mate=mate)
            return LET_IN(played=evidence.played, threat=threat)
    if sum(_drives_the_king(line, step) for step in line.steps[:3]) >= 2:
        return CHECKS(played=evidence.played, line=notation(evidence.result, line.moves[0]))
    return None


def _drives_the_king(line: Combination, step: int) -> bool:
    """Whether a step is a check, other than one that comes with a plain trade."""
    square = line.moves[step].to_square
    retaken = any(reply.to_square == square for reply in line.moves[step + 1 : step + 2])
    traded = retaken and value_at(line.boards[step], square) == value_at(line.boards[step + 1], square)
    return line.boards[step + 1].is_check() and not traded


def _opponent_has_queen(evidence: Evidence) -> bool:
    return bool(evidence.result.pieces_mask(chess.QUEEN, evidence.result.turn))


def is_about_the_king(reason: Reason) -> bool:
    # An open line is about the king where it names the king's square beside the piece's.
    return reason.idea in IDEAS or (reason.idea == "open_line" and len(reason.squares) > 1)


HABIT = Habit(
    key=KEY,
    title=gettext_noop("King safety"),
    summary=gettext_noop("Your move allows mate, or an attack on your king that wins."),
    advice=gettext_noop(
        "Before you move a pawn or a defender away from your king, find every check your "
        "opponent would then have, and where your king would go."
    ),
    gist=gettext_noop("exposed your king"),
    owns_idea=lambda evidence, reason: (
        is_about_the_king(reason) and (reason.weight >= WINNING_ATTACK or not in_the_opening(evidence))
    ),
    role=Role.CAUSE,
    rank=5,
    in_move=find,
)
