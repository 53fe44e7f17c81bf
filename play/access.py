"""Who may open a game: its players, and a coach whom each of them has accepted."""

from django.db.models import Q

from accounts.access import students_of
from accounts.models import Classroom, User
from play.models import LiveGame, LiveGames


def watched_by(coach: User) -> LiveGames:
    students = students_of(coach)
    return LiveGame.objects.filter(
        Q(white=None) | Q(white__in=students), Q(black=None) | Q(black__in=students)
    )


def open_to(user: User) -> LiveGames:
    return LiveGame.objects.of(user.pk) | watched_by(user)


def boards_of(coach: User, classroom: Classroom) -> LiveGames:
    """The games under way that a member of the class is playing."""
    members = classroom.memberships.values("student")
    games = watched_by(coach).under_way().filter(Q(white__in=members) | Q(black__in=members))
    return games.select_related("white", "black").order_by("pk")
