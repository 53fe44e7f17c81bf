"""Review one game from one player's side."""

from dataclasses import dataclass

import chess

from engine.chances import INACCURACY, MISTAKE, PLAYABLE
from engine.game import PlayedGame
from engine.habits.evidence import GameContext
from engine.habits.tag import Tag
from engine.moves.decisions import USUAL_RATING
from engine.pace import pace_at
from engine.phases import phase_after
from engine.review import outcome
from engine.review.accuracy import accuracy_by_phase
from engine.review.best_moments import best_moments
from engine.review.decisive import Ruling, decisive_move, suspect_moves, turning_points
from engine.review.deepening import narrow_down
from engine.review.doubt import read, shipped_model
from engine.review.findings import Effort, Mistake, Review, Verdict
from engine.review.mistake import examine
from engine.review.story import costliest_plies, story
from engine.review.summary import summary
from engine.review.timeline import Timeline
from engine.uci.stockfish import Stockfish

REVIEWER_VERSION = 6
"""Raise it when a change should have stored reviews redone."""


@dataclass(frozen=True)
class Budget:
    """Nodes for each kind of search."""

    scan: int
    """The nodes for each position of the game."""
    focus: int
    """The most nodes for all the looks that settle where the game was lost."""
    decisive: int
    """The fewest nodes for each side of the decisive move."""
    turning_point: int
    glance: int = 0
    """The nodes for a position of the scan in which little can happen."""


BUDGETS = {
    Effort.SCAN: Budget(scan=1_500, focus=0, decisive=24_000, turning_point=10_000, glance=400),
    Effort.LOSS: Budget(scan=1_500, focus=1_500_000, decisive=24_000, turning_point=10_000, glance=400),
    Effort.FULL: Budget(scan=100_000, focus=0, decisive=300_000, turning_point=200_000),
}


def review_game(
    engine: Stockfish,
    game: PlayedGame,
    side: chess.Color,
    *,
    effort: Effort = Effort.LOSS,
    use_hints: bool = True,
    brief: bool = False,
) -> Review:
    """Review a game from one side. If the engine fails it raises EngineError, and can be called again.

    A `brief` review has the same win chances, ruling and deciding habits. It has no best moments, and its
    turning points get no searches for a cause.
    """
    engine.new_game()
    nodes_before, budget = engine.nodes, BUDGETS[effort]
    timeline = Timeline(engine, game, side, use_hints=use_hints and effort is not Effort.FULL)
    timeline.scan(budget.scan, budget.glance)
    lost = game.winner is not None and game.winner != side
    if lost:
        narrow_down(timeline, budget.focus)
    ruling, plies = _confirmed(timeline, budget, lost=lost)
    gradual = ruling.verdict is Verdict.GRADUAL
    chances = timeline.chances()
    rating = game.ratings[side == chess.BLACK] or USUAL_RATING
    finest = () if brief else best_moments(timeline, chances, rating)
    decisive = _mistake(timeline, game, chances, ruling.ply) if ruling.ply else None
    story_plies = costliest_plies(timeline, chances) if gradual else []
    told = {ply: _mistake(timeline, game, chances, ply) for ply in story_plies}
    costliest = tuple(told.values())
    slips = tuple(told.get(ply) or _mistake(timeline, game, chances, ply, briefly=brief) for ply in plies)
    tags: tuple[Tag, ...] = ()
    if decisive:
        phrases, tags = decisive.phrases, decisive.tags
    elif ruling.verdict is Verdict.ENDING:
        phrases, tags = outcome.playable_finish(timeline, game, chances[-1])
    elif lost:
        phrases = (outcome.gradual_loss(timeline, chances, with_span=not costliest), *story(costliest))
    else:
        phrases = outcome.win_or_draw(game, len(slips))
    return Review(
        verdict=ruling.verdict,
        effort=effort,
        explanation="",
        phrases=phrases,
        decisive=decisive,
        tags=tags,
        turning_points=slips,
        win_chances=tuple(round(chance, 1) for chance in chances),
        eval_sources=timeline.sources(),
        nodes=engine.nodes - nodes_before,
        engine=engine.name,
        version=REVIEWER_VERSION,
        summary_phrases=summary(timeline, game, chances, ruling.verdict, (decisive,) if decisive else slips),
        accuracy=accuracy_by_phase(timeline.boards, chances, side),
        costliest=costliest,
        best_moments=finest,
        brief=brief,
    )


