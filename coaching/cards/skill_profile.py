"""A player's skills over a window of their stored games."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from coaching.cards.overview import Overview
from coaching.cards.window import Window
from coaching.skills.stored import JUDGING, is_judging, stored_games
from engine.skills.circumstances import Pattern, patterns_of
from engine.skills.diagnosis import Example, Skill, Verdict, diagnose, leading
from engine.skills.measures import MEASURES_BY_KEY
from engine.skills.peers import Population
from engine.skills.sample import Sample
from engine.skills.totals import Difference
from games.tallies import Tally

NEWEST_GAMES = 1000
MOST_FINDINGS = 3


@dataclass(frozen=True)
class MeasuredSkill:
    """A `Skill`, with its measure's key in place of the measure."""

    measure: str
    chances: int
    games: int
    raw: Difference
    population: Population
    against_own_play: bool
    examples: tuple[Example, ...]
    beyond_luck: float


@dataclass(frozen=True)
class Profile:
    judged: int = 0
    waiting: int = 0
    is_ready: bool = False
    has_clocks: bool = False
    measured: tuple[MeasuredSkill, ...] = ()
    working: bool = False
    """Whether more of these games are about to be judged."""

    @property
    def total(self) -> int:
        return self.judged + self.waiting

    @cached_property
    def skills(self) -> list[Skill]:
        return [
            Skill(**dict[str, Any](vars(one), measure=MEASURES_BY_KEY[one.measure])) for one in self.measured
        ]

    @cached_property
    def weaknesses(self) -> list[Skill]:
        return leading(self.skills, Verdict.WEAKNESS)[:MOST_FINDINGS]

    @cached_property
    def strengths(self) -> list[Skill]:
        """The player's strengths, less those that are only the other side of a weakness."""
        told = {skill.measure.family for skill in self.weaknesses}
        return [one for one in leading(self.skills, Verdict.STRENGTH) if one.measure.family not in told][
            :MOST_FINDINGS
        ]

    def skill(self, key: str) -> Skill | None:
        return next((skill for skill in self.skills if skill.measure.key == key), None)


def profile_of(window: Window) -> Profile:
    # Asked first: if the work is done by then, the games that are read next hold all of it.
    judging, profile = is_judging(window.player_id), profile_tally(window).read()
    return replace(profile, working=judging and bool(profile.waiting))


def profile_tally(window: Window) -> Tally[Profile]:
    def work() -> Profile:
        games = stored_games(window.games()[:NEWEST_GAMES])
        skills = diagnose(games.judged) if games.is_ready else []
        return Profile(
            judged=len(games.judged),
            waiting=len(games.waiting),
            is_ready=games.is_ready,
            has_clocks=any(game.is_timed for game in games.judged),
            measured=tuple(
                MeasuredSkill(**dict[str, Any](vars(one), measure=one.measure.key)) for one in skills
            ),
        )

    return Tally(window.player_id, "skills", Profile, work, window.key, JUDGING)


def patterns_tally(overview: Overview) -> Tally[dict[str, list[Pattern]]]:
    """Where each card's losses happen. Nothing is said of a card until all of them have been judged."""
    window, coaching = overview.window, overview.coaching

    def work() -> dict[str, list[Pattern]]:
        games = stored_games(window.games()[:NEWEST_GAMES])
        sample, judged = Sample(games.judged), {game.id for game in games.judged}
        habits = [card.habit.key for card in (*coaching.cards, coaching.routine) if card]
        losses = {habit: overview.decided_by(habit) for habit in habits}
        return {
            habit: [
                replace(pattern, excess=float(pattern.excess))
                for pattern in patterns_of(sample, habit, {pk: games.decisive_plies[pk] for pk in own})
            ]
            for habit, own in losses.items()
            if judged.issuperset(own)
        }

    return Tally(
        window.player_id,
        "patterns",
        dict[str, list[Pattern]],
        work,
        (window.key, overview.habit_counts),
        JUDGING,
    )
