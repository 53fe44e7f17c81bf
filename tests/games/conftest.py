import datetime as dt

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F

from games.linking import link_account
from games.models import ChessSite, LinkedAccount
from jobs.models import Job
from tests.games.sites.fake_site import FakeSite


@pytest.fixture
def fake(monkeypatch):
    """Stands in for both sites, with one account on each."""
    with FakeSite() as server:
        server.add_account("Player")
        for variable in ("LICHESS_URL", "CHESSCOM_URL"):
            monkeypatch.setenv(variable, server.url)
        monkeypatch.setenv("ELOCOACH_CONTACT", "admin@example.org")
        monkeypatch.delenv("LICHESS_TOKEN", raising=False)
        yield server


@pytest.fixture(params=["lichess", "chesscom"])
def where(request):
    return request.param


@pytest.fixture
def link(fake, player, run_jobs):
    def link_and_sync(site="lichess", name="player", owner=player):
        account = link_account(owner.pk, site, name)
        run_jobs("imports")
        return LinkedAccount.objects.get(pk=account.pk)

    return link_and_sync


@pytest.fixture
def later(run_jobs):
    """Let time pass, by moving every stored moment back, and run what has become due."""

    def wait(**duration):
        passed = dt.timedelta(**duration)
        Job.objects.update(available_at=F("available_at") - passed)
        ChessSite.objects.update(quiet_until=F("quiet_until") - passed)
        LinkedAccount.objects.update(asked=F("asked") - passed, synced=F("synced") - passed)
        run_jobs("imports")

    return wait


@pytest.fixture
def upload(signed_in, player, run_jobs):
    """Upload a file through the page, let it be read, and return its import."""

    def send(content, name="games.pgn"):
        data = content.encode() if isinstance(content, str) else content
        assert signed_in.post("/add/", {"uploads": SimpleUploadedFile(name, data)}).status_code == 302
        run_jobs("imports")
        return player.imports.first()

    return send
