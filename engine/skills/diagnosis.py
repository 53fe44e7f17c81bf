"""Each measure for one player: shrunk toward the peers, judged, and put into words."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np

from engine.skills.games import SkillGame
from engine.skills.measure import Family, Measure, Unit
from engine.skills.measures import MEASURES
from engine.skills.peers import Peers, PeerTable, Population, shipped_table
from engine.skills.sample import Sample
from engine.skills.totals import Count, Difference
from engine.wording import duration
from translations import _, ngettext

INTERVAL = 1.645
"""Standard deviations to each end of a 90% interval."""
CLEAR = 1.8
"""Standard deviations by which a shrunk effect must miss zero to be a finding."""
BEYOND_LUCK, BEYOND_LUCK_WITH_NO_CLOCKS = 2.8, 2.4
"""Standard errors of the raw effect. Clocks add measures, and so more ways for luck to give a finding."""
SMALLEST_EFFECT = 0.08
"""However sure, a smaller difference is not worth a player's week."""
FEWEST_GAMES = 15
EXAMPLES = 12


class Verdict(StrEnum):
    WEAKNESS = "weakness"
    STRENGTH = "strength"
    TYPICAL = "typical"


@dataclass(frozen=True)
class Example:
    game: int
    """The game's `SkillGame.id`."""
    ply: int
    chance: float
    lost: float
    spent: float | None
    usual: float | None


@dataclass(frozen=True)
class Skill:
    measure: Measure
    chances: int
    """Moves, or games where points are counted."""
    games: int
    """How many games had at least one chance."""
    raw: Difference
    population: Population
    against_own_play: bool
    """The peers' figure is scaled to how the player does in their other moves."""
    examples: tuple[Example, ...] = ()
    """The moves that show it, the newest first, one to a game."""
    beyond_luck: float = BEYOND_LUCK

    @property
    def trust(self) -> float:
        """The part of the raw effect that is kept: none, in a measure in which players do not differ."""
        return self.population.spread**2 / (self.population.spread**2 + self.raw.variance)

    @property
    def effect(self) -> float:
        return self.trust * self.raw.effect

    @property
    def doubt(self) -> float:
        """The standard deviation of the effect."""
        return math.sqrt(self.trust * self.raw.variance)

    @property
    def interval(self) -> tuple[float, float]:
        return self.effect - INTERVAL * self.doubt, self.effect + INTERVAL * self.doubt

    @property
    def verdict(self) -> Verdict:
        if self.games < FEWEST_GAMES or abs(self.effect) < max(SMALLEST_EFFECT, CLEAR * self.doubt):
            return Verdict.TYPICAL
        if abs(self.raw.effect) < self.beyond_luck * math.sqrt(self.raw.variance):
            return Verdict.TYPICAL
        return Verdict.WEAKNESS if self.effect > 0 else Verdict.STRENGTH

    @property
    def standing_out(self) -> float:
        """How unusual it is, in standard deviations between players."""
        return abs(self.effect) / self.population.spread if self.population.spread else 0.0

    @property
    def title(self) -> str:
        return self.measure.title

    @property
    def headline(self) -> str:
        if self.verdict != Verdict.TYPICAL:
            return self.measure.weakness if self.effect > 0 else self.measure.strength
        if self.games < FEWEST_GAMES:
            return _("Too few games to tell.")
        return _("No clear difference from players like you.")

    @property
    def figures(self) -> str:
        text = {
            Unit.SECONDS: ngettext(
                "{counted}: {observed}, over {chances} move. Players like you take {expected}.",
                "{counted}: {observed}, over {chances} moves. Players like you take {expected}.",
                self.chances,
            ),
            Unit.POINTS: ngettext(
                "{counted}: {observed} in {chances} game. Players like you: {expected}.",
                "{counted}: {observed} in {chances} games. Players like you: {expected}.",
                self.chances,
            ),
            Unit.SLIPS: ngettext(
                "{counted}: {observed} in {chances} move. Players like you make {expected}.",
                "{counted}: {observed} in {chances} moves. Players like you make {expected}.",
                self.chances,
            ),
        }[self.measure.unit]
        observed, expected = (
            amount(value, self.measure.unit) for value in (self.raw.observed, self.raw.expected)
        )
        return text.format(
            counted=self.measure.counted, observed=observed, expected=expected, chances=f"{self.chances:,}"
        )

    @property
    def caption(self) -> str:
        """The caption of a picture of the player's figure beside their peers'."""
        if self.measure.unit == Unit.POINTS:
            text = ngettext("{counted}, over {chances} game", "{counted}, over {chances} games", self.chances)
        else:
            text = ngettext("{counted}, over {chances} move", "{counted}, over {chances} moves", self.chances)
        return text.format(counted=self.measure.counted, chances=f"{self.chances:,}")

    @property
    def sentence(self) -> str:
        return f"{self.headline} {self.figures}"

    @property
    def advice(self) -> str:
        return self.measure.advice

    def described(self) -> dict[str, Any]:
        """The skill as the command and the API give it."""
        return {
            "key": self.measure.key,
            "title": self.title,
            "unit": self.measure.unit.value,
            "chances": self.chances,
            "observed": round(self.raw.observed, 2),
            "expected": round(self.raw.expected, 2),
            "effect": round(self.effect, 4),
            "interval": [round(end, 4) for end in self.interval],
            "verdict": self.verdict.value,
            "sentence": self.sentence,
            "advice": self.advice if self.verdict == Verdict.WEAKNESS else None,
        }


