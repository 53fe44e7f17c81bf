"""A skill as a finding: how often the player slips at one kind of moment, beside their peers."""

from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from charts.bars import paired_bars
from charts.intervals import around_par
from coaching.cards.overview import Overview
from coaching.findings.topics import practice_of
from coaching.skills.positions import SlipPosition, positions_of
from engine.skills.diagnosis import INTERVAL, Skill, Verdict, amount
from findings.finding import Finding, Link, Position

REACH = 3
"""Standard deviations between players, from the middle of a skill's scale to its edge."""
LEAST_REACH = 0.5
"""The scale's least half-width, so that a measure in which players hardly differ looks small."""


@dataclass(frozen=True)
class SkillEvidence:
    """A skill, with the layout of its two charts."""

    skill: Skill

    @property
    def bars(self) -> dict[str, Any]:
        own, peers, unit = self.skill.raw.observed, self.skill.raw.expected, self.skill.measure.unit
        return paired_bars(own, peers) | {"own": amount(own, unit), "peers": amount(peers, unit)}

    @property
    def scale(self) -> dict[str, float]:
        reach = max(REACH * self.skill.population.spread, LEAST_REACH)
        return around_par(self.skill.effect, INTERVAL * self.skill.doubt, reach)


def skill_finding(player: User, skill: Skill, overview: Overview, *, every_slip: bool = False) -> Finding:
    """A skill as a finding.

    Its position is the costliest slip, or with `every_slip` all slips, newest first.
    """
    slips = skill.examples if every_slip else sorted(skill.examples, key=lambda one: -one.lost)[:1]
    is_weakness, measure = skill.verdict == Verdict.WEAKNESS, skill.measure
    page = reverse("skills:skill", args=[player.username, measure.key])
    return Finding(
        kind="skill",
        key=measure.key,
        title=skill.headline,
        evidence=SkillEvidence(skill),
        positions=[_position(slip) for slip in positions_of(slips)],
        practice=practice_of(measure.habit) if is_weakness else None,
        more=Link(_("The positions and the working"), f"{page}?{overview.window.query}"),
    )


def _position(slip: SlipPosition) -> Position:
    arrows = f"played:{slip.played}" + (f" better:{slip.mistake.best}" if slip.mistake else "")
    game, is_puzzle = slip.game, slip.mistake is not None
    return Position(slip.fen, game.as_white, arrows, slip.caption, game, slip.example.ply, is_puzzle)
