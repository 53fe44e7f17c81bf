import pytest

from games.linking import MOST_ACCOUNTS, link_account
from games.models import ChessSite
from tests.games.archives import made_up, pgn_of
from tests.games.sites.made_up import MadeUpGame


@pytest.fixture
def type_name(fake, signed_in, run_jobs):
    def submit(username, site="lichess"):
        reply = signed_in.post("/add/", {"site": site, "username": username})
        run_jobs("imports")
        return reply

    return submit


def test_a_name_typed_in_any_way_is_linked_once(fake, type_name, player):
    fake.add_games("player", made_up(2))
    for typed in ("pLAYER", " @player ", "https://lichess.org/@/Player/all"):
        assert type_name(typed).url == "/players/ada/"
    assert (player.linked_accounts.get().name, player.games.count()) == ("Player", 2)


@pytest.mark.parametrize("typed", ["two words", "../player", "<b>", "x"])
def test_what_cannot_be_a_username_is_refused_before_any_request(fake, type_name, player, typed):
    assert "only letters, digits" in type_name(typed).text
    assert not fake.requests
    assert not player.imports.exists()


def test_the_right_name_replaces_a_mistyped_one(type_name, player):
    type_name("plyaer")
    type_name("player")
    assert [source.name for source in player.imports.all()] == ["Player (Lichess)"]


def test_only_so_many_accounts_can_be_linked(fake, type_name, player):
    for number in range(MOST_ACCOUNTS):
        fake.add_account(f"name{number}")
        type_name(f"name{number}")
    assert "Unlink one first" in type_name("player").text
    assert player.linked_accounts.count() == MOST_ACCOUNTS


def test_sync_now_works_at_most_once_a_minute(fake, link, later, signed_in, player):
    account = link()
    fake.add_games("player", made_up(2))
    assert "less than a minute" in signed_in.post(f"/linked/{account.pk}/sync/", follow=True).text
    later(seconds=61)
    signed_in.post(f"/linked/{account.pk}/sync/")
    assert "Syncing" in signed_in.get("/linked/").text
    later(seconds=0)
    assert player.games.count() == 2


def test_deleting_its_import_unlinks_an_account(fake, link, later, signed_in, player):
    fake.add_games("player", made_up(2))
    signed_in.post(f"/imports/{link().source_id}/delete/")
    later(days=1)
    assert (player.games.count(), player.linked_accounts.count()) == (0, 0)
    assert not player.jobs.filter(queue="imports").exists()


def test_an_admin_turns_a_site_off(fake, link, later, type_name, client, player):
    link("chesscom")
    player.is_staff = player.is_superuser = True
    player.save()
    assert "Chess.com" in client.get("/admin/games/chesssite/").text
    client.post("/admin/games/chesssite/chesscom/change/", {"contact": ""})
    fake.requests.clear()
    later(days=1)
    assert "turned off" in type_name("other", "chesscom").text
    assert fake.requests == []
    assert 'value="chesscom"' not in client.get("/add/").text
    assert type_name("player").status_code == 302


def test_a_sync_that_was_waiting_says_that_its_site_was_turned_off(fake, player, run_jobs):
    account = link_account(player.pk, "lichess", "player")
    ChessSite.objects.create(site="lichess", syncing=False)
    run_jobs("imports")
    account.source.refresh_from_db()
    assert account.source.error.startswith("The admin has turned off syncing from Lichess.")
    assert fake.requests == []


def test_the_admins_contact_goes_to_the_site(fake, link):
    ChessSite.objects.create(site="lichess", contact="club@example.org")
    link()
    assert fake.requests[0].headers["User-Agent"] == "EloCoach (contact: club@example.org)"


def test_nobody_else_can_touch_a_link(link, signed_in, make_user):
    account = link(owner=make_user("bob"))
    for path in (f"/linked/{account.pk}/sync/", f"/linked/{account.pk}/unlink/"):
        assert signed_in.post(path).status_code == 404
    assert "Player" not in signed_in.get("/linked/").text


def test_with_no_contact_set_chesscom_is_given_the_players_username(fake, link, monkeypatch):
    for variable in ("ELOCOACH_CONTACT", "ELOCOACH_URL"):
        monkeypatch.delenv(variable, raising=False)
    link("chesscom")
    assert {one.headers["User-Agent"] for one in fake.requests} == {"EloCoach (contact: username player)"}


def test_a_strangers_name_goes_with_its_import_and_a_loss_to_them_is_a_loss(
    fake, link, signed_in, player, upload
):
    lost, lost_later = (MadeUpGame(black="stranger") for _ in range(2))
    fake.add_account("Stranger")
    for name in ("stranger", "player"):
        fake.add_games(name, [lost])
    mistake = link(name="stranger").source
    link()
    signed_in.post(f"/imports/{mistake.pk}/delete/")
    upload(pgn_of([lost_later]))
    assert [alias.name for alias in player.aliases.all()] == ["Player"]
    assert [game.outcome for game in player.games.all()] == ["loss", "loss"]


def test_a_deleted_game_stays_away_when_its_account_is_linked_again(fake, link, where, signed_in, player):
    fake.add_games("player", made_up(2))
    account = link(where)
    signed_in.post(f"/games/{player.games.first().pk}/delete/")
    signed_in.post(f"/linked/{account.pk}/unlink/")
    link(where)
    assert player.games.count() == 1
