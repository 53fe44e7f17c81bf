import pytest

from games.record import Site
from games.sites import open_site
from tests.games.sites.fake_site import FakeSite

CONTACT = "admin@example.org"


@pytest.fixture
def site():
    with FakeSite() as fake:
        fake.add_account("Player")
        yield fake


@pytest.fixture
def lichess(site):
    return open_site(Site.LICHESS, site.url, contact=CONTACT)


@pytest.fixture
def chesscom(site):
    return open_site(Site.CHESSCOM, site.url, contact=CONTACT)


@pytest.fixture(params=["lichess", "chesscom"])
def either(request):
    return request.getfixturevalue(request.param)
