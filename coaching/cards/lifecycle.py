"""How a habit's status follows from the games played after the first cards.

Nothing is stored: the status is replayed from the games, so a corrected tag or a deleted import moves it too.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from coaching.cards.slip_history import SlipHistory, deviance
from coaching.cards.status import Rate, SlipRate, Status

CHECK_EVERY = 25
FEWEST_GAMES = 50
"""The fewest games on each side of a comparison."""
RECENT_GAMES = 150
EARLIER_GAMES = 500
FEWEST_SIGHTINGS = 8
"""A habit that showed less often than this has no rate to improve on."""
REVIEWED_PART = 0.98
"""Losses are reviewed before wins, so a stretch with more gaps than this overstates every habit."""

COSTLIEST_Z, OTHER_Z = 2.25, 3.3
"""The habits are looked at again and again, so false alarms add up. Most of the 10% allowed goes to
the habit that the player was told to start on. benchmarks/lifecycle.py measures both kinds of error."""
SLIPS_Z = {True: 2.2, False: 3.3}
TAGS_BESIDE_SLIPS_Z = {True: 2.9, False: 3.9}
"""The z that a fall in tags needs, by whether the habit is the costliest.

Slips, being denser, get most of the allowance.
"""
RELAPSED_RATIO = 0.85
RESOLVED_RATIO = 0.25
RESOLVED_GAMES = 100
SETTLED_GAMES = 300
"""The games at a lower rate after which that rate is the player's own, and the habit gets a number again."""
RECURRENCE_EVIDENCE = math.log(300)
STRENGTH_Z = 3.1
STRENGTH_RATIO, LOST_STRENGTH_RATIO = 0.5, 0.75


class Sightings:
    """For each game, oldest first: whether the habit showed in it, or None if it is not reviewed yet."""

    def __init__(self, shown: Sequence[bool | None], slips: SlipHistory | None = None) -> None:
        self.shown, self.slips = shown, slips
        self._seen = [0, *accumulate(map(bool, shown))]
        self._reviewed = [0, *accumulate(one is not None for one in shown)]

    def rate(self, start: int, end: int) -> Rate | None:
        """The habit's rate in a run of games, or None while too many of those games wait for review."""
        start = max(start, 0)
        reviewed = self._reviewed[end] - self._reviewed[start]
        if reviewed < REVIEWED_PART * (end - start):
            return None
        return Rate(self._seen[end] - self._seen[start], reviewed)


@dataclass(frozen=True)
class Stage:
    """Where a habit stands. Games are counted from the oldest, which is 0."""

    status: Status
    entered: int
    """The first game that can move it on from here."""
    floor: int = 0
    """Games before this one show a rate that the player no longer has."""
    came_back: int | None = None
    """The game at which a resolved habit returned."""
    before: Rate | None = None
    """The rate that it improved on."""
    now: Rate | None = None
    slips: tuple[SlipRate, SlipRate] | None = None
    """The slip rates before and now, where it is the slips that fell."""


def stages(
    sightings: Sightings, first_later: int, *, costliest: bool, peer_rate: float | None = None
) -> list[Stage]:
    """The stage at each check, the current one last. `first_later` is the first of the later games."""
    history = [Stage(Status.ACTIVE, max(first_later, FEWEST_GAMES))]
    for end in range(history[0].entered + FEWEST_GAMES, len(sightings.shown) + 1, CHECK_EVERY):
        stage = history[-1]
        if stage.status == Status.ACTIVE:
            stage = (
                _improvement(sightings, stage, end, costliest)
                or _strength(sightings, stage, end, peer_rate)
                or stage
            )
        elif stage.status == Status.IMPROVING:
            stage = _after_improving(sightings, stage, end)
        elif stage.status == Status.RESOLVED:
            stage = _after_resolving(sightings, stage, end)
        else:
            stage = _after_strength(sightings, stage, end, peer_rate or 0)
        history.append(stage)
    return history


def games_to_next_check(first_later: int, games: int) -> int:
    """How many more games must be played before `stages` looks again."""
    first_check = max(first_later, FEWEST_GAMES) + FEWEST_GAMES
    return first_check - games if games < first_check else CHECK_EVERY - (games - first_check) % CHECK_EVERY


