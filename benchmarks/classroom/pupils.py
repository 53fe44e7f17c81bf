"""A class of simulated pupils, each signed in as a browser would be."""

import statistics
import uuid
from collections.abc import Sequence

import requests

from accounts.classes import create_class
from accounts.managed import create_managed
from accounts.models import Classroom, User
from benchmarks.load.visits import signed_in


def new_class(size: int) -> Classroom:
    coach = User.objects.create_user(f"coach{uuid.uuid4().hex[:6]}")
    classroom = create_class(coach, "Simulated class")
    create_managed(coach, classroom, [f"Pupil {place}" for place in range(size)])
    return classroom


def browser_of(site: str, user: User) -> requests.Session:
    session = signed_in(user.username)
    session.get(f"{site}/analysis/", timeout=60).raise_for_status()
    session.headers["X-CSRFToken"] = session.cookies["csrftoken"]
    return session


def browsers_of(site: str, classroom: Classroom) -> list[requests.Session]:
    return [browser_of(site, row.student) for row in classroom.memberships.all()]


def report(title: str, seconds: Sequence[float]) -> None:
    median, p95 = (1000 * statistics.quantiles(seconds, n=20)[cut] for cut in (9, 18))
    print(f"{title}: median {median:.0f} ms, p95 {p95:.0f} ms ({len(seconds)} timed)")
