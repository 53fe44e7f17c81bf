import ast
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest

from released.finder import MODULES, NAMES

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("old", MODULES)
def test_a_moved_module_offers_what_its_successor_has(old):
    try:
        successor = import_module(MODULES[old])
    except ModuleNotFoundError as error:
        pytest.skip(f"It needs {error.name}.")
    own = [name for name in vars(successor) if not name.startswith("_") and f"{old}:{name}" not in NAMES]
    assert own
    assert all(hasattr(import_module(old), name) for name in own)


def test_every_moved_name_is_its_successor():
    assert {old for old, new in NAMES.items() if resolve_name(old) != resolve_name(new)} == set()


def test_an_old_path_works_with_no_django_and_as_a_command():
    program = (
        "from coaching.worth import *; from engine.review import review_game; print(Record(1, 2, 3).games)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "6\n"
    assert "--checkpoint" in subprocess.check_output(
        [sys.executable, "-m", "coaching.peers.build", "-h"], text=True
    )


def test_our_own_code_uses_no_old_path():
    gone = {old for old in MODULES if not (ROOT / old.replace(".", "/") / "__init__.py").exists()}
    gone -= {old for old in gone if (ROOT / old.replace(".", "/")).with_suffix(".py").exists()}
    packages = [folder.parent for folder in ROOT.glob("*/__init__.py")]
    used = [
        f"{path.relative_to(ROOT)}: {node.module}.{one.name}"
        for package in packages
        for path in package.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.ImportFrom)
        for one in node.names
        if {node.module, f"{node.module}.{one.name}"} & gone or f"{node.module}:{one.name}" in NAMES
    ]
    assert used == []


def test_clocks_are_read_by_their_first_name_and_arguments():
    read_clocks = resolve_name("games.pgn.annotations:read_clocks")
    assert read_clocks(("[%clk 0:03:00]", "[%clk 0:02:58.5]"), ()) == (180, 178.5)
