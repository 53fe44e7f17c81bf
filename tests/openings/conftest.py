import pytest

from games.importing import start_import
from jobs.models import Job
from jobs.worker import run_next
from tests.openings.made_up import network_of, pgn, two_schools


@pytest.fixture(scope="session")
def schools():
    return network_of(two_schools())


@pytest.fixture
def bring(run_jobs, settle):
    """Import a player's games and let their repertoire be made."""

    def bring_games(player, games, owner="Ada"):
        source = start_import(player.pk, "games.pgn", [pgn(games).encode()])
        source.owner_name = owner
        source.save()
        run_jobs("imports")
        settle()
        return source

    return bring_games


@pytest.fixture
def settle(db):
    """Run the jobs of the named kinds and those that make the repertoire. All others are dropped."""

    def run(*kinds):
        while True:
            Job.objects.exclude(kind__in=["plan_reviews", "repertoire", *kinds]).delete()
            if not run_next("reviews"):
                return

    return run
