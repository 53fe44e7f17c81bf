"""Making the ladder and the students' lists agree with a class's event games."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Prefetch, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.classes import lock_class
from accounts.models import Classroom
from push.notices import notify
from ratings import recording
from ratings.careers import Played
from ratings.ladder import Ladder
from ratings.models import MatchPlayer
from ratings.trueskill import Result
from teaching.events.copies import update_copies
from teaching.events.identity import rating_order
from teaching.events.names import recognise
from teaching.models import EventGame, Seat

RESULTS = {"1-0": Result.FIRST, "1/2-1/2": Result.DRAW, "0-1": Result.SECOND}
WRITTEN = {result: written for written, result in RESULTS.items()}


def with_seats(games: QuerySet[EventGame]) -> QuerySet[EventGame]:
    # Prefetching along a foreign key gives SQLite one condition for each row, and it refuses a thousand.
    return games.select_related("match").prefetch_related(
        Prefetch("seat_rows", Seat.objects.select_related("student", "source")),
        Prefetch("match__players", MatchPlayer.objects.select_related("entrant")),
    )


@transaction.atomic
def publish(classroom: Classroom, changed: QuerySet[EventGame]) -> None:
    """Every change to an event game ends here. Doing it again changes nothing."""
    lock_class(classroom)
    games = list(with_seats(changed).order_by("pk"))
    recognise(classroom, (seat for game in games for seat in game.seats))
    ladder = Ladder(classroom)
    for game in sorted(games, key=lambda one: one.match is None):
        _update_ladder(ladder, game)
    update_copies(games, set(classroom.memberships.values_list("student", flat=True)))
    notify("class", classroom.pk)


def place_waiting_games(classroom: Classroom) -> None:
    """Someone has joined the class or its ladder."""
    waiting = Q(seat_rows__settled=False) | Q(for_ladder=True, match=None)
    games = classroom.event_games.filter(waiting, removed=False)
    if games.exists():
        publish(classroom, classroom.event_games.filter(pk__in=games))


def why_unrated(game: EventGame, ladder: Ladder) -> str:
    """Why the game is not on the ladder, in words. Empty if it is."""
    if game.removed:
        return _("Removed")
    if game.is_unplayed:
        return _("Not played, so not rated")
    if not game.for_ladder:
        return _("Not for the ladder")
    if game.result not in RESULTS:
        return _("Waiting for its result")
    numbers = _numbers(game)
    for seat, number in zip(game.seats, numbers, strict=True):
        if number is None:
            return _("%(name)s is not a student") % {"name": seat.name}
    if numbers[0] == numbers[1]:
        return _("Both names are one student's")
    rated_before = {*game.match.first, *game.match.second} if game.match else set()
    for seat, number in zip(game.seats, numbers, strict=True):
        if number not in ladder.names and number not in rated_before:
            return _("Waiting until %(name)s is on the ladder") % {"name": seat.name}
    return ""


def _numbers(game: EventGame) -> Sequence[int | None]:
    """White's and Black's numbers on the ladder.

    A student who has deleted their account keeps a negative one.
    """
    rated = [*game.match.first, *game.match.second] if game.match else [0, 0]
    return [
        seat.student_id or (number if seat.settled and number < 0 else None)
        for seat, number in zip(game.seats, rated, strict=True)
    ]


def _update_ladder(ladder: Ladder, game: EventGame) -> None:
    match = game.match
    if not why_unrated(game, ladder):
        white, black = _numbers(game)
        played = Played(game.day, [white or 0], [black or 0], RESULTS[game.result])
        if match is None and (match := recording.typed_before(ladder, played)):
            # What a coach typed stands, whether the file came before it or after.
            game.result = WRITTEN[Result(match.result)]
            played = Played(game.day, played.first, played.second, Result(match.result))
        game.match = recording.record_from_file(ladder, played, rating_order(game.record), match)
    elif match:
        game.match = None
        recording.withdraw_from_file(match, even_if_typed=game.removed or game.is_unplayed)
    else:
        return
    game.save(update_fields=["match", "result"])
