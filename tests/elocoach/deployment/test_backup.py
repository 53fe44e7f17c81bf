import json
import os
import subprocess
import sys
import zipfile

import pytest

from tests import short_games
from tests.elocoach.deployment.visitor import Visitor
from tests.live import own_servers


@pytest.fixture(scope="module")
def backup(stack):
    """Of a site that is running."""
    player = Visitor(stack)
    player.upload(short_games.archive().encode())
    player.outcome()
    assert "Saved" in stack.run("elocoach", "backup", "backup.zip").stdout
    return stack.folder / "backup.zip"


def contents(path):
    with zipfile.ZipFile(path) as archive:
        tables = set(archive.namelist()) - {"manifest.json"}
        return {name: list(map(json.loads, archive.read(name).splitlines())) for name in tables}


@pytest.fixture
def elsewhere(tmp_path):
    """Runs elocoach on a new embedded installation."""
    own = {
        "ELOCOACH_DATA": str(tmp_path),
        "DATABASE_URL": "",
        "REDIS_URL": "",
        "DJANGO_SETTINGS_MODULE": "elocoach.settings",
    }
    return lambda *words, **environment: subprocess.run(
        [sys.executable, "-m", "elocoach", *words],
        env=os.environ | own | environment,
        capture_output=True,
        text=True,
    )


def test_every_row_survives_a_restore_and_where_it_runs_a_move_to_postgres(backup, elsewhere, tmp_path):
    assert len(contents(backup)["coaching.Review.jsonl"]) >= 10
    assert "Restored" in elsewhere("restore", backup).stdout
    again = elsewhere("restore", backup)
    assert (again.returncode, "has accounts" in again.stderr) == (2, True)
    last = {"DATABASE_URL": own_servers()["DATABASE_URL"]} if os.environ.get("DATABASE_URL") else {}
    if last:
        assert "Restored" in elsewhere("move", last["DATABASE_URL"]).stdout
    elsewhere("backup", tmp_path / "last.zip", **last)
    assert contents(tmp_path / "last.zip") == contents(backup)


def test_a_backup_from_an_earlier_release_is_migrated(elsewhere, tmp_path):
    user = {
        "id": 7,
        "username": "old",
        "password": "!",
        "date_joined": "2024-01-01T00:00:00Z",
        "is_demo": False,
    }
    manifest = {"format": 1, "migrations": [["accounts", "0001_initial"]], "rows": {"accounts.User": 1}}
    with zipfile.ZipFile(tmp_path / "old.zip", "w") as archive:
        archive.writestr("manifest.json", json.dumps(manifest))
        archive.writestr("accounts.User.jsonl", json.dumps(user))
    assert "Restored 1" in elsewhere("restore", tmp_path / "old.zip").stdout
    elsewhere("backup", tmp_path / "new.zip")
    (row,) = contents(tmp_path / "new.zip")["accounts.User.jsonl"]
    assert row.items() >= {**user, "managed_by_id": None}.items()


def test_a_cut_backup_is_refused_in_one_line(backup, elsewhere, tmp_path):
    (tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:-200])
    refused = elsewhere("restore", tmp_path / "cut.zip")
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
    assert "not a whole EloCoach backup" in refused.stderr
