"""A player's rating over all their games on one scale."""

from charts.lines import LineChart, line_chart
from coaching.cards.window import games_on
from games.perspective import UNDATED
from games.scales import Scale
from games.tallies import Tally


def rating_chart(player_id: int, scale: Scale) -> Tally[LineChart | None]:
    def work() -> LineChart | None:
        rated = games_on(player_id, scale).filter(rating__isnull=False, started__gt=UNDATED)
        return line_chart([(at, elo or 0) for at, elo in rated.reverse().values_list("started", "rating")])

    return Tally(player_id, "ratings", LineChart | None, work, scale.key)
