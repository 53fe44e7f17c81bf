"""A focus's tests: the positions in which its habit could have cost the game, and whether each was met."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.habits import HABITS
from engine.habits.routines import CHECKING
from engine.moves.bitboards import Flags, Floats
from engine.moves.difficulty import SLIP
from engine.phrases import translated
from engine.skills.expectations import TIME_TROUBLE, could_be_rushed
from engine.skills.measure import Family, Measure
from engine.skills.peers import Peers
from engine.skills.sample import AHEAD, BEHIND, Sample
from engine.skills.totals import Count, Counts, Totals
from translations import gettext_noop

RISKY = 0.25
"""A position is a test if this part of peers slip in it. Easier ones often hold nothing to find."""
CLEAR_GIFT = 25
"""The points that an opponent must give away for a win to be there. A scan often imagines smaller gifts."""
NO_FORMALITY = 0.08
"""The lower bar that replaces RISKY where a threat stands or a win is there."""
UNCLEAR = 3
"""A move that loses from this many points up to a slip is neither met nor missed: a scan cannot tell."""
CLEARLY_MET = 0.7
"""Of club players' moves in tests that are no slip, the part that lose less than UNCLEAR."""


@translated("met", "missed")
@dataclass(frozen=True)
class TestKind:
    met: str
    """What its tests are called, as in "You met 14 of 16 threats"."""
    missed: str
    """A label for the number that were missed."""
    asks: Callable[[Sample, Floats], Flags]
    """The positions that are tests, given how often peers slip in each."""
    way: Callable[[Sample], Flags] | None = None
    """The moves whose slip is this habit's. Any other slip says nothing about it, and is no test."""
    part: float = 1.0
    """The part of club players' slips in these positions that are made in that way."""
    by_clock: bool = False
    """A test is missed by being short of time in it, whatever the move."""


def _risky(among: Callable[[Sample], Flags]) -> Callable[[Sample, Floats], Flags]:
    return lambda moves, risk: among(moves) & (risk >= RISKY)


def _no_win_was_there(moves: Sample) -> Flags:
    return moves.gift < SLIP


def _threats(moves: Sample, risk: Floats) -> Flags:
    return moves.threatened & _no_win_was_there(moves) & (risk >= NO_FORMALITY)


def _dangers(moves: Sample, risk: Floats) -> Flags:
    return _threats(moves, risk) | _risky(_no_win_was_there)(moves, risk)


def _last_open_move(moves: Sample, _risk: Floats) -> Flags:
    """Each game's last timed move while its result was in doubt."""
    open_moves, last = np.flatnonzero(moves.timed & moves.in_doubt), np.zeros(len(moves.game), bool)
    last[open_moves[np.diff(moves.game[open_moves], append=-1) != 0]] = True
    return last


_DANGERS = gettext_noop("dangers"), gettext_noop("Dangers missed")
_ENDINGS = TestKind(
    gettext_noop("endgame tests"),
    gettext_noop("Endgame tests missed"),
    _risky(lambda moves: moves.phase == 2),
)
_QUIET = TestKind(
    gettext_noop("hard quiet moves"),
    gettext_noop("Hard quiet moves missed"),
    _risky(lambda moves: _no_win_was_there(moves) & ~moves.threatened),
)
KINDS = {
    CHECKING.key: TestKind(*_DANGERS, _dangers),
    "untagged": TestKind(*_DANGERS, _dangers),
    "threat_response": TestKind(gettext_noop("threats"), gettext_noop("Threats missed"), _threats),
    "hanging_piece": TestKind(
        gettext_noop("tests of your pieces"),
        gettext_noop("Pieces left loose in tests"),
        _dangers,
        lambda moves: moves.leaves_piece,
        0.35,
    ),
    "allowed_tactic": TestKind(
        gettext_noop("tactical tests"),
        gettext_noop("Tactics allowed in tests"),
        _dangers,
        lambda moves: ~moves.leaves_piece,
        0.65,
    ),
    "king_safety": TestKind(
        gettext_noop("tests of your king"),
        gettext_noop("Checks allowed in tests"),
        _dangers,
        lambda moves: moves.allows_check,
        0.25,
    ),
    "missed_tactic": TestKind(
        gettext_noop("chances to strike"),
        gettext_noop("Chances to strike missed"),
        lambda moves, risk: (moves.gift >= CLEAR_GIFT) & (risk >= NO_FORMALITY),
    ),
    "bad_trade": TestKind(
        gettext_noop("risky captures"),
        gettext_noop("Captures misjudged"),
        _risky(lambda moves: moves.captures),
    ),
    "conversion": TestKind(
        gettext_noop("tests while ahead"),
        gettext_noop("Tests missed while ahead"),
        _risky(lambda moves: moves.chance > AHEAD),
    ),
    "early_resignation": TestKind(
        gettext_noop("tests while behind"),
        gettext_noop("Tests missed while behind"),
        _risky(lambda moves: moves.chance < BEHIND),
    ),
    "endgame_technique": _ENDINGS,
    "passed_pawns": _ENDINGS,
    "opening_prep": TestKind(
        gettext_noop("opening tests"),
        gettext_noop("Opening tests missed"),
        _risky(lambda moves: moves.phase == 0),
    ),
    "pawn_structure": _QUIET,
    "piece_activity": _QUIET,
    "time_trouble": TestKind(
        gettext_noop("tests of your clock"),
        gettext_noop("Games short of time"),
        _last_open_move,
        by_clock=True,
    ),
    "rushing": TestKind(
        gettext_noop("moves that needed thought"),
        gettext_noop("Tests missed by moving at once"),
        _risky(could_be_rushed),
        lambda moves: moves.at_once,
        0.25,
    ),
}


class Tests:
    """One focus's tests in a sample. Each array has an entry for each move."""

    def __init__(self, focus: str, peers: Peers) -> None:
        self.kind, self.sample, risk = KINDS[focus], peers.sample, peers.slip
        moves = self.sample
        asked = moves.in_doubt & self.kind.asks(moves, risk)
        if self.kind.by_clock:
            missed, met, peers_miss = moves.short_of_time, ~moves.short_of_time, peers.expect(TIME_TROUBLE)
        else:
            missed, met = moves.slip & (self.kind.way(moves) if self.kind.way else True), moves.lost < UNCLEAR
            own_way = risk * self.kind.part
            peers_miss = own_way / (own_way + (1 - risk) * CLEARLY_MET)
        self.missed: Flags = asked & missed
        self.met: Flags = asked & met
        self.peers_miss: Floats = peers_miss * (self.met | self.missed)

    @cached_property
    def totals(self) -> Totals:
        """For each game: its tests, those missed, and those that a peer would have missed."""
        each_game = self.sample.each_game
        return Totals(each_game(self.met | self.missed), each_game(self.missed), each_game(self.peers_miss))


def _measure(focus: str, advice: str, needs_clock: bool) -> Measure:
    def count(peers: Peers) -> Count:
        tests = Tests(focus, peers)
        return Count(Counts(tests.totals), tests.missed)

    label = vars(KINDS[focus])["missed"]
    return Measure(
        f"missed_{focus}",
        Family.POSITION,
        label,
        label,
        "",
        "",
        advice,
        count,
        habit=focus,
        needs_clock=needs_clock,
    )


_HABITS = {habit.key: habit for habit in (*HABITS, CHECKING)}
MEASURE_OF = {
    focus: _measure(focus, vars(habit := _HABITS.get(focus, CHECKING))["advice"], habit.needs_clock)
    for focus in KINDS
}
"""Each focus's missed tests, as a goal counts them."""
