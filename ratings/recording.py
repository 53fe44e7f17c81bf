"""Recording and correcting a ladder's results."""

from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusal import Refused
from ratings.bounds import LARGEST_TEAM
from ratings.ladder import Ladder
from ratings.models import Match
from ratings.replay import Played

MOST_MATCHES = 20_000


@transaction.atomic
def record(ladder: Ladder, played: Played, fingerprint: str = "") -> Match | None:
    """None if the game with that fingerprint is on the ladder already."""
    _check(played, set(ladder.names))
    matches = ladder.classroom.matches
    if matches.count() >= MOST_MATCHES:
        raise Refused(
            _("A ladder holds at most %(limit)d results. Start a new class.") % {"limit": MOST_MATCHES}
        )
    if not fingerprint:
        return matches.create(**_columns(played))
    match, created = matches.get_or_create(fingerprint=fingerprint, defaults=_columns(played))
    return match if created else None


def correct(ladder: Ladder, match: Match, played: Played) -> None:
    """A player who has left the ladder may stay in a match that they played."""
    _check(played, {*ladder.names, *match.first, *match.second})
    Match.objects.filter(pk=match.pk).update(**_columns(played))
    match.refresh_from_db()


def results_of(player: User) -> Iterator[dict[str, Any]]:
    """For the player's own export, classes that they have left included."""
    mentioned = Q(first__icontains=str(player.pk)) | Q(second__icontains=str(player.pk))
    for match in Match.objects.filter(mentioned).select_related("classroom").iterator():
        if player.pk in (*match.first, *match.second):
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


def _columns(played: Played) -> dict[str, Any]:
    return {
        "day": played.day,
        "first": list(played.first),
        "second": list(played.second),
        "result": played.result,
    }
