"""Scoring every legal move, and saying which are good enough."""

from collections.abc import Iterable
from dataclasses import dataclass

import chess

from engine.drills.problem import Grade, Option
from engine.material import SERIOUS, after, material_gain
from engine.phases import Phase, phase_after
from engine.phrases import Phrase, template
from engine.reasons.purpose import aims_of, main_aims
from engine.reasons.terms import losing, outlook
from engine.review.mistake import explain_lines
from engine.uci.protocol import EngineLine
from engine.uci.stockfish import Stockfish
from engine.wording import notation
from translations import gettext_noop

GOOD_ENOUGH = 4
"""Points of win chance that a move may give up. All mates have the same chance, so any counts."""
MARGIN = 3
"""Points beyond that within which a deeper search could change its mind."""
WON_ENDING = 85
DRAWN_ENDING = (44, 60)
CONTENDING = 14
GLANCE_NODES, BEST_NODES, NODES_A_CONTENDER, MOST_NODES = 200_000, 200_000, 120_000, 1_200_000
SHOWN_PLIES = 8

DRAWS = template("drill.draws", gettext_noop("{written} ends the game in a draw."))
WORKS = template("drill.works", gettext_noop("{written} {aims}."))
LOSES = template("drill.loses", gettext_noop("{written} fails to {line}: {loss}."))
ANSWERED = template("drill.answered", gettext_noop("{written} is not enough: after {reply}, {outlook}."))
NOT_ENOUGH = template("drill.not_enough", gettext_noop("{written} is not enough: {outlook}."))
# Only stored problems have these.
template("drill.gives_away", gettext_noop("{written} gives away too much."))
template("drill.fails", gettext_noop("{written} fails: {consequence}."))
template("drill.falls", gettext_noop("{move} is not enough: {aftermath}."))


@dataclass(frozen=True)
class Scores:
    lines: tuple[EngineLine, ...]
    """A line for each legal move, the best first."""
    obvious: frozenset[chess.Move]
    """The moves that a shallow search already takes to be good."""


def glance(engine: Stockfish, board: chess.Board) -> tuple[EngineLine, ...]:
    return engine.search(board, GLANCE_NODES, multipv=board.legal_moves.count())


def score_moves(engine: Stockfish, board: chess.Board, also: Iterable[chess.Move] = ()) -> Scores:
    """A glance at every move, then a deep look at those that could be good and at `also`."""
    best = engine.search(board, BEST_NODES)[0]
    shallow = glance(engine, board)
    top = min(best.chance, shallow[0].chance)
    near = [line.moves[0] for line in shallow if line.chance >= top - CONTENDING]
    contenders = list(dict.fromkeys([best.moves[0], *also, *near]))
    nodes = min(MOST_NODES, NODES_A_CONTENDER * len(contenders))
    deep = engine.search(board, nodes, multipv=len(contenders), searchmoves=contenders)
    lines = {line.moves[0]: line for line in (*shallow, *deep)}
    return Scores(
        tuple(sorted(lines.values(), key=lambda line: -line.score)),
        frozenset(line.moves[0] for line in shallow if line.chance >= shallow[0].chance - GOOD_ENOUGH),
    )


def grade(best: float, chance: float, phase: Phase, allowed: float = GOOD_ENOUGH) -> Grade:
    """A move's grade. `best` and `chance` are win chances after the best move and after this one."""
    low, high = DRAWN_ENDING
    holds_the_result = chance >= WON_ENDING or (low <= chance and best <= high)
    if best - chance <= allowed or (phase == Phase.ENDGAME and holds_the_result):
        return Grade.GOOD
    return Grade.CLOSE if best - chance <= allowed + MARGIN else Grade.WRONG


def options_of(board: chess.Board, scores: Scores, allowed: float = GOOD_ENOUGH) -> dict[str, Option]:
    best, phase = scores.lines[0], phase_after([board])
    options = {}
    for line in scores.lines:
        mark = grade(best.chance, line.chance, phase, allowed)
        moves = tuple(move.uci() for move in line.moves[:SHOWN_PLIES])
        why = _why_it_fails(board, line, best) if mark == Grade.WRONG else _what_it_does(board, line)
        options[moves[0]] = Option(mark, round(line.chance, 1), moves, phrases=why)
    return options


def _what_it_does(board: chess.Board, line: EngineLine) -> tuple[Phrase, ...]:
    aims = aims_of(board, line)
    return (WORKS(written=notation(board, line.moves[0]), aims=main_aims(aims)),) if aims else ()


def _why_it_fails(board: chess.Board, line: EngineLine, best: EngineLine) -> tuple[Phrase, ...]:
    """The reason why a move fails. It leaves out the better move, which the player may still want to find."""
    move, *replies = line.moves
    written, result = notation(board, move), after(board, move)
    if result.is_game_over():
        return (DRAWS(written=written),)
    if not replies:
        return (NOT_ENOUGH(written=written, outlook=outlook(chance=line.chance)),)
    mistake = explain_lines(board, move, best, EngineLine(-line.score, tuple(replies)))
    if mistake.pattern and mistake.reason_line[0] == mistake.played:
        return mistake.why
    if loss := material_gain(board, line.moves, result.turn, SERIOUS):
        return (LOSES(written=written, line=notation(result, *replies[: loss.plies - 1]), loss=losing(loss)),)
    return (
        ANSWERED(written=written, reply=notation(result, replies[0]), outlook=outlook(chance=line.chance)),
    )
