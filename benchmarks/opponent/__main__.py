"""Does the computer err as people do, win in order of level, and finish won endings?

python -m benchmarks.opponent slips ARCHIVE... [--tune]
python -m benchmarks.opponent order
python -m benchmarks.opponent endings
"""

from importlib import import_module
from tempfile import TemporaryDirectory

import click

from benchmarks.scratch import use_database_in

with TemporaryDirectory() as folder:
    # The opponent is the site's own, and can be imported only once Django is set up.
    use_database_in(folder)
    slips, matches = (import_module(f"benchmarks.opponent.{name}") for name in ("slips", "matches"))
    click.Group(help=__doc__, commands=[slips.slips, matches.order, matches.endings])()
