"""What a site does when its operator sets as little as they can."""

import datetime as dt
import io
import os
import re
import runpy
import tomllib
import urllib.request
import zipfile

import chess
import pytest
import yaml
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.utils import timezone

from accounts.models import Submission
from elocoach import environment, front_end, licences
from jobs import leases
from jobs.models import Job
from jobs.queue import enqueue
from jobs.worker import run_next
from practice import trials
from practice.models import Exercise, Schedule, Trial

ROOT = licences.ROOT
MOVE = ("/api/v1/trials/", {"fen": chess.STARTING_FEN, "moves": ["e2e4"]}, "application/json")


def test_https_counts_its_proxy_and_commits_the_domain_to_nothing(monkeypatch):
    monkeypatch.setenv("ELOCOACH_URL", "https://chess.example")
    monkeypatch.setenv("ELOCOACH_PROXIES", "0")
    found = runpy.run_path(ROOT / "elocoach" / "settings.py")
    assert found["ALLAUTH_TRUSTED_PROXY_COUNT"] == 1
    assert {name: value for name, value in found.items() if "HSTS" in name} == {"SECURE_HSTS_SECONDS": 3600}


@pytest.mark.parametrize(
    ("name", "value"),
    [("ELOCOACH_URL", "chess.example"), ("ELOCOACH_DEMO", "of"), ("ELOCOACH_PROXIES", "one")],
)
def test_a_setting_that_is_not_understood_stops_the_start(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name):
        runpy.run_path(ROOT / "elocoach" / "settings.py")


def test_compose_passes_on_every_setting_in_the_manual():
    manual = "".join((ROOT / "docs" / page).read_text() for page in ("operating.md", "games.md"))
    named = set(re.findall(r"`((?:ELOCOACH|LICHESS|CHESSCOM|EMAIL|NPM)_\w+)`", manual))
    passed = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]["web"]["environment"]
    not_for_containers = {f"ELOCOACH_{name}" for name in ("DATA", "HOST", "PORT", "IDLE_SECONDS", "PUBLISH")}
    assert named - set(passed) == not_for_containers


def test_downloads_have_root_certificates_where_python_has_none(monkeypatch):
    for variable in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(variable, os.devnull)
    assert front_end.trusted_roots().get_ca_certs()


def test_on_macos_no_fork_has_to_ask_the_system_for_proxies(monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(environment.sys, "platform", "darwin")
    environment.settle_proxies()
    assert urllib.request.getproxies_environment() == {"no": "localhost,127.0.0.1"}


@pytest.mark.django_db
def test_the_footer_leads_to_the_licences_and_the_sites_own_source(client, settings):
    assert 'href="/licences/"' in client.get("/").text
    settings.SOURCE_URL = "https://code.example/fork"
    page = client.get("/licences/").text
    assert ("AFFERO" in page, "/source.zip" in page, settings.SOURCE_URL in page) == (True, True, True)
    names = zipfile.ZipFile(io.BytesIO(client.get("/source.zip").getvalue())).namelist()
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]
    assert {name.split("/")[1] for name in names} == {*wheel["packages"], *licences.CHECKOUT_ONLY}


def test_visitors_neither_fill_the_engines_line_nor_go_before_a_member(client, player):
    replies = [client.post(*MOVE).status_code for _ in range(trials.MOST_WAITING + 1)]
    assert replies[-2:] == [202, 429]
    client.force_login(player)
    assert client.post(*MOVE).status_code == 202
    assert leases.claim("interactive").player == player


def test_a_killed_workers_move_is_answered_by_the_next_long_before_its_review_is(client, player, monkeypatch):
    client.force_login(player)
    address = f"/api/v1/trials/{trials.start_trial(chess.STARTING_FEN, ['e2e4'], player.pk).key}/"
    enqueue("review", 1, player.pk)
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    # A killed worker leaves its claim behind, and renews nothing.
    assert leases.claim("interactive") and leases.claim("reviews") and not run_next("interactive")
    now += dt.timedelta(seconds=2)
    assert (run_next("interactive"), run_next("reviews")) == (True, False)
    assert client.get(address).json()["answer"]["good"]


def test_what_has_expired_is_cleared_again_and_again_and_nothing_else_is(player, run_jobs):
    now, year = timezone.now(), dt.timedelta(days=365)
    for name, age in (("old", year), ("new", -year)):
        Session.objects.create(session_key=name, expire_date=now - age)
        Submission.objects.create(key=name)
        Submission.objects.filter(key=name).update(created=now - age)
        Trial.objects.filter(pk=Trial.objects.create(fen=name, moves=[]).pk).update(created=now - age)
        cache.set(name, 1, -age.total_seconds())
    Exercise.objects.create(fen="unused")
    Exercise.objects.create(fen="own", owner=player)
    Exercise.objects.create(fen="library", habit="rushing")
    Schedule.objects.create(player=player, exercise=Exercise.objects.create(fen="set"))
    enqueue("clear_expired", 0, None)
    run_jobs("models")
    assert [Session.objects.get().pk, Submission.objects.get().pk, Trial.objects.get().fen] == ["new"] * 3
    assert set(Exercise.objects.values_list("fen", flat=True)) == {"own", "library", "set"}
    with connection.cursor() as cursor:
        cursor.execute("SELECT cache_key FROM cache")
        assert cursor.fetchall() == [(":1:new",)]
    assert Job.objects.get(kind="clear_expired", error="").available_at > now
