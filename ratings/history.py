"""Each player's rating after each match, with a band of one sigma around mu."""

from collections.abc import Sequence

from charts.sparklines import BandedLine, banded_lines
from ratings.ladder import Rung
from ratings.trueskill import Rules, Skill


def plots_of(rungs: Sequence[Rung], rules: Rules) -> list[BandedLine | None]:
    careers = ([Skill(rules.mu, rules.sigma), *rung.career.skills] for rung in rungs)
    return banded_lines(
        [
            [(one.conservative(rules.k), one.mu + one.sigma, one.mu - one.sigma) for one in skills]
            for skills in careers
        ]
    )
