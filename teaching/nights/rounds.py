"""Pairing a club night's next round, and taking it back."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.classes import lock_class
from accounts.models import User
from accounts.refusal import Refused
from play.changing import changing, end
from play.models import LiveGame
from play.starting import Terms, new_game
from push.notices import notify
from ratings.ladder import Ladder
from ratings.round_robin import round_robin_round
from ratings.swiss import MOST_PLAYERS, swiss_round
from teaching.models import ClubNight, NightBoard
from teaching.nights.table import Table

MOST_ROUNDS = 30


@transaction.atomic
def pair_round(
    coach: User, night: ClubNight, number: int, present: Collection[int], on_site: Collection[int]
) -> None:
    """Pair round `number` among the students who are present. Two who are both `on_site` play on the site.

    Whoever is new joins on no points, and whoever is left out misses this round only.
    """
    lock_class(night.classroom)
    _check_turn(Table(night), number)
    rungs = [rung for rung in Ladder(night.classroom, coach).standings() if rung.player in present]
    if not 2 <= len(rungs) <= MOST_PLAYERS:
        raise Refused(_("A round needs from 2 to %(most)d players.") % {"most": MOST_PLAYERS})
    entries = [
        night.entries.update_or_create(
            student_id=rung.player,
            defaults={"on_site": rung.player in on_site},
            create_defaults={"on_site": rung.player in on_site, "strength": rung.skill.mu},
        )[0]
        for rung in rungs
    ]
    table, pair = Table(night), swiss_round if night.system == ClubNight.System.SWISS else round_robin_round
    games, resting = pair(table.crosstable, {entry.pk for entry in entries})
    if not games:
        raise Refused(_("Everyone who is here has played everyone else."))
    for white, black in ((table.entries[one], table.entries[other]) for one, other in games):
        board = NightBoard(night=night, round=number, day=coach.today, white=white, black=black)
        if white.on_site and black.on_site:
            terms = Terms(base=night.base, increment=night.increment)
            board.live = new_game(
                white.student, black.student, terms, stage=LiveGame.Stage.PLAYING, paired=True
            )
        board.save()
    for entry in resting:
        night.boards.create(round=number, day=coach.today, white_id=entry)
    notify("class", night.classroom_id)


@transaction.atomic
def take_back_round(night: ClubNight, number: int) -> None:
    """Undo the last round's pairing, unless it has results. Its games on the site are called off."""
    for game in LiveGame.objects.filter(pk__in=night.boards.filter(round=number).values("live")).under_way():
        with changing(game):
            if game.stage == game.Stage.PLAYING:
                end(game, "*", LiveGame.Reason.CALLED_OFF)
    lock_class(night.classroom)
    table = Table(night)
    if number != len(table.rounds):
        raise Refused(_("That is no longer the last round."))
    if any(board.result for board in table.last_round):
        raise Refused(_("This round has results. Clear them first."))
    night.boards.filter(round=number).delete()
    night.entries.exclude(pk__in=night.boards.values("white")).exclude(
        pk__in=night.boards.exclude(black=None).values("black")
    ).delete()
    notify("class", night.classroom_id)


def _check_turn(table: Table, number: int) -> None:
    if number != len(table.rounds) + 1:
        raise Refused(
            _("Round %(number)d is not the next one. The page now shows where things stand.")
            % {"number": number}
        )
    if number > MOST_ROUNDS:
        raise Refused(_("A club night has at most %(limit)d rounds.") % {"limit": MOST_ROUNDS})
    if boards := table.open_boards:
        names = "; ".join(f"{board.row.white} – {board.row.black}" for board in boards)
        raise Refused(_("There is no result yet for %(boards)s.") % {"boards": names})
