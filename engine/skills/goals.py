"""One goal that ten games can measure, each game against it, and what the ten then show."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.skills.change import Change
from engine.skills.diagnosis import FEWEST_GAMES, amount, skill_of
from engine.skills.games import SkillGame
from engine.skills.measure import Measure, Unit
from engine.skills.peers import Peers, shipped_table
from engine.skills.sample import Sample
from engine.skills.totals import Totals
from translations import _

GAMES = 10
FEWEST_SLIPS = 2
"""The fewest slips in ten games that make a goal. With fewer, a good week looks like an ordinary one."""
BOLDEST, MILDEST = 0.5, 0.8
"""A target is the peers' figure, held between these parts of the player's own."""
SURE = 1.83
"""Standard errors: Student's t for ten games, wrong one time in twenty in each direction."""


@dataclass(frozen=True)
class Goal:
    measure: Measure
    baseline: float
    """Seconds on a move, or slips in ten games."""
    target: int

    @property
    def is_timed(self) -> bool:
        return self.measure.unit == Unit.SECONDS

    @property
    def sentence(self) -> str:
        if self.is_timed:
            text = _("On hard moves, take {target}. You take {baseline}.")
        else:
            text = _("{counted}: at most {target} in ten games. You average {baseline}.")
        target, baseline = (amount(value, self.measure.unit) for value in (self.target, self.baseline))
        return text.format(counted=self.measure.counted, target=target, baseline=baseline)

    @property
    def advice(self) -> str:
        return self.measure.advice

    @property
    def a_game(self) -> int:
        """The most slips with which one game is on target. Ten such games meet the goal."""
        return self.target // GAMES

    def is_met_by(self, value: float) -> bool:
        return round(value, 1) >= self.target if self.is_timed else value <= self.target

    def counts(self, game: SkillGame) -> bool:
        return game.is_timed if self.measure.needs_clock else bool(game.judged.moves)


def goal_for(measure: Measure, games: Sequence[SkillGame]) -> Goal | None:
    """A goal of fewer missed tests. None with too few games, or too few misses to show a fall."""
    counted = list(filter(Goal(measure, 0, 0).counts, games))
    if len(counted) < FEWEST_GAMES:
        return None
    raw = measure.count(Peers(Sample(counted), shipped_table())).totals.difference()
    own, peers = (GAMES * misses / len(counted) for misses in (raw.observed, raw.expected))
    target = math.floor(min(max(peers, BOLDEST * own), MILDEST * own))
    return Goal(measure, round(own, 1), target) if own >= FEWEST_SLIPS else None


@dataclass(frozen=True)
class GameAgainstGoal:
    game: int
    """The game's `SkillGame.id`."""
    chances: int
    value: float
    """The usual seconds on its hard moves, or its slips."""
    on_target: bool | None
    """Whether this game is within its part of the target, or the peers' figure. None with no chance."""


@dataclass(frozen=True)
class GoalProgress:
    goal: Goal
    games: tuple[GameAgainstGoal, ...]
    """The games that count, oldest first, ten at most."""
    value: float
    """The figure over those games, as the goal is stated."""
    points: float
    change: Change
    """How the figure moved from the games before the goal, beyond what luck would do."""

    @property
    def games_left(self) -> int:
        return GAMES - len(self.games)

    @property
    def is_met(self) -> bool:
        return self.goal.is_met_by(self.value)

    @property
    def figure(self) -> str:
        return amount(self.value, self.goal.measure.unit)

    @property
    def what_changed(self) -> str:
        if self.goal.is_timed:
            text = _(
                "On hard moves you took {value}. Before, you took {baseline}, and the goal was {target}."
            )
        else:
            text = _(
                "{counted}: {value} in these ten games. "
                "Before, you averaged {baseline}, and the goal was {target}."
            )
        baseline, target = (
            amount(one, self.goal.measure.unit) for one in (self.goal.baseline, self.goal.target)
        )
        figures = text.format(
            counted=self.goal.measure.counted, value=self.figure, baseline=baseline, target=target
        )
        verdicts = {
            Change.BETTER: _("That is a real improvement, more than luck would give."),
            Change.WORSE: _("That is worse than before, by more than luck would explain."),
            Change.UNCLEAR: "",
        }
        return f"{figures} {verdicts[self.change]}".strip()

    @property
    def unknown(self) -> list[str]:
        """What ten games cannot tell."""
        first = (
            _("Whether your play has changed: ten games can differ this much by luck.")
            if self.change == Change.UNCLEAR
            else _("Whether it lasts once you stop thinking about it.")
        )
        rating = _(
            "What it does for your rating. You scored {points} out of 10, and luck can move that by 3."
        )
        return [first, rating.format(points=f"{self.points:g}")]


def progress_of(goal: Goal, before: Sequence[SkillGame], after: Sequence[SkillGame]) -> GoalProgress:
    """Progress toward a goal, in the first ten of `after` that count.

    Those are the later games, oldest first.
    """
    after = [game for game in after if goal.counts(game)][:GAMES]
    if not after:
        return GoalProgress(goal, (), 0, 0, Change.UNCLEAR)
    totals = goal.measure.count(Peers(Sample(after), shipped_table())).totals
    here = totals.here
    value = totals.difference().observed
    games = tuple(_against(goal, game.id, here, number) for number, game in enumerate(after))
    change = Change.UNCLEAR
    if (
        len(after) == GAMES
        and here.chances.any()
        and (before := [game for game in before if goal.counts(game)])
    ):
        earlier = Peers(Sample(before), shipped_table())
        skill = skill_of(goal.measure, earlier)
        # A goal is picked for looking bad, so part of any fall is the luck of those games running out.
        luck = max(skill.raw.effect - skill.effect, 0)
        then = goal.measure.count(earlier).totals.here.among(0, GAMES)
        moved = replace(totals, here=here.among(len(before), 0), elsewhere=then).difference()
        margin = SURE * math.sqrt(moved.variance)
        if moved.effect + luck < -margin and _is_better(goal, value):
            change = Change.BETTER
        elif moved.effect > margin and not _is_better(goal, value):
            change = Change.WORSE
    return GoalProgress(goal, games, value, sum(game.points for game in after), change)


def _is_better(goal: Goal, value: float) -> bool:
    return value > goal.baseline if goal.is_timed else value < goal.baseline


def _against(goal: Goal, game: int, totals: Totals, number: int) -> GameAgainstGoal:
    chances, observed = int(totals.chances[number]), float(totals.observed[number])
    if goal.is_timed:
        seconds = round(math.expm1(observed / max(chances, 1)), 1)
        return GameAgainstGoal(game, chances, seconds, seconds >= goal.target if chances else None)
    is_good = bool(observed <= max(goal.a_game, totals.expected[number]))
    return GameAgainstGoal(game, chances, observed, is_good if chances else None)
