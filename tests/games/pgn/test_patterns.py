import importlib
import pkgutil
import re

import games


def test_no_pattern_repeats_a_group_possessively():
    """Python 3.11.2, Debian 12's, then reads a game for ever."""
    modules = [importlib.import_module(one.name) for one in pkgutil.walk_packages(games.__path__, "games.")]
    patterns = [
        value for module in modules for value in vars(module).values() if isinstance(value, re.Pattern)
    ]
    assert len(patterns) > 20
    assert [one for one in patterns if re.search(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+", str(one.pattern))] == []
