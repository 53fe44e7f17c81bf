"""Many games' moves side by side in arrays, and the situations that several measures ask about."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from engine.moves.bitboards import Flags, Floats, Ints
from engine.moves.difficulty import SLIP, has_time_in_hand, is_rushed
from engine.skills.games import JudgedMove, SkillGame

IN_DOUBT = (12, 94)
"""Win chances outside these say that the game was already decided."""
AHEAD, BEHIND = 65, 35
SHORT_OF_TIME = 0.1
"""The part of the starting time under which a player is short of time."""
_COLUMNS = JudgedMove._fields


class Sample:
    """Each array has one entry for each move, as `JudgedMove` describes it."""

    def __init__(self, games: Sequence[SkillGame]) -> None:
        self.games = games
        self.game: Ints = np.repeat(np.arange(len(games)), [len(game.judged.moves) for game in games])
        table = np.array([move for game in games for move in game.judged.moves], float)
        column: dict[str, Floats] = dict(zip(_COLUMNS, table.reshape(-1, len(_COLUMNS)).T, strict=True))
        self.ply, self.phase, self.risk = column["ply"], column["phase"], column["risk"]
        self.chance, self.lost = column["chance"], column["lost"]
        self.gift, self.lost_before = column["gift"], column["lost_before"]
        self.threatened, self.captures = column["threatened"] > 0, column["captures"] > 0
        self.leaves_piece, self.allows_check = column["leaves_piece"] > 0, column["allows_check"] > 0
        self.left, self.their_left, self.spent = column["left"], column["their_left"], column["spent"]
        self.usual, self.spread = column["usual"], column["spread"]
        self.base = self.each_move([game.judged.base for game in games])

    def each_move(self, by_game: Sequence[float] | Floats | Ints) -> Floats:
        """One value for each game, repeated for its moves."""
        return np.asarray(by_game, float)[self.game]

    def each_game(self, by_move: Floats | Flags) -> Floats:
        """The sum over each game's moves."""
        return np.bincount(self.game, by_move, len(self.games)).astype(float)

    @cached_property
    def in_doubt(self) -> Flags:
        """The chances to slip."""
        return (self.chance >= IN_DOUBT[0]) & (self.chance <= IN_DOUBT[1])

    @cached_property
    def slip(self) -> Flags:
        return self.in_doubt & (self.lost >= SLIP)

    @cached_property
    def timed(self) -> Flags:
        return (self.spent >= 0) & (self.usual >= 0)

    @cached_property
    def timed_games(self) -> int:
        return sum(game.is_timed for game in self.games)

    @cached_property
    def time_in_hand(self) -> Flags:
        return self.timed & has_time_in_hand(self.left, self.base)

    @cached_property
    def at_once(self) -> Flags:
        return self.time_in_hand & is_rushed(self.spent, self.usual)

    @cached_property
    def short_of_time(self) -> Flags:
        return self.timed & (self.left < SHORT_OF_TIME * self.base)
