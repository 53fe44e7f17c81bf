from coaching.cards.peers import peers_of
from games.record import Site, Speed
from games.scales import Scale
from tests.coaching.made_up import WIN, store


def test_a_player_is_compared_only_with_their_own_site_speed_and_rating():
    assert peers_of(Scale(Site.CHESSCOM, Speed.RAPID), 1050).group.label == "Chess.com players rated 800–1199"
    assert (
        peers_of(Scale(Site.LICHESS, Speed.BULLET), 1700).group.label
        == "Lichess bullet players rated 1600–1999"
    )
    assert peers_of(Scale(Site.LICHESS, Speed.BLITZ), 400) is None
    assert peers_of(Scale(Site.OTHER, Speed.CLASSICAL), 1500) is None


def test_a_cards_page_sets_the_players_rate_beside_their_peers(signed_in, player):
    store(player, [WIN] * 4 + ["hanging_piece"] * 6)
    peers = peers_of(Scale(Site.LICHESS, Speed.BLITZ), 1500).rates["hanging_piece"]
    page = signed_in.get("/players/ada/habits/hanging_piece/").text
    assert "60% of your games" in page
    assert f"{peers.value:.0%}" in page
