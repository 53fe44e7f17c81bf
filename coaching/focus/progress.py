"""Whether a player is getting better: each focus's tests over time, and any two periods side by side."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from django.utils import timezone
from django.utils.translation import gettext as _

from coaching.cards.overview import focus_of
from coaching.cards.window import Window, choose_window, games_on
from coaching.models import Commitment
from coaching.skills.stored import stored_games
from engine.moves.bitboards import Flags
from engine.skills.change import Change, Score, change_between, score_of
from engine.skills.focus_tests import Tests
from engine.skills.peers import Peers, shipped_table
from engine.skills.sample import Sample
from games.perspective import UNDATED, has_time_of_day

NEWEST_GAMES = 1000
BEFORE_WORK = 150
"""The games before work began that later ones are set against."""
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


class History:
    """A player's judged games on one scale, oldest first."""

    def __init__(self, window: Window) -> None:
        games = games_on(window.player_id, window.scale)[:NEWEST_GAMES]
        stored = stored_games(games)
        rows = {row[0]: row[1:] for row in games.values_list("pk", "started", "rating")}
        judged = [game for game in stored.judged[::-1] if game.id in rows]
        self.waiting = len(stored.waiting)
        self.started: list[dt.datetime] = [rows[game.id][0] for game in judged]
        self.ratings: list[int | None] = [rows[game.id][1] for game in judged]
        self.peers = Peers(Sample(judged), shipped_table())
        self.slips = self.peers.sample.each_game(self.peers.sample.slip)
        self.days = [_day(started) for started in self.started]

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
        tests = Tests(focus, self.peers)
        change = change_between(tests.totals, earlier & ~later, later & ~earlier)
        return Comparison(tests.kind.met, self._period(tests, earlier), self._period(tests, later), change)

    def runs(self, focus: str) -> Sequence[Score]:
        """The tests of each run of thirty games, oldest first."""
        totals = Tests(focus, self.peers).totals
        return [score_of(totals, slice(end - RUN, end)) for end in range(RUN, len(self.started) + 1)]

    def _period(self, tests: Tests, games: Flags) -> Period:
        places = np.flatnonzero(games)
        days = [self.days[place] for place in places if self.days[place] > UNDATED.date()]
        ratings = [rating for place in places if (rating := self.ratings[place])]
        return Period(
            score=score_of(tests.totals, games),
            first=min(days, default=None),
            last=max(days, default=None),
            slips_a_game=float(self.slips[games].mean()) if len(places) else 0.0,
            rating=ratings[-1] if ratings else None,
        )


def note_trend(player_id: int) -> None:
    """Keep the change since work began on the focus's row, so that a dashboard need not read any games."""
    if (focus := focus_of(player_id)) and (window := choose_window(player_id)):
        history = History(window)
        lately = score_of(Tests(focus.habit, history.peers).totals, slice(-LATELY, None))
        change = None
        if history.has_games_since(focus):
            change = history.compare(focus.habit, *history.around(focus)).change
        Commitment.objects.filter(pk=focus.pk).update(change=change or "", tests=lately.tests, met=lately.met)


def _day(started: dt.datetime) -> dt.date:
    return timezone.localdate(started, None if has_time_of_day(started) else dt.UTC)
