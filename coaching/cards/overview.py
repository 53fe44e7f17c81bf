"""A player's cards, from their stored games."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.db.models import Count, Q, QuerySet

from coaching.cards.card import Coaching, priced
from coaching.cards.fraction import fixable_fraction
from coaching.cards.game_facts import GameFacts
from coaching.cards.habit_counts import HabitCounts, count_habits
from coaching.cards.lifecycle import EARLIER_GAMES, FEWEST_GAMES, games_to_next_check
from coaching.cards.peers import Peers, peers_of
from coaching.cards.standings import overall_rate, standings_of
from coaching.cards.status import Rate, Standing
from coaching.cards.window import Window, choose_window, date_span, facts_of, games_on
from coaching.models import Commitment, FirstCards
from coaching.reviews.tagging import FOCUSES
from coaching.skills.stored import JUDGING, slips_by_game
from engine.habits import Habit
from engine.habits.routines import CHECKING
from games.models import Game
from games.perspective import Outcome
from games.tallies import Tally

Standings = dict[str, Standing]
CountedGames = tuple[list[GameFacts], HabitCounts]


@dataclass(frozen=True)
class Overview:
    window: Window
    games: list[GameFacts]
    """The window's games, newest first."""
    habit_counts: HabitCounts
    coaching: Coaching
    rating: int | None
    """The player's rating in the newest game that has one."""
    peers: Peers | None

    @property
    def dates(self) -> tuple[dt.date, dt.date] | None:
        return date_span(self.games)

    @property
    def unreviewed_losses(self) -> list[int]:
        return [game.id for game in self.games if game.outcome == Outcome.LOSS and not game.reviewed]

    def decided_by(self, habit: str) -> list[int]:
        """The losses that a card counts, newest first."""
        card = self.coaching.card_for(habit)
        counted = set(self.coaching.habits_in(habit))
        tagged = [game.id for game in self.games if not counted.isdisjoint(game.decided_by)]
        return tagged[: card.decided] if card else []

    def rates(self, habit: Habit) -> tuple[Rate | None, Rate | None]:
        """How often the habit shows in a game: the player's rate, then their peers'."""
        if habit == CHECKING:
            return None, None
        return overall_rate(self.games, habit), self.peers.rates.get(habit.key) if self.peers else None


def focus_of(player_id: int) -> Commitment | None:
    """The player's stored focus, which is the one that was chosen last."""
    return Commitment.objects.filter(player_id=player_id).first()


def shown_focus(player_id: int, overview: Overview | None) -> Habit | None:
    """The focus that pages show. A player with no games has one only if somebody chose it."""
    if overview:
        return overview.coaching.focus
    stored = focus_of(player_id)
    return FOCUSES[stored.habit] if stored else None


def overview_of(player_id: int, scale_key: str = "", period_key: str = "") -> Overview | None:
    """The player's cards for one window. None if they have no game that counts."""
    window = choose_window(player_id, scale_key, period_key)
    if window is None:
        return None
    return overview_from(window)


def overview_from(window: Window, *, keep: bool = False) -> Overview:
    """With `keep`, its tallies are worked out afresh and stored."""
    get: Callable[[Tally[Any]], Any] = Tally.keep if keep else Tally.read
    player_id, first = window.player_id, _first_cards(window)

    def count() -> CountedGames:
        games = facts_of(window.games())
        rating = _newest_rating(games)
        peers = peers_of(window.scale, rating)
        true_peers = peers.rates if peers and rating and not peers.group.distance(rating) else {}
        # A tally that is being kept reads its own games: these may change before its row goes in.
        replay = partial(_standings, window, [] if keep else games, first, true_peers)
        standings = Tally(
            player_id, "standings", Standings, replay, (window.scale.key, first, true_peers), JUDGING
        )
        return games, count_habits(games, get(standings))

    games, habit_counts = get(Tally(player_id, "habits", CountedGames, count, (window.key, first), JUDGING))
    focus, rating = focus_of(player_id), _newest_rating(games)
    coaching = priced(habit_counts, fixable_fraction(), focus.habit if focus else "")
    return Overview(window, games, habit_counts, coaching, rating, peers_of(window.scale, rating))


def _newest_rating(games: list[GameFacts]) -> int | None:
    return next((game.rating for game in games if game.rating), None)


def games_until_check(window: Window, *, clocked: bool = False) -> int | None:
    """Games to play before a habit's status can next move. None before the first cards."""
    waits = waits_for_check(window).read()
    return waits[clocked] if waits else None


def waits_for_check(window: Window) -> Tally[list[int]]:
    """The games until the next check of any habit, then of a clock habit. Empty before the first cards."""
    first = _first_cards(window)

    def count(games: QuerySet[Game]) -> int:
        counts = games.aggregate(earlier=Count("pk", filter=Q(started__lte=first)), all=Count("pk"))
        return games_to_next_check(counts["earlier"], counts["all"])

    def work() -> list[int]:
        games = games_on(window.player_id, window.scale)
        return [count(games), count(games.filter(has_clocks=True))] if first else []

    return Tally(window.player_id, "waits", list[int], work, (window.scale.key, first))


def _first_cards(window: Window) -> dt.datetime | None:
    noted = FirstCards.objects.filter(player_id=window.player_id, scale=window.scale.key)
    return noted.values_list("newest_game", flat=True).first()


def _standings(
    window: Window, shown: list[GameFacts], first: dt.datetime | None, peer_rates: dict[str, Rate]
) -> Standings:
    """Each habit's standing, which is the same whichever period is on show."""
    if first is None:
        return {}
    games = games_on(window.player_id, window.scale)
    # The games on show are the newest, so only those beyond them are read again.
    later = [game for game in shown if game.started > first]
    earlier = shown[len(later) :][:EARLIER_GAMES]
    if not earlier:
        later += facts_of(games.filter(started__gt=first)[len(later) :])
    if len(later) < FEWEST_GAMES:
        return {}
    earlier += facts_of(games.filter(started__lte=first)[len(earlier) : EARLIER_GAMES])
    slips = slips_by_game(games[: len(later) + len(earlier)])
    counted = [replace(game, slips=slips.get(game.id)) for game in (*later, *earlier)]
    return standings_of(counted[::-1], first, peer_rates)