def amount(value: float, unit: Unit) -> str:
    """A figure in words, with a decimal only where it is small."""
    number = (
        f"{round(value, 1):g}"
        if value < 10 or (unit == Unit.POINTS and value % 1 == 0.5)
        else f"{value:,.0f}"
    )
    if unit != Unit.SECONDS:
        return number
    return duration(value) if value >= 10 or number == "1" else _("{number} seconds").format(number=number)


def diagnose(games: Sequence[SkillGame], table: PeerTable | None = None) -> list[Skill]:
    """Every measure that these games allow. They are newest first, and numbered by `in_sittings`."""
    peers = Peers(Sample(games), table or shipped_table())
    skills = (skill_of(measure, peers) for measure in MEASURES)
    return [skill for skill in skills if skill.chances]


def skill_of(measure: Measure, peers: Peers) -> Skill:
    count, population = measure.count(peers), peers.table.populations.get(measure.key, Population())
    chances, elsewhere = count.totals.here.chances, count.totals.elsewhere
    games = np.count_nonzero(chances)
    timed = peers.sample.timed_games >= FEWEST_GAMES
    return Skill(
        measure=measure,
        chances=int(chances.sum()),
        games=int(min(games, np.count_nonzero(elsewhere.chances)) if elsewhere else games),
        raw=count.totals.difference(population.centre),
        population=population,
        against_own_play=elsewhere is not None,
        examples=examples_of(peers.sample, count)[:EXAMPLES],
        beyond_luck=BEYOND_LUCK if timed else BEYOND_LUCK_WITH_NO_CLOCKS,
    )


def examples_of(sample: Sample, count: Count) -> tuple[Example, ...]:
    """In each game, the costliest of the moves that show a measure."""
    moves = np.flatnonzero(count.moves)
    moves = moves[np.lexsort((-sample.lost[moves], sample.game[moves]))]
    return tuple(
        example_at(sample, move) for move in moves[np.unique(sample.game[moves], return_index=True)[1]]
    )


def example_at(sample: Sample, move: int) -> Example:
    return Example(
        sample.games[sample.game[move]].id,
        int(sample.ply[move]),
        float(sample.chance[move]),
        float(sample.lost[move]),
        *(float(seconds[move]) if sample.timed[move] else None for seconds in (sample.spent, sample.usual)),
    )


def leading(skills: Iterable[Skill], verdict: Verdict) -> list[Skill]:
    """The findings of one kind, the most unusual first and one from each family."""
    found: dict[Family, Skill] = {}
    for skill in sorted(skills, key=lambda skill: -skill.standing_out):
        if skill.verdict == verdict:
            found.setdefault(skill.measure.family, skill)
    return list(found.values())
