import json
import os
import subprocess
import sys
import tomllib
import zipfile
from itertools import product

import pytest
import requests
from django.core.management import call_command
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from elocoach.front_end import IMPORT_MAP
from tests import short_games
from tests.elocoach.deployment.stacks import ROOT, Stack, compose_command
from tests.servers import wait_for

MACHINES = [
    {"sys_platform": system, "platform_machine": machine}
    for system, machine in (("linux", "x86_64"), ("darwin", "x86_64"), ("darwin", "arm64"))
]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


@pytest.mark.parametrize("extra", ["", "test", "torch"])
def test_the_pinned_requirements_agree_with_pyproject(extra):
    files = {"requirements.txt", f"requirements{extra and '-'}{extra}.txt"}
    lines = [line for name in files for line in (ROOT / name).read_text().splitlines()]
    pins = [Requirement(line) for line in lines if line and line[0] not in "#-"]
    assert all(str(pin.specifier).startswith("==") for pin in pins)
    wishes = map(Requirement, PROJECT["optional-dependencies"][extra] if extra else PROJECT["dependencies"])
    for wanted, machine in product(wishes, MACHINES):
        if not wanted.marker or wanted.marker.evaluate(machine):
            named = [pin for pin in pins if canonicalize_name(pin.name) == canonicalize_name(wanted.name)]
            (pin,) = [pin for pin in named if not pin.marker or pin.marker.evaluate(machine)]
            assert str(pin.specifier)[2:] in wanted.specifier


@pytest.mark.parametrize(("others", "chosen"), [(["python3.12"], "python3.12"), ([], "python3")])
def test_run_prefers_a_python_that_has_wheels(tmp_path, others, chosen):
    for name in ("python3", *others):
        minor = name.partition(".")[2] or 15
        pretend = f"import sys; sys.version_info = (3, {minor}, 0)"
        (tmp_path / name).write_text(f'#!/bin/sh\nexec {sys.executable} -S -c "{pretend}; $2"\n')
        (tmp_path / name).chmod(0o700)
    script = f"PATH={tmp_path}; source {ROOT}/scripts/setup.sh; find_python"
    assert subprocess.check_output(["bash", "-c", script], text=True).strip() == chosen


def test_compose_accepts_the_file():
    if not (command := compose_command()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Docker Compose is not installed.")
    subprocess.run([*command, "--profile", "gpu", "config", "--quiet"], cwd=ROOT, check=True)


def test_djangos_deployment_check_is_clean_behind_https(tmp_path):
    environment = os.environ | {"ELOCOACH_DATA": str(tmp_path), "ELOCOACH_URL": "https://chess.example"}
    command = [sys.executable, ROOT / "manage.py", "check", "--deploy", "--fail-level=WARNING"]
    subprocess.run([*command, "--settings=elocoach.settings"], env=environment, check=True)


def test_the_models_need_no_new_migration(db, settings):
    # The tests' own database is made without migrations, which hides them from this check.
    settings.MIGRATION_MODULES = {}
    call_command("makemigrations", check=True, dry_run=True)


def test_a_wheel_serves_and_reports_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    (tmp_path / "games.pgn").write_text(short_games.archive())
    # -S skips the .pth file through which the checkout could stand in for something that the wheel lacks.
    libraries = [str(tmp_path / "installed"), *(path for path in sys.path if path.endswith("site-packages"))]
    elocoach = [sys.executable, "-S", "-m", "elocoach"]
    with Stack(tmp_path) as stack:
        stack.environment |= {"PYTHONPATH": os.pathsep.join(libraries), "ELOCOACH_DEMO": "on"}
        stack.launch("site", [*elocoach, "serve", "--workers", "0"])
        report = json.loads(stack.run(*elocoach, "report", "games.pgn", "--json").stdout)
        predicted = stack.run(
            *elocoach, "moves", "predict", "7k/8/8/8/8/8/8/K7 w - - 0 1", "--rating=1500", "--json"
        )
        wait_for(stack.answers, what="the site")
        for path in (
            "/demo/",
            "/players/demo/openings/map/",
            "/static/css/site.css",
            *json.loads(IMPORT_MAP)["imports"].values(),
            "/static/admin/css/base.css",
        ):
            assert requests.get(stack.url + path).status_code == 200
    assert report["cards"][0]["headline"] == "Worth up to ~75 Elo"
    assert set(json.loads(predicted.stdout)["moves"]) == {"a1a2", "a1b1", "a1b2"}
