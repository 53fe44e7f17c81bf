"""A simulated population: one very large account, one backlog, and an ordinary player copied many times."""

import datetime as dt
from pathlib import Path

from django.db import connection

from accounts.classes import create_class, enrol
from accounts.links import link
from accounts.models import User
from benchmarks.load.copying import SHIFT, copy_rows
from benchmarks.load.template import diagnose, live, repeat_games
from coaching.models import StyleProfile
from elocoach.pipeline import plan_reviews
from games.models import StoredTally
from jobs.models import Job
from openings.models import StoredDiagnosis, StoredRepairs, StoredRepertoire
from practice.course.units import course
from teaching.assignments import assign_unit
from teaching.group import Group
from teaching.terms.attendance import take_attendance
from teaching.terms.planning import plan_term

ROOM = 10**7
"""The room for ids in one account."""
ORDINARY = 7_770_000
"""The ordinary player's game ids begin with these digits, by which they are found in stored JSON."""
NAMING_GAMES = (StyleProfile, StoredRepertoire, StoredDiagnosis, StoredRepairs, StoredTally)
STUDENTS, WEEKS, WEEKS_HELD = 100, 10, 5


def populate(archive: Path, players: int, games: int, largest: int, backlog: int) -> None:
    real = diagnose(archive)
    live(repeat_games(real, "largest", largest, ROOM))
    repeat_games(real, "backlog", backlog, 2 * ROOM, unreviewed_losses=True)
    live(ordinary := repeat_games(real, "player0", (games - largest) // (players - 1), ORDINARY * ROOM))
    copy_player(ordinary, players - 2)
    start_class()
    Job.objects.all().delete()
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("ANALYZE")


def queue_backlog() -> None:
    plan_reviews(User.objects.get(username="backlog").pk)


def copy_player(player: User, copies: int) -> None:
    """The copies are player1, player2 and so on. A tenth of all players let similar ones find them."""
    number = f"{SHIFT} / {ROOM}"
    with_own_games = f"REPLACE(original.encoded, '{ORDINARY}', CAST({ORDINARY} + {number} AS text))"
    changed = {f"{model._meta.db_table}.encoded": with_own_games for model in NAMING_GAMES} | {
        "accounts_user.username": f"'player' || {number}",
        "coaching_newgames.after": f"original.after + {SHIFT}",
        "coaching_newgames.up_to": f"original.up_to + {SHIFT}",
        "coaching_styleprofile.listed": f"{number} / 10 * 10 = {number}",
    }
    copy_rows(User.objects.filter(pk=player.pk), range(ROOM, (copies + 1) * ROOM, ROOM), changed)


def start_class() -> None:
    """A class that is halfway through a term, and has homework."""
    coach = User.objects.create_user("coach")
    students = list(User.objects.filter(username__startswith="player").order_by("pk")[:STUDENTS])
    group = Group(coach, classroom := create_class(coach, "Simulated class"))
    enrol(classroom, students)
    for student in students:
        link(coach, student)
    term = plan_term(group, "Simulated term", coach.today - dt.timedelta(weeks=WEEKS_HELD), WEEKS, {})
    for meeting in term.meetings.all()[:WEEKS_HELD]:
        take_attendance(meeting, students, came={one.pk for one in students[10:]}, was=())
    assign_unit(list(course().units.values())[-1], group, students, coach.today + dt.timedelta(weeks=1))
