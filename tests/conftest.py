import gc
import os
import shutil

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect, sync_playwright

from accounts.classes import create_class
from accounts.managed import create_managed
from jobs.queue import queues
from jobs.worker import run_next
from tests.clients import client_of
from tests.live import PASSWORD, LiveSite

# At Python's default, looking over a long run's objects for garbage is a large part of its time.
gc.set_threshold(50_000)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

PATIENCE_MILLISECONDS = 240_000
"""Only keeps a broken run from hanging."""


@pytest.fixture
def make_user(django_user_model):
    return lambda name, **fields: django_user_model.objects.create_user(name, password=PASSWORD, **fields)


@pytest.fixture
def player(make_user):
    return make_user("ada")


@pytest.fixture
def signed_in(client, player):
    """Django's test client, signed in as `player`."""
    client.force_login(player)
    return client


@pytest.fixture
def run_jobs(db):
    """Run the jobs that are due on the named queues, or on all, in this process."""

    def run(*names):
        while any(run_next(queue) for queue in names or queues()):
            pass

    return run


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One live site for all browser tests. Each signs up its own players."""
    with LiveSite(tmp_path_factory.mktemp("site")) as live:
        yield live


@pytest.fixture(scope="module")
def browser():
    """By module: Playwright keeps an event loop running, beside which Django refuses to use a database."""
    path = os.environ.get("CHROMIUM_PATH") or shutil.which("chromium")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def open_page(browser, site):
    """Opens a page in a browser profile of its own. A script error or a CSP refusal fails the test."""
    contexts, errors = [], []

    def open_one(**options):
        contexts.append(browser.new_context(**{"base_url": site.url, **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MILLISECONDS)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and errors.append(said.text))
        return page

    yield open_one
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture
def coach(make_user):
    return make_user("coach")


@pytest.fixture
def coaching(coach):
    """A test client of its own, signed in as `coach`."""
    return client_of(coach)


@pytest.fixture
def classroom(coach):
    return create_class(coach, "Juniors")


@pytest.fixture
def pupils(coach, classroom):
    """Three children in `classroom`, all on its ladder."""
    create_managed(coach, classroom, ["Ann Lee", "Bob Ray", "Zoë Müller"])
    return list(coach.managed.order_by("first_name"))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """`-m database` picks the tests whose result can depend on the database and the broker."""
    for item in items:
        if {"db", "transactional_db", "browser", "stack"} & set(item.fixturenames) or item.get_closest_marker(
            "django_db"
        ):
            item.add_marker("database")
        if "browser" in item.fixturenames:
            # On a loaded machine a browser can stall. The summary names each test that was run again.
            item.add_marker(pytest.mark.flaky(reruns=1, only_rerun="TimeoutError"))
