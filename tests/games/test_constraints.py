import pytest
from django.db import IntegrityError, transaction

from games.linking import link_account
from games.models import Import, LinkedAccount
from games.record import Site, Speed
from games.scales import Scale, recent_rating
from tests.coaching.made_up import WIN, store


@pytest.mark.parametrize("column", ["outcome", "speed"])
def test_a_games_outcome_and_speed_come_from_their_lists(player, column):
    store(player, [WIN])
    with pytest.raises(IntegrityError), transaction.atomic():
        player.games.update(**{column: "other"})


def test_an_account_is_linked_once_whatever_its_case(player):
    link_account(player.pk, "lichess", "Some-Name")
    source = Import.objects.create(player=player)
    with pytest.raises(IntegrityError), transaction.atomic():
        LinkedAccount.objects.create(player=player, source=source, site="lichess", name="some-name")


def test_a_recent_rating_keeps_to_one_scale():
    blitz, daily = Scale(Site.CHESSCOM, Speed.BLITZ), Scale(Site.LICHESS, Speed.DAILY)
    games = [(blitz, 1000), (daily, 1900), (blitz, 1010), (daily, 1950), (blitz, 1500), (daily, None)]
    assert (recent_rating(games), recent_rating([])) == (1010, None)
