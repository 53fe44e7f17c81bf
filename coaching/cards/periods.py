"""How far back a window of games reaches."""

import datetime as dt
from dataclasses import dataclass

from translations import gettext_noop


@dataclass(frozen=True)
class Period:
    key: str
    label: str
    """The period's name, in English. Pages pass it through `term`."""
    games: int | None = None
    """How many of the newest games it holds."""
    days: int | None = None

    def earliest(self, now: dt.datetime) -> dt.datetime | None:
        return None if self.days is None else now - dt.timedelta(days=self.days)


DEFAULT_PERIOD = Period("500", gettext_noop("Newest 500 games"), games=500)
PERIODS = {
    period.key: period
    for period in (
        Period("100", gettext_noop("Newest 100 games"), games=100),
        DEFAULT_PERIOD,
        Period("30d", gettext_noop("Last 30 days"), days=30),
        Period("90d", gettext_noop("Last 90 days"), days=90),
        Period("365d", gettext_noop("Last 12 months"), days=365),
        Period("all", gettext_noop("All games")),
    )
}
