"""A coach's corrections: placing or refusing a name, and correcting, moving or removing one game."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.classes import lock_class
from accounts.models import Classroom, User
from accounts.refusal import Refused
from games import aliases
from games.models import Alias
from games.owner import name_key
from ratings.models import Match
from ratings.trueskill import Result
from teaching.events.publishing import WRITTEN, publish
from teaching.models import EventGame, Seat


@transaction.atomic
def identify(classroom: Classroom, name: str, student: User) -> None:
    """The name is the student's, in every game that waits for it and in later files."""
    lock_class(classroom)
    seats = Seat.objects.filter(game__classroom=classroom, name_key=name_key(name), settled=False)
    if not (games := list(seats.values_list("game", flat=True))):
        raise Refused(_("%(name)s is not a name that is waiting for a student.") % {"name": name})
    aliases.remember(student.pk, name)
    classroom.namesakes.filter(name_key=name_key(name), student=student).delete()
    seats.update(student=student, settled=True)
    publish(classroom, classroom.event_games.filter(pk__in=games))


@transaction.atomic
def take_back(classroom: Classroom, games: QuerySet[EventGame], name: str, visible: QuerySet[User]) -> None:
    """The name in these games is not that student's. No later file gives it to them unasked."""
    lock_class(classroom)
    seats = Seat.objects.filter(game__in=games, name_key=name_key(name), moved=False, student__in=visible)
    if not (placed := list(seats.values_list("game", "student"))):
        raise Refused(_("No student has the games of %(name)s.") % {"name": name})
    for student in {student for _game, student in placed}:
        classroom.namesakes.get_or_create(name_key=name_key(name), student_id=student)
        Alias.objects.filter(player=student, key=name_key(name)).delete()
    seats.update(student=None, settled=False)
    publish(classroom, classroom.event_games.filter(pk__in=[game for game, _student in placed]))


@transaction.atomic
def correct_game(game: EventGame, seated: Mapping[bool, int | None], **columns: object) -> None:
    """Correct an event's game.

    `seated` gives students' ids by colour, None for an outsider. `columns` are the game's own.
    """
    lock_class(game.classroom)
    row = EventGame.objects.filter(pk=game.pk)
    if "for_ladder" in columns:
        columns["kept_off"] = not columns["for_ladder"]
    if columns.get("day", game.day) != game.day:
        columns["redated"] = True
    row.update(**columns)
    for seat in game.seat_rows.filter(white__in=seated):
        if seat.student_id != seated[seat.white]:
            seat.student_id, seat.settled, seat.moved = seated[seat.white], True, True
            seat.save()
    students = list(game.seat_rows.values_list("student", flat=True))
    if seated and students[0] and students[0] == students[1]:
        raise Refused(_("A player can be in a match only once."))
    publish(game.classroom, row)


def follow_corrected_result(match: Match) -> None:
    """A coach has corrected a result on the ladder."""
    if game := EventGame.objects.filter(match=match).first():
        if len(match.first) + len(match.second) > 2:
            raise Refused(_("This result is one game of a tournament, so it has one player on each side."))
        seated = {
            white: side[0] for white, side in ((True, match.first), (False, match.second)) if side[0] > 0
        }
        correct_game(game, seated, result=WRITTEN[Result(match.result)], day=match.day)


def follow_deleted_result(match: Match) -> None:
    """A coach is deleting a result from the ladder."""
    if game := EventGame.objects.filter(match=match).first():
        correct_game(game, {}, removed=True, match=None)