def _improvement(sightings: Sightings, stage: Stage, end: int, costliest: bool) -> Stage | None:
    # All later games count at first. In the long run only recent ones do, or they would drown a change.
    split = stage.entered if end - stage.entered <= SETTLED_GAMES else end - RECENT_GAMES
    if end - split < FEWEST_GAMES:
        return None
    start = max(stage.floor, split - EARLIER_GAMES)
    before, now = sightings.rate(start, split), sightings.rate(split, end)
    if not before or not now:
        return None
    improving = replace(stage, status=Status.IMPROVING, entered=end, floor=split, before=before, now=now)
    # An early look has little power, so it is given little of the chance to err.
    early = math.sqrt(max(1, RECENT_GAMES / (end - split)))
    z, slips = COSTLIEST_Z if costliest else OTHER_Z, sightings.slips
    if slips and (were := slips.rate(start, split)) and (are := slips.rate(split, end)):
        z = TAGS_BESIDE_SLIPS_Z[costliest]
        if before.seen and slips.evidence_of_a_fall(start, split, end) >= SLIPS_Z[costliest] ** 2:
            return replace(improving, slips=(were, are))
    if before.seen < FEWEST_SIGHTINGS or now.value >= before.value:
        return None
    pooled = (before.seen + now.seen) / (before.games + now.games)
    return improving if _deviance(before, pooled) + _deviance(now, pooled) >= z**2 * early else None


def _after_improving(sightings: Sightings, stage: Stage, end: int) -> Stage:
    assert stage.before
    now = sightings.rate(max(stage.floor, end - RECENT_GAMES), end)
    if now is None:
        return stage
    was, is_now = stage.before.value, now.value
    if stage.slips and sightings.slips:
        slips = sightings.slips.rate(max(stage.floor, end - RECENT_GAMES), end) or stage.slips[1]
        was, is_now = stage.slips[0].value, slips.value
        stage = replace(stage, slips=(stage.slips[0], slips))
    if is_now >= RELAPSED_RATIO * was:
        return Stage(Status.ACTIVE, end, came_back=stage.came_back)
    # The games that made it "improving" were picked for being good, so they do not count twice.
    since = sightings.rate(stage.entered, end)
    if since and since.games >= RESOLVED_GAMES and _has_all_but_gone(stage.before, since):
        return replace(stage, status=Status.RESOLVED, entered=end, now=since, slips=None)
    if end - stage.entered >= SETTLED_GAMES:
        return Stage(Status.ACTIVE, end, floor=stage.floor, came_back=stage.came_back)
    return replace(stage, now=now)


def _has_all_but_gone(before: Rate | None, since: Rate) -> bool:
    """Whether the habit's tags have all but stopped.

    Slips of its kind have other causes too, and never near zero.
    """
    return bool(before and before.seen >= FEWEST_SIGHTINGS and since.value <= RESOLVED_RATIO * before.value)


def _after_resolving(sightings: Sightings, stage: Stage, end: int) -> Stage:
    """A cumulative sum: the run of latest games that best fits the old rate is where the habit came back."""
    assert stage.before
    old = min(stage.before.value, 0.9)
    weights = {True: -math.log(RESOLVED_RATIO), False: math.log((1 - old) / (1 - RESOLVED_RATIO * old))}
    evidence, start, total = 0.0, end, 0.0
    for game in reversed(range(max(stage.entered, end - EARLIER_GAMES), end)):
        shown = sightings.shown[game]
        total += 0 if shown is None else weights[shown]
        if total > evidence:
            evidence, start = total, game
    if evidence >= RECURRENCE_EVIDENCE and sightings.rate(start, end):
        return Stage(Status.ACTIVE, max(end, start + FEWEST_GAMES), floor=start, came_back=start)
    return replace(stage, now=sightings.rate(max(stage.floor, end - RECENT_GAMES), end) or stage.now)


def _strength(sightings: Sightings, stage: Stage, end: int, peer_rate: float | None) -> Stage | None:
    if not peer_rate or end - stage.entered < FEWEST_GAMES:
        return None
    now = sightings.rate(max(stage.entered, end - SETTLED_GAMES), end)
    if now and now.value <= STRENGTH_RATIO * peer_rate and _deviance(now, peer_rate) >= STRENGTH_Z**2:
        return Stage(Status.STRENGTH, stage.entered, now=now)
    return None


def _after_strength(sightings: Sightings, stage: Stage, end: int, peer_rate: float) -> Stage:
    now = sightings.rate(max(stage.entered, end - SETTLED_GAMES), end) or stage.now
    if now and now.value > LOST_STRENGTH_RATIO * peer_rate:
        return Stage(Status.ACTIVE, end)
    return replace(stage, now=now)


def _deviance(rate: Rate, expected: float) -> float:
    return deviance(rate.seen, rate.games, expected)
