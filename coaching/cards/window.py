"""The stored games that the cards are built from: one rating scale, over one period."""

import datetime as dt
from collections import Counter, defaultdict
from dataclasses import dataclass
from urllib.parse import urlencode

from django.db.models import Count, QuerySet
from django.utils import timezone

from coaching.cards.game_facts import GameFacts, game_facts
from coaching.cards.periods import DEFAULT_PERIOD, PERIODS, Period
from coaching.models import HabitTag
from coaching.reviews.stored_tags import decided_by
from coaching.reviews.tagging import Sighting
from games.models import Game
from games.perspective import UNDATED
from games.record import Uncounted
from games.scales import Scale, most_played_first, scale_of
from games.tallies import Tally


@dataclass(frozen=True)
class Window:
    player_id: int
    scale: Scale
    period: Period
    choices: tuple[tuple[Scale, int], ...]
    """Every scale that the player has games on, with their number, the most played first."""

    @property
    def query(self) -> str:
        """Keeps this window in a link."""
        return urlencode({"scale": self.scale.key, "period": self.period.key})

    @property
    def is_default(self) -> bool:
        return self.scale == self.choices[0][0] and self.period == DEFAULT_PERIOD

    @property
    def key(self) -> tuple[str, str, dt.datetime | None]:
        """What a tally of its games depends on."""
        return self.scale.key, self.period.key, self.period.earliest(timezone.now())

    def games(self) -> QuerySet[Game]:
        """The window's games, newest first."""
        games = games_on(self.player_id, self.scale)
        if earliest := self.period.earliest(timezone.now()):
            games = games.filter(started__gte=earliest)
        return games[: self.period.games]


def game_counts(player_id: int) -> Tally[list[tuple[str, str, str, int]]]:
    """The number of games for each site, speed and reason not to count."""
    groups = Game.objects.filter(player_id=player_id).values_list("site", "speed", "uncounted").order_by()
    return Tally(
        player_id, "games", list[tuple[str, str, str, int]], lambda: list(groups.annotate(Count("pk")))
    )


def losses_to(player_id: int, habit: str) -> Tally[int]:
    """The number of losses that a habit decided, on every scale."""
    return Tally(
        player_id, "losses", int, Game.objects.filter(decided_by(habit), player_id=player_id).count, habit
    )


def choose_window(player_id: int, scale_key: str = "", period_key: str = "") -> Window | None:
    """The window asked for, or else the default one. None if the player has no game that counts."""
    counts: Counter[Scale] = Counter()
    for site, speed, uncounted, games in game_counts(player_id).read():
        if scale := scale_of(site, speed, uncounted):
            counts[scale] += games
    if not counts:
        return None
    scales = most_played_first(counts)
    chosen = next((scale for scale in scales if scale.key == scale_key), scales[0])
    period = PERIODS.get(period_key, DEFAULT_PERIOD)
    return Window(player_id, chosen, period, tuple((scale, counts[scale]) for scale in scales))


def games_on(player_id: int, scale: Scale) -> QuerySet[Game]:
    uncounted = Uncounted.CASUAL if scale.casual else ""
    return Game.objects.filter(player_id=player_id, site=scale.site, speed=scale.speed, uncounted=uncounted)


def facts_of(games: QuerySet[Game]) -> list[GameFacts]:
    rows = list(games.values("pk", "review", "started", "outcome", "has_clocks", "speed", "rating"))
    sightings = defaultdict(list)
    tags = HabitTag.objects.filter(review__in=games.values("pk")).values_list("review", *Sighting._fields)
    for game_id, *sighting in tags:
        sightings[game_id].append(Sighting(*sighting))
    return [game_facts(row["pk"], row, sightings[row["pk"]] if row["review"] else None) for row in rows]


def date_span(games: list[GameFacts]) -> tuple[dt.date, dt.date] | None:
    dates = [game.started.date() for game in games if game.started > UNDATED]
    return (min(dates), max(dates)) if dates else None
