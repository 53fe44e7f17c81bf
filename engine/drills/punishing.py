"""A mistake from the opponent's side: the move has been made, and is to be punished."""

from dataclasses import replace

import chess

from engine.chances import BLUNDER
from engine.drills.composing import rated, reason_of
from engine.drills.fairness import as_a_test
from engine.drills.point import LONGEST, WINNING_SOMETHING, is_mate
from engine.drills.problem import Grade, Kind, Option, Problem, Reason
from engine.drills.scoring import GOOD_ENOUGH, options_of, score_moves
from engine.material import after, material_gain
from engine.phrases import template
from engine.reasons.patterns import TACTICS
from engine.reasons.tactics import find_tactic
from engine.reasons.terms import THE, winning
from engine.review.explain import explain_move
from engine.review.findings import Mistake
from engine.uci.stockfish import Stockfish
from engine.wording import notation
from translations import gettext_noop

MAY_GIVE_BACK = 0.25
"""The part of the gift that a punishment may return, so that a plain win counts beside a brilliant one."""

ALLOWED_MATE = template("punish.mate", gettext_noop("{mistake} allowed mate: {line}."))
ALLOWED_TACTIC = template(
    "punish.tactic", gettext_noop("{mistake} allowed {name}: {description}, and {gain}.")
)
ALLOWED = template("punish.line", gettext_noop("{mistake} allowed {line}, which {gain}."))


def set_punishment(engine: Stockfish, fen: str, played: str) -> Problem | None:
    """None unless the mistake loses material or allows mate, and the reply that its reason names is good."""
    mistake = explain_move(engine, fen, played)
    if (reason := punishable(mistake)) is None:
        return None
    board = after(chess.Board(fen), chess.Move.from_uci(played))
    scores = score_moves(engine, board, [chess.Move.from_uci(reason.line[1])])
    gift = scores.lines[0].chance - (100 - mistake.win_before)
    if scores.lines[0].chance < WINNING_SOMETHING or gift < BLUNDER:
        return None
    options = with_named_reply(
        options_of(board, scores, max(GOOD_ENOUGH, MAY_GIVE_BACK * gift)), reason, gift
    )
    problem = options and as_a_test(Problem(Kind.PUNISH, board.fen(), options, reason=reason))
    return rated(problem) if problem else None


def punishable(mistake: Mistake) -> Reason | None:
    """The mistake's reason, if that is a tactic which mates or wins material."""
    reason = reason_of(mistake)
    if (
        reason is None
        or reason.pattern not in TACTICS
        or reason.line[0] != mistake.played
        or not reason.line[1:]
    ):
        return None
    board, moves = (
        chess.Board(mistake.fen),
        list(map(chess.Move.from_uci, (mistake.played, *mistake.refutation))),
    )
    shown = after(board, *moves[: LONGEST + 1]).is_checkmate() or material_gain(
        board, moves, not board.turn, 1
    )
    return reason if shown and mistake.win_before - mistake.win_after >= BLUNDER else None


def with_named_reply(options: dict[str, Option], reason: Reason, gift: float) -> dict[str, Option] | None:
    """The replies, led by the one that the reason names. None if that keeps under half of the gift."""
    move, best = reason.line[1], next(iter(options.values()))
    if options[move].chance < best.chance - gift / 2:
        return None
    named = options[move]
    if named.grade == Grade.WRONG:
        named = replace(named, why="", phrases=())
    others = {other: option for other, option in options.items() if other != move}
    return {move: replace(named, grade=Grade.GOOD), **others}


def as_anothers_mistake(problem: Problem) -> Problem | None:
    """A reason speaks to the player who went wrong. This one speaks to the player who is to punish it.

    None if the line to be played neither mates nor wins anything.
    """
    assert problem.reason
    reason, board = problem.reason, chess.Board(problem.fen)
    before, first = chess.Board(reason.fen), chess.Move.from_uci(reason.mistake)
    best = problem.options[problem.accepted[0]].line
    moves, mistake = [chess.Move.from_uci(move) for move in best], notation(before, first)
    if is_mate(problem.fen, problem.line):
        plies = len(problem.line)
        words = ALLOWED_MATE(mistake=mistake, line=notation(board, *moves[:plies]))
    elif (gain := material_gain(before, [first, *moves], board.turn, 1)) is None or gain.plies < 2:
        return None
    elif (
        tactic := find_tactic(board, moves[: (plies := gain.plies - 1)], THE)
    ) and tactic.pattern == reason.pattern:
        words = ALLOWED_TACTIC(
            mistake=mistake, name=tactic.name, description=tactic.description, gain=winning(gain)
        )
    else:
        words = ALLOWED(mistake=mistake, line=notation(board, *moves[:plies]), gain=winning(gain))
    shown = (reason.mistake, *best[:plies])
    return replace(problem, reason=replace(reason, line=shown, why="", phrases=(words,)))