def _confirmed(timeline: Timeline, budget: Budget, *, lost: bool) -> tuple[Ruling, list[int]]:
    """The ruling and the turning points, once our own engine has looked at all they rest on.

    A look can move them, so go round until they hold. Each round deepens a position, so this ends.
    """
    while True:
        chances, blameless = timeline.chances(), timeline.blameless()
        ruling = _ruling(timeline, chances, blameless) if lost else Ruling(Verdict.NOT_LOST)
        plies = turning_points(chances, timeline.moves_first, blameless | {ruling.ply or 0})
        suspects = suspect_moves(chances, timeline.moves_first, blameless)
        if ruling.verdict is Verdict.GRADUAL:
            suspects += costliest_plies(timeline, chances)
        wanted = {position: budget.turning_point for ply in suspects for position in (ply - 1, ply)}
        if ruling.ply:
            wanted |= {ruling.ply - 1: budget.decisive, ruling.ply: budget.decisive}
        elif ruling.verdict is Verdict.ENDING:
            wanted[timeline.last] = budget.decisive
        pending = [
            p for p, nodes in wanted.items() if p not in timeline.ruled and timeline.searched(p) < nodes
        ]
        for position in sorted(pending, reverse=True):
            timeline.look(position, wanted[position])
        if not pending and not _drop_refuted_hints(timeline, ruling, plies):
            return ruling, plies


def _ruling(timeline: Timeline, chances: list[float], blameless: set[int]) -> Ruling:
    """The rule on what a deep search is expected to give, sparing moves that our own scores hardly fault."""
    slight = {ply for ply in range(1, len(chances)) if chances[ply - 1] - chances[ply] < MISTAKE}
    return decisive_move(
        read(timeline).expected(shipped_model()).tolist(), timeline.moves_first, blameless | slight
    )


def _drop_refuted_hints(timeline: Timeline, ruling: Ruling, slips: list[int]) -> bool:
    """Put our own evals in place of the file's where they do not bear out its ruling or its slips."""
    refuted: set[int] = set()
    for ply in [*slips, ruling.ply] if ruling.ply else slips:
        if timeline.own_chance(ply - 1) - timeline.own_chance(ply) < INACCURACY:
            refuted |= {ply - 1, ply}
    if ruling.verdict is Verdict.ENDING and timeline.own_chance(timeline.last) < PLAYABLE - INACCURACY:
        refuted.add(timeline.last)
    refuted &= timeline.hints.keys()
    for position in refuted:
        del timeline.hints[position]
    return bool(refuted)


def _mistake(
    timeline: Timeline, game: PlayedGame, chances: list[float], ply: int, *, briefly: bool = False
) -> Mistake:
    setting = GameContext(
        phase=phase_after(timeline.boards[:ply]),
        ply=ply,
        previous=timeline.boards[ply - 2] if ply > 1 else None,
        last_move=timeline.moves[ply - 2] if ply > 1 else None,
        earlier_chances=tuple(chances[(ply - 1) % 2 : ply : 2]),
        pace=pace_at(game.clocks, ply),
        rating=game.ratings[timeline.side == chess.BLACK],
        ending=game.ending,
        reply=timeline.moves[ply] if ply < timeline.last else None,
        chance_after_reply=chances[min(ply + 1, timeline.last)],
        set_up=game.start_fen != chess.STARTING_FEN,
    )
    board, move = timeline.boards[ply - 1], timeline.moves[ply - 1]
    lines = timeline.line(ply - 1), timeline.line(ply)
    return examine(
        timeline.engine, board, move, setting, (chances[ply - 1], chances[ply]), lines, briefly=briefly
    )
