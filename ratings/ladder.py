"""A class's ladder: who may see it, who is on it, and where they stand."""

import datetime as dt
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import groupby

from django.db import transaction
from django.db.models import BigIntegerField, Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import coached_class, students_of
from accounts.classes import lock_class
from accounts.models import Classroom, User
from accounts.refusal import Refused
from ratings.bounds import LARGEST_TEAM
from ratings.careers import Career, Played, careers_from
from ratings.models import LadderRules, Match, MatchPlayer, Pairing
from ratings.pairing import Fixture, pair_up
from ratings.teams import split_evenly
from ratings.trueskill import Forecast, Result, Rules, Skill, forecast
from schemas.stored import from_plain, to_plain


@dataclass(frozen=True)
class Rung:
    rank: int | None
    """The player's rank, or None before their first match."""
    player: int
    name: str
    rating: float
    """mu - k sigma, today."""
    skill: Skill
    career: Career


@dataclass(frozen=True)
class Proposal:
    fixture: Fixture
    first: str
    second: str
    forecast: Forecast


class Ladder:
    def __init__(self, classroom: Classroom, coach: User | None = None) -> None:
        """A coach's view of it leaves out the students who do not let that coach see them."""
        self.classroom, self._coach = classroom, coach
        self.rules = self._stored_rules()

    @cached_property
    def names(self) -> dict[int, str]:
        """The names of those who chose to be on it, in alphabetical order."""
        members = self.classroom.memberships.filter(on_ladder=True).select_related("student")
        if self._coach:
            members = members.filter(Q(student__in=students_of(self._coach)) | Q(student=self._coach))
        return dict(
            sorted(((row.student_id, row.student.name) for row in members), key=lambda row: row[1].lower())
        )

    @cached_property
    def played(self) -> list[Played]:
        players = MatchPlayer.objects.filter(match__classroom=self.classroom)
        rows = players.order_by("id").values_list(
            "match__day",
            "match__place",
            "match",
            "match__result",
            "first",
            Coalesce("entrant__user", -F("entrant"), output_field=BigIntegerField()),
        )
        played = []
        # Sorted here, because the two databases order text differently.
        in_order = sorted(rows, key=lambda row: row[:3])
        for (day, _place, _match, result), group in groupby(in_order, key=lambda row: row[:4]):
            sides: dict[bool, list[int]] = {True: [], False: []}
            for *_same, first, number in group:
                sides[first].append(number)
            played.append(Played(day, sides[True], sides[False], Result(result)))
        return played

    @property
    def matches(self) -> QuerySet[Match]:
        """The ladder's results, newest first, with their players."""
        return self.classroom.matches.prefetch_related("players__entrant")

    def team_name(self, team: Sequence[int]) -> str:
        return ", ".join(self.names.get(player) or _("a former player") for player in team)

    def standings(self, rules: Rules | None = None, day: dt.date | None = None) -> list[Rung]:
        rules, day = rules or self.rules, day or timezone.localdate()
        careers = careers_from(self.played, rules)
        on_it = self.classroom.memberships.filter(on_ladder=True).values_list("student", flat=True)
        skills = {player: careers[player].skill_on(day, rules) for player in on_it}
        ratings = {player: skill.conservative(rules.k) for player, skill in skills.items()}
        ranked = [ratings[player] for player in ratings if careers[player].skills]
        return [
            Rung(
                1 + sum(other > ratings[player] for other in ranked) if careers[player].skills else None,
                player,
                self.names[player],
                ratings[player],
                skills[player],
                careers[player],
            )
            for player in sorted(
                self.names, key=lambda player: (not careers[player].skills, -ratings[player])
            )
        ]

    def propose(self, present: Collection[int], *, teams: bool) -> tuple[list[Proposal], str | None]:
        """The games or the team match, and the name of anyone who sits out."""
        fixtures, resting = self.fixtures(present, teams=teams)
        return self.proposals(fixtures), None if resting is None else self.names[resting]

    def fixtures(self, present: Collection[int], *, teams: bool) -> tuple[list[Fixture], int | None]:
        skills = {rung.player: rung.skill for rung in self.standings() if rung.player in present}
        if len(skills) < 2:
            raise Refused(_("Choose at least two players who are on the ladder."))
        if teams and len(skills) > 2 * LARGEST_TEAM:
            raise Refused(_("A team can have at most %(limit)d players.") % {"limit": LARGEST_TEAM})
        played = self.classroom.rounds.filter(
            Exists(Pairing.objects.filter(round=OuterRef("pk")).exclude(match=None))
        )
        sat_out = played.exclude(resting=None).order_by("pk").values_list("resting", flat=True)
        return (
            ([split_evenly(skills)], None)
            if teams
            else pair_up(skills, self.played, self.rules, list(sat_out))
        )

    def proposals(self, fixtures: Sequence[Fixture]) -> list[Proposal]:
        careers, today = careers_from(self.played, self.rules), timezone.localdate()

        def skills(team: Sequence[int]) -> list[Skill]:
            return [careers[player].skill_on(today, self.rules) for player in team]

        return [
            Proposal(
                one,
                self.team_name(one.first),
                self.team_name(one.second),
                forecast(skills(one.first), skills(one.second), self.rules),
            )
            for one in fixtures
        ]

    def adopt(self, rules: Rules) -> None:
        """Adopt new rules. Only what differs from `self.rules` is stored."""
        before = asdict(self.rules)
        self.change_rules({name: value for name, value in asdict(rules).items() if value != before[name]})

    @transaction.atomic
    def change_rules(self, changes: Mapping[str, float]) -> None:
        """The others stay as they are now, whatever another coach has made of them meanwhile."""
        self.lock()
        self.rules = replace(self._stored_rules(), **changes)
        LadderRules(classroom=self.classroom, parameters=to_plain(self.rules)).save()

    def lock(self) -> None:
        """Within a transaction: wait for any other coach who is changing this ladder."""
        lock_class(self.classroom)

    def _stored_rules(self) -> Rules:
        stored = LadderRules.objects.filter(classroom=self.classroom).first()
        return from_plain(stored.parameters, Rules) if stored else Rules()


def visible_ladder(viewer: User, pk: int) -> Ladder:
    """The ladder of a class that the viewer coaches or belongs to. Only its coaches change it."""
    classes = Classroom.objects.filter(Q(coaches=viewer) | Q(memberships__student=viewer)).distinct()
    classroom = get_object_or_404(classes, pk=pk)
    return Ladder(classroom, viewer if classroom.coaches.contains(viewer) else None)


def coached_ladder(coach: User, pk: int) -> Ladder:
    return Ladder(coached_class(coach, pk), coach)
