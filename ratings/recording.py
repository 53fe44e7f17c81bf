"""Recording and correcting a ladder's results."""

from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.events import announce
from accounts.models import User
from accounts.refusal import Refused
from ratings.bounds import LARGEST_TEAM
from ratings.careers import Played
from ratings.ladder import Ladder
from ratings.models import LadderEntrant, Match, MatchPlayer, Pairing
from ratings.trueskill import Result

MOST_MATCHES = 20_000


@transaction.atomic
def record(ladder: Ladder, played: Played) -> Match:
    """Record a result that a coach typed. If a file has brought that game already, it is the same one."""
    _check(played, set(ladder.names))
    ladder.lock()
    if match := _same_game(ladder.classroom.matches.filter(typed=False), played):
        Match.objects.filter(pk=match.pk).update(typed=True)
        correct(ladder, match, played)
        return match
    return _create(ladder, played)


@transaction.atomic
def correct(ladder: Ladder, match: Match, played: Played) -> None:
    """A player who has left the ladder may stay in a match that they played."""
    _check(played, {*ladder.names, *match.first, *match.second})
    ladder.lock()
    _overwrite(match, played)
    announce("result_corrected", match)


@transaction.atomic
def delete(ladder: Ladder, match: Match) -> None:
    ladder.lock()
    announce("result_deleting", match)
    match.delete()


def typed_before(ladder: Ladder, played: Played) -> Match | None:
    """A typed result of those two players on that day, which no file has yet."""
    return _same_game(ladder.classroom.matches.filter(place=""), played)


def record_from_file(ladder: Ladder, played: Played, place: str, match: Match | None) -> Match:
    """Within the ladder's lock: add a file's game, or bring its result up to date.

    It is also the result of any board on which those two were paired that day.
    """
    if match is None:
        match = _create(ladder, played, typed=False, place=place)
        boards = Pairing.objects.filter(round__classroom=ladder.classroom, round__day=played.day, match=None)
        for board in boards.filter(first=played.first[0], second=played.second[0])[:1]:
            if board.first.count() + board.second.count() == 2:
                Pairing.objects.filter(pk=board.pk).update(match=match)
    elif (Played(match.day, match.first, match.second, Result(match.result)), match.place) != (played, place):
        _overwrite(match, played, place=place)
    return match


def withdraw_from_file(match: Match, *, even_if_typed: bool) -> None:
    """Within the ladder's lock: a file's game is no longer that result."""
    if match.typed and not even_if_typed:
        Match.objects.filter(pk=match.pk).update(place="")
    else:
        match.delete()


def results_of(player: User) -> Iterator[dict[str, Any]]:
    """A player's results for their own export, classes that they have left included."""
    own = Match.objects.filter(players__entrant__user=player).select_related("classroom")
    for match in own.prefetch_related("players__entrant").iterator(500):
        columns = {name: getattr(match, name) for name in ("day", "first", "second", "result")}
        yield {"class": match.classroom.name, **columns}


def _same_game(matches: QuerySet[Match], played: Played) -> Match | None:
    """The earliest match with the same day and colours, and if there is a choice, the same result."""
    alike = matches.filter(day=played.day, players__entrant__user=played.first[0]).reverse()
    sides = list(played.first), list(played.second)
    same = [one for one in alike if (one.first, one.second) == sides and len(one.first + one.second) == 2]
    return min(same, key=lambda one: one.result != played.result, default=None)


def _create(ladder: Ladder, played: Played, **columns: object) -> Match:
    if ladder.classroom.matches.count() >= MOST_MATCHES:
        raise Refused(
            _("A ladder holds at most %(limit)d results. Start a new class.") % {"limit": MOST_MATCHES}
        )
    match = ladder.classroom.matches.create(day=played.day, result=played.result, **columns)
    _add_players(match, played)
    return match


def _overwrite(match: Match, played: Played, **columns: object) -> None:
    if not Match.objects.filter(pk=match.pk).update(day=played.day, result=played.result, **columns):
        raise Refused(_("That result has been deleted meanwhile."))
    MatchPlayer.objects.filter(match=match).delete()
    match.refresh_from_db()
    _add_players(match, played)


def _check(played: Played, allowed: set[int]) -> None:
    players = [*played.first, *played.second]
    if not (played.first and played.second):
        raise Refused(_("Each side needs at least one player."))
    if max(len(played.first), len(played.second)) > LARGEST_TEAM:
        raise Refused(_("A team can have at most %(limit)d players.") % {"limit": LARGEST_TEAM})
    if len(set(players)) < len(players):
        raise Refused(_("A player can be in a match only once."))
    if not allowed.issuperset(players):
        raise Refused(_("Every player must be on this ladder."))
    if played.day > timezone.localdate():
        raise Refused(_("That day is still to come."))


def _add_players(match: Match, played: Played) -> None:
    entrants = LadderEntrant.objects.filter(classroom_id=match.classroom_id)
    numbers = [*played.first, *played.second]
    LadderEntrant.objects.bulk_create(
        (LadderEntrant(classroom_id=match.classroom_id, user_id=one) for one in numbers if one > 0),
        ignore_conflicts=True,
    )
    ids = dict(entrants.filter(user__in=numbers).values_list("user", "pk"))
    MatchPlayer.objects.bulk_create(
        MatchPlayer(match=match, entrant_id=ids.get(one, -one), first=one in played.first) for one in numbers
    )
    match.first, match.second = list(played.first), list(played.second)
