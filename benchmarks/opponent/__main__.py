"""Does the computer err as people do, win in order of level, and finish won endings?

python -m benchmarks.opponent slips ARCHIVE... [--tune]
python -m benchmarks.opponent order
python -m benchmarks.opponent endings
"""

import click

from benchmarks.opponent.matches import endings, order
from benchmarks.opponent.slips import slips

click.Group(help=__doc__, commands=[slips, order, endings])()
