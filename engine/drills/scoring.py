"""Scoring every legal move, and saying which are good enough."""

from collections.abc import Iterable
from dataclasses import dataclass

import chess

from engine.drills.problem import Grade, Option
from engine.habits import tag_mistake
from engine.habits.evidence import Evidence, GameContext
from engine.material import after
from engine.phases import Phase, phase_after
from engine.phrases import Phrase, template
from engine.reasons.purpose import aims_of, main_aims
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
GIVES_AWAY = template(
    "drill.gives_away", gettext_noop("{written} gives away {points:.0f} points of your winning chances.")
)
WORKS = template("drill.works", gettext_noop("{written} {aims}."))
FAILS = template("drill.fails", gettext_noop("{written} fails: {consequence}."))
FALLS = template(
    "drill.falls",
    gettext_noop("With {move} your winning chances fall from {before:.0%} to {after:.0%}: {aftermath}."),
)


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
        why = _why_it_fails(board, line, best, phase) if mark == Grade.WRONG else _what_it_does(board, line)
        options[moves[0]] = Option(mark, round(line.chance, 1), moves, phrases=why)
    return options


def _what_it_does(board: chess.Board, line: EngineLine) -> tuple[Phrase, ...]:
    aims = aims_of(board, line)
    return (WORKS(written=notation(board, line.moves[0]), aims=main_aims(aims)),) if aims else ()


def _why_it_fails(board: chess.Board, line: EngineLine, best: EngineLine, phase: Phase) -> tuple[Phrase, ...]:
    """The reason why a move fails. It leaves out the better move, which the player may still want to find."""
    move, *replies = line.moves
    written = notation(board, move)
    if after(board, move).is_game_over():
        return (DRAWS(written=written),)
    if not replies:
        return (GIVES_AWAY(written=written, points=best.chance - line.chance),)
    refutation = EngineLine(-line.score, tuple(replies))
    evidence = Evidence(board, move, best, refutation, None, best.chance, line.chance, GameContext(phase))
    cause, _circumstance = tag_mistake(evidence)
    if cause and cause.habit != "missed_tactic":
        return cause.phrases
    if evidence.mate or evidence.loss:
        return (FAILS(written=written, consequence=evidence.cost),)
    return (
        FALLS(move=written, before=best.chance / 100, after=line.chance / 100, aftermath=evidence.sequel),
    )
