import pytest
import requests
from allauth.socialaccount.providers.lichess.views import LichessOAuth2Adapter
from django.contrib.auth import get_user

from games.models import ChessSite
from tests.games.archives import made_up
from tests.games.sites.fake_site import Reply

LOGIN = "/accounts/lichess/login/"


@pytest.fixture
def sign_in(db, fake, client, monkeypatch):
    # allauth reads these from the settings once, on import.
    routes = {"authorize_url": "/oauth", "access_token_url": "/api/token", "profile_url": "/api/account"}
    for name, path in routes.items():
        monkeypatch.setattr(LichessOAuth2Adapter, name, fake.url + path)
    ChessSite.objects.create(site="lichess", sign_in=True)

    def there_and_back(name):
        fake.signed_in = name
        consent = requests.get(client.post(LOGIN).url, allow_redirects=False, timeout=60)
        return client.get(consent.headers["Location"], follow=True)

    return there_and_back


def test_it_is_off_until_the_admin_turns_it_on(db, client):
    assert "Sign in with Lichess" not in client.get("/accounts/login/").text
    assert client.post(LOGIN).status_code == client.get(f"{LOGIN}callback/").status_code == 404
    ChessSite.objects.create(site="lichess", sign_in=True)
    assert "Sign in with Lichess" in client.get("/accounts/login/").text


def test_a_first_sign_in_makes_an_account_with_its_games(sign_in, fake, client, run_jobs):
    fake.add_games("player", made_up(2))
    sign_in("Player")
    run_jobs("imports")
    user = get_user(client)
    assert (user.username, user.games.count()) == ("Player", 2)
    assert not fake.requests[0].query.get("scope")
    client.logout()
    sign_in("Player")
    assert get_user(client) == user


def test_a_lichess_name_does_not_open_the_local_account_of_that_name(sign_in, client, player):
    sign_in(player.username)
    assert get_user(client).is_authenticated
    assert get_user(client) != player


def test_refusing_consent_signs_nobody_in(sign_in, client):
    assert sign_in("").status_code == 200
    assert not get_user(client).is_authenticated


def test_a_fault_at_lichess_is_explained(sign_in, fake, client):
    fake.answer_next(Reply(503), path="/api/token")
    assert "did not confirm who you are" in sign_in("Player").text
    assert not get_user(client).is_authenticated
