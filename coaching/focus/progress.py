"""Whether a player is getting better: each focus's tests over time, and any two periods side by side."""

import datetime as dt
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from django.utils import timezone
from django.utils.translation import gettext as _

from coaching.cards.tallying import keep_tallies
from coaching.cards.window import Window, choose_window, games_on
from coaching.models import Commitment
from coaching.skills.stored import JUDGING, stored_games
from engine.moves.bitboards import Flags
from engine.skills.change import Change, Score, change_between, score_of
from engine.skills.focus_tests import KINDS, Tests
from engine.skills.peers import Peers, shipped_table
from engine.skills.sample import Sample
from engine.skills.totals import Totals
from games.perspective import UNDATED, has_time_of_day
from games.tallies import Tally

NEWEST_GAMES = 1000
BEFORE_WORK = 150
"""The games before work began that later ones are set against."""
FOCUSES_SHOWN = 5
"""The focus and those before it."""
RUN, LATELY = 30, 20
"""The games behind each point of the chart, and behind a dashboard's figure."""


@dataclass(frozen=True)
class Period:
    score: Score
    first: dt.date | None
    last: dt.date | None
    slips_a_game: float
    rating: int | None
    """The rating in the period's last game."""


@dataclass(frozen=True)
class Comparison:
    called: str
    """What the focus's tests are called."""
    earlier: Period
    later: Period
    change: Change | None
    """The verdict, or None with too few games."""

    @property
    def periods(self) -> tuple[Period, Period]:
        return self.earlier, self.later

    @property
    def verdict(self) -> str:
        return {
            None: _("Too few games to tell yet. It takes ten in each period, and usually more."),
            Change.UNCLEAR: _("Any change so far is within luck."),
            Change.BETTER: _("You are getting better at this: that is more than luck would give."),
            Change.WORSE: _("That is worse, by more than luck would explain."),
        }[self.change]


@dataclass(frozen=True)
class TopicTests:
    """One focus's tests. The first three have an entry for each game."""

    chances: list[float]
    observed: list[float]
    expected: list[float]
    runs: list[Score]
    """The tests of each run of thirty games."""

    @property
    def totals(self) -> Totals:
        return Totals(*map(np.array, (self.chances, self.observed, self.expected)))


@dataclass(frozen=True)
class History:
    """A player's judged games on one scale, oldest first."""

    waiting: int
    started: list[dt.datetime]
    ratings: list[int | None]
    slips: list[float]
    tests: dict[str, TopicTests]

    @cached_property
    def days(self) -> list[dt.date]:
        zone = timezone.get_current_timezone()
        return [one.astimezone(zone if has_time_of_day(one) else dt.UTC).date() for one in self.started]

    def between(self, first: dt.date | None, last: dt.date | None) -> Flags:
        return np.array([(first or day) <= day <= (last or day) for day in self.days], bool)

    def place_of(self, commitment: Commitment | None) -> int | None:
        """How many of the games came before work on a focus began. None if it has not."""
        if commitment is None or not commitment.begun:
            return None
        began = commitment.made_at
        # A game with no time of day counts from the day on which it was played.
        return sum(
            started < began if has_time_of_day(started) else day < timezone.localdate(began)
            for started, day in zip(self.started, self.days, strict=True)
        )

    def has_games_since(self, commitment: Commitment | None) -> bool:
        return self.place_of(commitment) not in (None, len(self.started))

    def around(self, commitment: Commitment | None) -> tuple[Flags, Flags]:
        """The games before work began and since. With none since, the older and the newer half."""
        places, start = np.arange(len(self.started)), self.place_of(commitment)
        if start is None or start == len(places):
            start = len(places) - min(len(places) // 2, BEFORE_WORK)
        return (places < start) & (places >= start - BEFORE_WORK), places >= start

    def compare(self, focus: str, earlier: Flags, later: Flags) -> Comparison:
        totals = self.tests[focus].totals
        change = change_between(totals, earlier & ~later, later & ~earlier)
        return Comparison(
            KINDS[focus].met, self._period(totals, earlier), self._period(totals, later), change
        )

    def _period(self, totals: Totals, games: Flags) -> Period:
        places = np.flatnonzero(games)
        days = [self.days[place] for place in places if self.days[place] > UNDATED.date()]
        ratings = [rating for place in places if (rating := self.ratings[place])]
        return Period(
            score=score_of(totals, games),
            first=min(days, default=None),
            last=max(days, default=None),
            slips_a_game=float(np.array(self.slips)[games].mean()) if len(places) else 0.0,
            rating=ratings[-1] if ratings else None,
        )


def shown_focuses(player_id: int) -> list[Commitment]:
    return list(Commitment.objects.filter(player_id=player_id)[:FOCUSES_SHOWN])


def history_tally(window: Window, focuses: Collection[str]) -> Tally[History]:
    def work() -> History:
        games = games_on(window.player_id, window.scale)[:NEWEST_GAMES]
        stored = stored_games(games)
        rows = {row[0]: row[1:] for row in games.values_list("pk", "started", "rating")}
        judged = [game for game in stored.judged[::-1] if game.id in rows]
        peers = Peers(sample := Sample(judged), shipped_table())
        return History(
            waiting=len(stored.waiting),
            started=[rows[game.id][0] for game in judged],
            ratings=[rows[game.id][1] for game in judged],
            slips=sample.each_game(sample.slip).tolist(),
            tests={focus: _topic_tests(Tests(focus, peers).totals) for focus in focuses},
        )

    return Tally(window.player_id, "history", History, work, (window.scale.key, sorted({*focuses})), JUDGING)


def note_trend(player_id: int) -> None:
    """Keep the player's tallies, and on the focus's row the change since work began, for dashboards."""
    if (window := choose_window(player_id)) is None:
        return
    is_tallied = keep_tallies(window)
    if focuses := shown_focuses(player_id):
        focus, tally = focuses[0], history_tally(window, [one.habit for one in focuses])
        history = tally.keep() if is_tallied else tally.work()
        lately = score_of(history.tests[focus.habit].totals, slice(-LATELY, None))
        change = None
        if history.has_games_since(focus):
            change = history.compare(focus.habit, *history.around(focus)).change
        Commitment.objects.filter(pk=focus.pk).update(change=change or "", tests=lately.tests, met=lately.met)


def _topic_tests(totals: Totals) -> TopicTests:
    runs = [score_of(totals, slice(end - RUN, end)) for end in range(RUN, len(totals.chances) + 1)]
    plain = [replace(run, margin=float(run.margin)) for run in runs]
    return TopicTests(totals.chances.tolist(), totals.observed.tolist(), totals.expected.tolist(), plain)
