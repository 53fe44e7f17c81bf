"""What the first release stored opens whole, on SQLite and on Postgres."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.live import own_servers

HERE = Path(__file__).parent
STORED = json.loads((HERE / "contents.json").read_text())
AFTERWARDS = """
import django, json
django.setup()
from accounts.models import User
from games.aliases import claim_skipped, remember
from jobs.models import Job
from jobs.worker import run_next
from ratings.recording import results_of

while run_next("imports") or run_next("reviews"):
    pass
player, waiting = (User.objects.get(username=f"simulated-{name}") for name in ("player", "waiting"))
remember(player.pk, "Simulated A")
print(json.dumps({
    "reviewed": waiting.games.filter(review__isnull=False).count(),
    "failing": list(Job.objects.exclude(error="").values_list("error", flat=True)),
    "claimed": claim_skipped(player.pk),
    "results": [len(list(results_of(one))) for one in (player, User.objects.create_user("newcomer"))],
}))
"""


def within(old, new):
    """`new`, less the fields that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: within(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(within, old, new))
    return pytest.approx(new) if isinstance(new, float) else new


@pytest.mark.database
@pytest.mark.parametrize("source", ["data folder", "backup"])
def test_every_game_review_drill_note_class_rating_and_job_is_there(source, tmp_path):
    servers = own_servers()
    environment = (
        os.environ | servers | {"ELOCOACH_DATA": str(tmp_path), "DJANGO_SETTINGS_MODULE": "elocoach.settings"}
    )

    def python(*words, **changes):
        return subprocess.check_output([sys.executable, *words], env=environment | changes, text=True)

    if source == "backup":
        python("-m", "elocoach", "restore", HERE / "backup.zip")
    else:
        with zipfile.ZipFile(HERE / "data.zip") as data:
            data.extractall(tmp_path)
        if servers:
            python("-m", "elocoach", "move", servers["DATABASE_URL"], DATABASE_URL="")
    found = json.loads(python("-m", "tests.elocoach.upgrades.contents"))
    for part, stored in STORED.items():
        assert stored
        assert within(stored, found[part]) == stored, part
    afterwards = json.loads(python("-c", AFTERWARDS))
    assert afterwards == {"reviewed": 2, "failing": [], "claimed": 1, "results": [2, 0]}
