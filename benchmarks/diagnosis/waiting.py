"""How soon a newcomer is told something: ELOCOACH_DATA=SCRATCH python -m benchmarks.diagnosis.waiting FILE...

Each FILE is one player's games, uploaded in turn to a served site whose workers are at rest.
"""

import argparse
import time
from pathlib import Path

import requests

from benchmarks.diagnosis.archives import newest_games
from benchmarks.diagnosis.one_upload import TIMERS
from benchmarks.served import own_site, use_scratch_data

FOCUS_SECONDS = 60
POLL_SECONDS = 1
GIVE_UP_SECONDS = 1200


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", nargs="+", type=Path)
    parser.add_argument("--games", type=int, default=500)
    options = parser.parse_args()
    use_scratch_data(parser)
    kept = 0
    for archive in options.archives:
        games = newest_games(archive, options.games)
        with own_site() as site:
            card, early, last, seconds = _watch(site, games)
        kept += bool(early) and early == last
        print(
            f"{archive.name}: a card in {card:.1f} s; {early} at a minute, {last} at {seconds:.0f} s",
            flush=True,
        )
    print(f"The focus was kept for {kept} of {len(options.archives)}.")


def _watch(site: str, games: bytes) -> tuple[float, str, str, float]:
    """The seconds until a card has a number, the focus at a minute, the last focus, and all the seconds."""
    from accounts.models import User
    from accounts.personal_data import delete_account
    from accounts.tokens import create_token
    from coaching.cards.overview import overview_of, shown_focus

    player = User.objects.create_user("newcomer")
    signed = {"Authorization": f"Bearer {create_token(player, 'Benchmark')}"}
    requests.get(f"{site}/healthz", timeout=60).raise_for_status()
    began, card, early = time.perf_counter(), float("inf"), ""
    try:
        upload = {"file": ("games.pgn", games)}
        requests.post(f"{site}/api/v1/imports/", files=upload, headers=signed, timeout=60).raise_for_status()
        while time.perf_counter() - began < GIVE_UP_SECONDS:
            time.sleep(POLL_SECONDS if time.perf_counter() - began < FOCUS_SECONDS else 5 * POLL_SECONDS)
            if (overview := overview_of(player.pk)) is None:
                continue
            habit, seconds = shown_focus(player.pk, overview), time.perf_counter() - began
            focus = habit.key if habit else ""
            card = min(card, seconds) if overview.coaching.numbered else card
            early = focus if seconds <= FOCUS_SECONDS else early
            if not player.jobs.exclude(kind__in=TIMERS).exists():
                return card, early, focus, seconds
        raise SystemExit("The diagnosis was not finished in twenty minutes.")
    finally:
        delete_account(player)


if __name__ == "__main__":
    main()
