"""Load: ELOCOACH_DATA=SCRATCH python -m benchmarks.load ARCHIVE

ARCHIVE is one player's games. Set DATABASE_URL and REDIS_URL to measure the production stack. An empty
database is filled with a simulated population first, and is used again by the next run. On Postgres,
filling it takes a superuser, and 10 GB of disk.
"""

import argparse
import time
from importlib import import_module
from pathlib import Path

import django
import requests
from django.apps import apps
from django.db import connection

from benchmarks.served import own_site, use_scratch_data


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--games", type=int, default=500_000)
    parser.add_argument("--largest", type=int, default=50_000, help="games in the largest account")
    parser.add_argument("--backlog", type=int, default=5000, help="losses that one player has waiting")
    parser.add_argument("--visits", type=int, default=100, help="to each page, for each kind of account")
    options = parser.parse_args()
    use_scratch_data(parser)
    population, visits = (import_module(f"benchmarks.load.{name}") for name in ("population", "visits"))
    users = population.User.objects
    if not users.filter(username="coach").exists():
        if users.exists():
            parser.error("This database has other accounts. Use an empty one.")
        population.populate(options.archive, options.players, options.games, options.largest, options.backlog)
    games, size = apps.get_model("games.Game").objects.count(), _database_bytes()
    counts = f"{users.count():,} accounts, {games:,} games"
    print(f"{connection.display_name}: {counts}, {size / 1e9:.1f} GB, {size / games:,.0f} bytes a game")
    with own_site() as site:
        population.queue_backlog()
        _wait_until_busy(site, visits.Review.objects)
        visits.time_every_page(site, options.visits)
        visits.time_newcomer(site, options.archive)


def _wait_until_busy(site: str, reviews: "django.db.models.Manager[django.db.models.Model]") -> None:
    before, deadline = reviews.count(), time.monotonic() + 600
    while reviews.count() < before + 4:
        if time.monotonic() > deadline:
            raise SystemExit("No review was made in ten minutes.")
        time.sleep(2)
    requests.get(f"{site}/healthz", timeout=60).raise_for_status()


def _database_bytes() -> int:
    sqlite = "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
    with connection.cursor() as cursor:
        cursor.execute(
            sqlite if connection.vendor == "sqlite" else "SELECT pg_database_size(current_database())"
        )
        return int(cursor.fetchone()[0])


if __name__ == "__main__":
    main()
