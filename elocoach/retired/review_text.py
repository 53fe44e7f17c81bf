"""The first release's functions that gave a review's words, where today's give phrases."""

from collections.abc import Sequence
from dataclasses import dataclass

import chess

from engine.game import PlayedGame
from engine.habits.tag import Tag
from engine.phrases import say
from engine.reasons.tactics import find_tactic
from engine.reasons.terms import THE, YOUR
from engine.review import outcome
from engine.review.timeline import Timeline


@dataclass(frozen=True)
class Tactic:
    name: str
    description: str
    squares: tuple[chess.Square, ...]
    threat: str
    step: int


def winning_tactic(board: chess.Board, moves: Sequence[chess.Move], whose: str) -> Tactic | None:
    found = find_tactic(board, moves, YOUR if whose == str(YOUR) else THE)
    if found is None:
        return None
    return Tactic(str(found.name), say([found.description]), found.squares, str(found.threat), found.step)


def lost_by_the_ending(timeline: Timeline, game: PlayedGame, chance: float) -> tuple[str, tuple[Tag, ...]]:
    phrases, tags = outcome.playable_finish(timeline, game, chance)
    return say(phrases), tags


def outplayed(timeline: Timeline, chances: list[float]) -> str:
    return str(outcome.gradual_loss(timeline, chances))


def not_lost(game: PlayedGame, slips: int) -> str:
    return say(outcome.win_or_draw(game, slips))
