"""How long each page takes for the owner of one archive, in a throwaway database."""

import tempfile
import time
from importlib import import_module
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

import click
from django.test import Client

from benchmarks.scratch import use_database_in

REQUESTS = 20


@click.command()
@click.argument("file", type=Path)
def main(file: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        use_database_in(folder)
        import_module("elocoach.asgi")
        _measure(file)


def _measure(file: Path) -> None:
    player = import_module("accounts.models").User.objects.create_user("player")
    import_module("games.importing").start_import(player.pk, file.name, [file.read_bytes()])
    while import_module("jobs.worker").run_next("imports"):
        pass
    client = Client(SERVER_NAME="localhost")
    client.force_login(player)
    began = time.process_time()
    import_module("elocoach.pipeline").refresh_repertoire(player.pk)
    print(f"{player.games.count():,} games; the job took {time.process_time() - began:.1f} s CPU")
    rival = urlencode({"name": import_module("openings.pages.opponent").rivals_of(player.pk)[0][0]})
    client.get("/players/player/games/")
    pages = ("next/", "", "?colour=black&moves=e2e4", "map/", "trends/", "opening/?name=Sicilian+Defense")
    for page in (*pages, f"opponent/?{rival}"):
        wall, cpu = zip(
            *(_timed(client, f"/players/player/openings/{page}") for _ in range(REQUESTS)), strict=True
        )
        print(f"/{page:32} first {wall[0]:4.0f} ms, median {median(wall):4.0f} ms ({median(cpu):.0f} ms CPU)")


def _timed(client: Client, address: str) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    if (status := client.get(address).status_code) != 200:
        raise click.ClickException(f"{address} answered {status}.")
    return 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)


if __name__ == "__main__":
    main()
