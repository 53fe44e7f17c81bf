"""A teacher edits the course's files."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from elocoach.cli import elocoach
from practice.course import units
from practice.course.answers import FILE_NAME
from practice.course.progress import begin, exercise_slots
from practice.course.standing import standing_of
from tests.practice.course.pupil import do_exercises, take_check

ROOT = Path(__file__).parents[3]


@pytest.fixture
def edit(tmp_path, monkeypatch):
    """The site runs on a course of three units, and `edit` replaces text in one."""
    (level := tmp_path / "1-mine").mkdir()
    shutil.copy(units.FOLDER / FILE_NAME, tmp_path)
    for key in ("rook", "mate", "fork"):
        shutil.copy(units.course().units[key].path, level)
    (level / "level.toml").write_text(
        'title = "Mine"\ncan = "It."\nrating = 0\nplacement = ["rook", "mate", "fork"]'
    )
    monkeypatch.setattr(units, "FOLDER", tmp_path)

    def replace(key, old, new):
        [path] = level.glob(f"*-{key}.toml")
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new, 1))
        units.course.cache_clear()

    units.course.cache_clear()
    yield replace
    units.course.cache_clear()


def run(*words):
    result = CliRunner().invoke(elocoach, ["course", *map(str, words)])
    return result.exit_code, result.output


@pytest.mark.parametrize(
    ("key", "old", "new", "cause"),
    [
        ("rook", 'title = "The rook"', 'title = "The rook', "line 1"),
        ("rook", "remember =", "remembr =", "unknown field `remembr`"),
        ("rook", 'kind = "take"', 'kind = "grab"', "exercise 5.kind"),
        ("rook", 'squares = "c7"', 'squares = "c9"', "exercise 1: c9 is not a square"),
        ("rook", 'move = "Rd7"', 'move = "Re7"', "example 1: Re7 is not a legal move"),
        ("rook", "8/8/8/8/8/8/2R5/8", "8/8/8/8/8/8/2B5/8", "exercise 1: no safe way"),
        ("mate", "7k/6pp/", "7k/6p1/", "exercise 1: no move answers it"),
        ("mate", 'task = "mate"', 'task = "win it"', "exercise 1: its task must be one of"),
        ("fork", 'task = "fork"', 'task = "pin"', "exercise 1: its moves do not show pin"),
        ("fork", "Nf6+ Kf7 Nxd7", "Nf6+ Kg7 Nxd7", "run `elocoach course build`"),
    ],
)
def test_a_fault_is_named_with_its_file_and_cause(edit, tmp_path, key, old, new, cause):
    edit(key, old, new)
    status, output = run("check", tmp_path)
    assert (status, f"-{key}.toml: " in output, cause in output) == (2, True, True), output


def test_building_answers_a_new_position_and_refuses_a_wrong_answer(edit, tmp_path):
    edit("fork", "Nf6+ Kf7 Nxd7", "Nf6+ Kg7 Nxd7")
    assert run("build", tmp_path) == (
        0,
        "New positions answered: 1.\nNo faults. Levels: 1, units: 3, exercises: 36.\n",
    )
    edit("fork", "Nf6+ Kg7 Nxd7", "Nc5")
    assert "the engine prefers Nf6+ to Nc5" in run("build", tmp_path)[1]


def test_an_edited_exercise_is_asked_anew_and_the_others_and_the_star_stay(edit, player, signed_in):
    do_exercises(player, "rook")
    take_check(player, "rook")
    edit("rook", 'squares = "c7"', 'squares = "c8"')
    assert signed_in.get("/course/units/rook/next/").url == "/course/units/rook/"
    begin(player.pk, unit := units.course().units["rook"])
    assert [slot.unaided for slot in exercise_slots(player.pk, unit)] == [None] + [True] * 7
    assert standing_of(player).on(unit).is_done


def test_a_unit_that_is_broken_or_gone_costs_no_other_page(edit, player, signed_in):
    do_exercises(player, "rook", wrong=1)
    edit("rook", "title =", "titel =")
    edit("mate", "7k/6pp/", "7k/6p1/")
    assert signed_in.get("/course/units/rook/").status_code == 404
    assert "has a fault in its file" in signed_in.post("/course/units/mate/start/", follow=True).text
    assert "Tap the rook" in signed_in.get(player.schedules.earliest("pk").get_absolute_url()).text


@pytest.mark.skipif(not shutil.which("xgettext"), reason="GNU gettext is not installed.")
def test_makemessages_collects_the_courses_text(tmp_path):
    (tmp_path / "locale").mkdir()
    subprocess.run(
        [sys.executable, ROOT / "manage.py", "makemessages", "-l", "de", "--no-wrap"],
        cwd=tmp_path,
        check=True,
    )
    catalogue = (tmp_path / "locale/de/LC_MESSAGES/django.po").read_text()
    assert [text for text in units.course().texts() if f'msgid "{text}"' not in catalogue] == []
    assert not list(tmp_path.glob("*.py"))
