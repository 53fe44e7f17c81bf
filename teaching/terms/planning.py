"""Planning a term: which group does which unit in which week."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.classes import lock_class
from accounts.refusal import Refused
from practice.course.placement import place
from practice.course.standing import Standing, standings_of
from practice.course.units import Unit, course
from teaching.group import Group
from teaching.models import GroupPlace, Meeting, PlannedUnit, Presence, Term

WEEK = dt.timedelta(days=7)
MOST_TERMS, MOST_MEETINGS, MOST_PLANNED = 40, 52, 20
"""For a class, a term and a meeting."""
EVERYONE = 0


@dataclass(frozen=True)
class Planned:
    row: PlannedUnit
    unit: Unit | None
    """None if the course no longer has it."""
    pupils: list[Standing]

    @property
    def done(self) -> int:
        return sum(one.on(self.unit).is_done for one in self.pupils) if self.unit else 0

    @property
    def for_pupils(self) -> str:
        """The end of an address that names the pupils."""
        return "".join(f"&for={one.player.pk}" for one in self.pupils)


@dataclass(frozen=True)
class Week:
    meeting: Meeting
    planned: list[Planned]


def class_standings(group: Group) -> list[Standing]:
    return standings_of(group.students.select_related("summary"))


@transaction.atomic
def plan_term(group: Group, title: str, first_day: dt.date, weeks: int, levels: Mapping[int, int]) -> Term:
    """A term with a meeting each week, at which each group has its next unit.

    `levels` are the coach's choices, by a pupil's id. Pupils of one level make a group.
    """
    assert group.classroom
    lock_class(group.classroom)
    if group.classroom.terms.count() >= MOST_TERMS:
        raise Refused(_("A class can keep at most %(limit)d terms.") % {"limit": MOST_TERMS})
    term = group.classroom.terms.create(title=title)
    Meeting.objects.bulk_create(Meeting(term=term, day=first_day + week * WEEK) for week in range(weeks))
    pupils = {one.player.pk: levels.get(one.player.pk, one.level) for one in class_standings(group)}
    regroup(group, term, pupils, first_day)
    return term


@transaction.atomic
def regroup(group: Group, term: Term, moves: Mapping[int, int], since: dt.date) -> None:
    """Move pupils, by id, to the groups of those levels. A new group gets its units from `since` on."""
    lock_class(term.classroom)
    moved = [one for one in class_standings(group) if one.player.pk in moves]
    for one in moved:
        term.places.update_or_create(student=one.player, defaults={"group": moves[one.player.pk]})
        if moves[one.player.pk] != one.level:
            place(one.player.pk, moves[one.player.pk])
    planned = set(PlannedUnit.objects.filter(meeting__term=term).values_list("group", flat=True))
    for level in {moves[one.player.pk] for one in moved} - planned:
        members = [one for one in moved if moves[one.player.pk] == level]
        units = (unit for unit in course().units.values() if unit.level >= level)
        wanted = (unit for unit in units if not all(one.on(unit).is_done for one in members))
        PlannedUnit.objects.bulk_create(
            PlannedUnit(meeting=meeting, unit=unit.key, group=level)
            for meeting, unit in zip(term.meetings.filter(day__gte=since), wanted, strict=False)
        )


def groups_of(term: Term, pupils: list[Standing]) -> dict[int, list[Standing]]:
    """Someone who has joined since the term was planned is with the nearest group that is not above them."""
    placed = dict(GroupPlace.objects.filter(term=term).values_list("student", "group"))
    levels, groups = (
        sorted({placed[one.player.pk] for one in pupils if one.player.pk in placed}),
        defaultdict(list),
    )
    for one in pupils:
        nearest = max(
            (level for level in levels if level <= one.level), default=min(levels, default=one.level)
        )
        groups[placed.get(one.player.pk, nearest)].append(one)
    return dict(sorted(groups.items()))


def weeks_of(term: Term, groups: dict[int, list[Standing]]) -> list[Week]:
    """The units of a group that has nobody left in it are kept, and not shown."""
    members = groups | {EVERYONE: [one for group in groups.values() for one in group]}
    return [
        Week(
            meeting,
            [
                Planned(row, course().units.get(row.unit), members[row.group])
                for row in meeting.planned.all()
                if row.group in members
            ],
        )
        for meeting in term.meetings.prefetch_related("planned")
    ]


@transaction.atomic
def plan_unit(meeting: Meeting, unit: Unit, group: int) -> None:
    lock_class(meeting.term.classroom)
    if meeting.planned.count() >= MOST_PLANNED:
        raise Refused(_("A meeting can have at most %(limit)d units.") % {"limit": MOST_PLANNED})
    meeting.planned.get_or_create(unit=unit.key, group=group)


@transaction.atomic
def add_meeting(term: Term, day: dt.date) -> Meeting:
    lock_class(term.classroom)
    if term.meetings.count() >= MOST_MEETINGS:
        raise Refused(_("A term can have at most %(limit)d meetings.") % {"limit": MOST_MEETINGS})
    return term.meetings.get_or_create(day=day)[0]


@transaction.atomic
def move_meeting(meeting: Meeting, day: dt.date, *, with_later: bool) -> None:
    """Give it another day. `with_later`, as for a holiday, the meetings after it move as far."""
    lock_class(meeting.term.classroom)
    meetings = list(meeting.term.meetings.all())
    if (old := next((one.day for one in meetings if one == meeting), None)) is None:
        raise Refused(_("That meeting has been deleted meanwhile."))
    moving = [one for one in meetings if one == meeting or (with_later and one.day > old)]
    if Presence.objects.filter(meeting__in=moving).exclude(meeting=meeting).exists():
        raise Refused(_("A later meeting has been held already, so it cannot move."))
    if {one.day + (day - old) for one in moving} & {one.day for one in meetings if one not in moving}:
        raise Refused(_("The term has a meeting on that day already."))
    # In this order no two are ever on one day.
    for one in reversed(moving) if day > old else moving:
        one.day += day - old
        one.save(update_fields=["day"])
