"""Recording and correcting a ladder's results."""

from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusal import Refused
from ratings.bounds import LARGEST_TEAM
from ratings.careers import Played
from ratings.ladder import Ladder
from ratings.models import LadderEntrant, Match, MatchPlayer

MOST_MATCHES = 20_000


@transaction.atomic
def record(ladder: Ladder, played: Played, fingerprint: str = "") -> Match | None:
    """None if the game with that fingerprint is on the ladder already."""
    _check(played, set(ladder.names))
    ladder.lock()
    matches = ladder.classroom.matches
    if matches.count() >= MOST_MATCHES:
        raise Refused(
            _("A ladder holds at most %(limit)d results. Start a new class.") % {"limit": MOST_MATCHES}
        )
    if fingerprint and matches.filter(fingerprint=fingerprint).exists():
        return None
    match = matches.create(day=played.day, result=played.result, fingerprint=fingerprint)
    _add_players(match, played)
    return match


@transaction.atomic
def correct(ladder: Ladder, match: Match, played: Played) -> None:
    """A player who has left the ladder may stay in a match that they played."""
    _check(played, {*ladder.names, *match.first, *match.second})
    ladder.lock()
    if not Match.objects.filter(pk=match.pk).update(day=played.day, result=played.result):
        raise Refused(_("That result has been deleted meanwhile."))
    MatchPlayer.objects.filter(match=match).delete()
    match.refresh_from_db()
    _add_players(match, played)


@transaction.atomic
def delete(ladder: Ladder, match: Match) -> None:
    ladder.lock()
    match.delete()


def results_of(player: User) -> Iterator[dict[str, Any]]:
    """For the player's own export, classes that they have left included."""
    own = Match.objects.filter(players__entrant__user=player).select_related("classroom")
    for match in own.prefetch_related("players__entrant").iterator(500):
        columns = {name: getattr(match, name) for name in ("day", "first", "second", "result")}
        yield {"class": match.classroom.name, **columns}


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
