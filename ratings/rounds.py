"""A club night's rounds: pairing those present, and taking each board's result."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.refusal import Refused
from ratings import recording
from ratings.careers import Played
from ratings.ladder import Ladder, Proposal
from ratings.models import Pairing, Round
from ratings.pairing import Fixture
from ratings.trueskill import Result

KEPT_ROUNDS = 500


class Unfinished(Refused):
    """The coach is to say whether the boards that have no result are given up."""


@dataclass(frozen=True)
class Board:
    id: int
    proposal: Proposal
    result: str | None


@dataclass(frozen=True)
class ShownRound:
    round: Round
    games: list[Board]
    resting: str | None

    @property
    def present(self) -> set[int]:
        sides = (
            side for one in self.games for side in (one.proposal.fixture.first, one.proposal.fixture.second)
        )
        return {*(player for side in sides for player in side), *filter(None, [self.round.resting_id])}


@transaction.atomic
def start_round(
    ladder: Ladder, present: Collection[int], *, teams: bool, replace: bool = False
) -> ShownRound:
    """Pair a round. It raises Unfinished while a board has no result, unless `replace` gives those up."""
    ladder.lock()
    today, last = timezone.localdate(), latest_round(ladder)
    if last and (unfinished := [one for one in last.games if not one.result]):
        if not replace:
            boards = "; ".join(f"{one.proposal.first} – {one.proposal.second}" for one in unfinished)
            raise Unfinished(_("The last round has no result yet for %(boards)s.") % {"boards": boards})
        last.round.pairings.filter(match=None).delete()
        if len(unfinished) == len(last.games):
            last.round.delete()
    fixtures, resting = ladder.fixtures(present, teams=teams)
    new = ladder.classroom.rounds.create(day=today, resting_id=resting)
    for fixture in fixtures:
        pairing = new.pairings.create()
        pairing.first.set(fixture.first)
        pairing.second.set(fixture.second)
    Round.objects.filter(
        pk__in=list(ladder.classroom.rounds.values_list("pk", flat=True)[KEPT_ROUNDS:])
    ).delete()
    return _shown(ladder, new)


def latest_round(ladder: Ladder) -> ShownRound | None:
    found = ladder.classroom.rounds.first()
    return _shown(ladder, found) if found else None


@transaction.atomic
def record_board(ladder: Ladder, pairing_id: int, result: Result) -> None:
    """A board has one result, so a second corrects the first."""
    ladder.lock()
    pairing = Pairing.objects.filter(pk=pairing_id, round__classroom=ladder.classroom).first()
    if pairing is None:
        raise Refused(_("That round has been withdrawn meanwhile."))
    fixture = _fixture(pairing)
    played = Played(pairing.round.day, list(fixture.first), list(fixture.second), result)
    if pairing.match:
        recording.correct(ladder, pairing.match, played)
    else:
        match = recording.record(ladder, played)
        Pairing.objects.filter(match=match).update(match=None)
        Pairing.objects.filter(pk=pairing.pk).update(match=match)


def _shown(ladder: Ladder, made: Round) -> ShownRound:
    """A round as it is shown, without any board that has lost a whole side to deleted accounts."""
    pairings = made.pairings.select_related("match").prefetch_related("first", "second")
    whole = [(one, fixture) for one in pairings if (fixture := _fixture(one)).first and fixture.second]
    proposals = ladder.proposals([fixture for _one, fixture in whole])
    games = [
        Board(one.pk, proposal, one.match.result if one.match else None)
        for (one, _same), proposal in zip(whole, proposals, strict=True)
    ]
    return ShownRound(made, games, ladder.team_name([made.resting_id]) if made.resting_id else None)


def _fixture(pairing: Pairing) -> Fixture:
    return Fixture(*(tuple(one.pk for one in side.all()) for side in (pairing.first, pairing.second)))
