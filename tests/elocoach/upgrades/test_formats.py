"""Each format version opens whole: its data folder on SQLite, and its backup on Postgres."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.live import own_servers

HERE = Path(__file__).parent
RENAMED_JOBS = {"digest": "player_summary"}
WORKED_OUT = {"interval"}
"""Fields that are worked out when they are read, and so may differ from one release to the next."""
WORDED = {"explanation", "sentence"}
"""Beside phrases, these are worded when they are read, and only the phrases' facts must stay."""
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


def stored_by(version):
    text = (HERE / version / "contents.json").read_text()
    for old, new in RENAMED_JOBS.items():
        text = text.replace(f'"{old}"', f'"{new}"')
    return json.loads(text, object_hook=lasting)


def lasting(row):
    changing = WORKED_OUT | WORDED if row.get("phrases") else WORKED_OUT
    return {key: row[key] for key in row if key not in changing}


@pytest.fixture
def upgrade(tmp_path):
    """Opens a version's data in this release. Returns what is found there, and a way to run Python on it."""
    servers = own_servers()
    own = {"ELOCOACH_DATA": str(tmp_path), "DJANGO_SETTINGS_MODULE": "elocoach.settings"}

    def python(*words):
        environment = os.environ | servers | own
        return subprocess.check_output([sys.executable, *words], env=environment, text=True)

    def open_data(version):
        if servers:
            python("-m", "elocoach", "restore", HERE / version / "backup.zip")
        else:
            with zipfile.ZipFile(HERE / version / "data.zip") as data:
                data.extractall(tmp_path)
        return json.loads(python("-m", f"{__package__}.{version}.contents")), python

    return open_data


@pytest.mark.database
def test_version_1_has_every_game_review_drill_note_class_rating_and_job(upgrade):
    found, python = upgrade("version_1")
    for part, stored in stored_by("version_1").items():
        assert stored
        assert within(stored, found[part]) == stored, part
    afterwards = json.loads(python("-c", AFTERWARDS))
    assert afterwards == {"reviewed": 2, "failing": [], "claimed": 1, "results": [2, 0]}


@pytest.mark.database
def test_version_2_has_its_schedules_lessons_homework_repertoires_and_all_the_rest(upgrade):
    stored, (found, _python) = stored_by("version_2"), upgrade("version_2")
    for (_user, path, before), (*_asked, now) in zip(stored["replies"], found["replies"], strict=True):
        assert within(before, now) == before, path
    # Answered again after 23 hours and 50 minutes, which is a day.
    [stunted] = [pk for pk, drill in stored["drills"].items() if len(drill["answers"]) == 2]
    before, now = (side["drills"].pop(stunted) for side in (stored, found))
    assert now["stability"] > before["stability"] and now["due"] > before["due"]
    assert (now["answers"], now["grades"]) == (before["answers"], before["grades"])
    # Opening a repertoire of an older version asks for it to be made again.
    found["jobs"].remove(["repertoire", 2])
    for part in ("drills", "lines", "jobs"):
        assert stored[part]
        assert found[part] == stored[part], part
    due_with_the_other = stored["lines"]["a2a3 e7e5"]
    assert found["afterwards"] == {
        "failing": [],
        "unreviewed": 0,
        "newest_homework": 1,
        "line_brought_back": due_with_the_other,
    }
