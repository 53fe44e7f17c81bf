"""Every habit's status and rate, from a player's games on one rating scale."""

import datetime as dt
from collections.abc import Mapping, Sequence

from coaching.cards.game_facts import GameFacts
from coaching.cards.lifecycle import FEWEST_GAMES, Sightings, stages
from coaching.cards.slip_history import SlipHistory
from coaching.cards.status import Rate, Standing
from coaching.cards.worth import split_credit
from engine.habits import HABITS, Habit
from engine.skills.habit_slips import SlipCount


def standings_of(
    games: Sequence[GameFacts], first_cards: dt.datetime, peer_rates: Mapping[str, Rate]
) -> dict[str, Standing]:
    """Each habit's standing.

    `games` are oldest first. Those that began after `first_cards` are the later ones.
    """
    earlier = [game for game in games if game.started <= first_cards]
    if len(games) - len(earlier) < FEWEST_GAMES:
        return {}
    opening_stretch = games[: max(len(earlier), FEWEST_GAMES)]
    credit = split_credit(game.decided_by for game in opening_stretch)
    costliest = max(sorted(credit), key=credit.__getitem__, default=None)
    standings = {}
    for habit in HABITS:
        telling = telling_games(games, habit)
        peers = peer_rates.get(habit.key)
        stage = stages(
            Sightings(sightings_of(telling, habit).shown, slips_of(telling, habit)),
            sum(game.started <= first_cards for game in telling),
            costliest=habit.key == costliest,
            peer_rate=peers.value if peers else None,
        )[-1]
        since = None if stage.came_back is None else telling[stage.came_back].started
        standings[habit.key] = Standing(stage.status, since, stage.before, stage.now, stage.slips)
    return standings


def telling_games(games: Sequence[GameFacts], habit: Habit) -> list[GameFacts]:
    """A game with no clocks cannot tell whether a clock habit showed."""
    return [game for game in games if game.has_clocks or not habit.needs_clock]


def sightings_of(games: Sequence[GameFacts], habit: Habit) -> Sightings:
    return Sightings([habit.key in game.positions if game.reviewed else None for game in games])


def slips_of(games: Sequence[GameFacts], habit: Habit) -> SlipHistory:
    return SlipHistory(
        [None if game.slips is None else game.slips.get(habit.key, SlipCount(0, 0)) for game in games]
    )


def overall_rate(games: Sequence[GameFacts], habit: Habit) -> Rate | None:
    """The habit's rate in all games, or None until wins and draws are scanned too."""
    telling = telling_games(games, habit)
    return sightings_of(telling, habit).rate(0, len(telling)) if telling else None


def rolling_rate(games: Sequence[GameFacts], habit: Habit) -> list[tuple[dt.datetime, float]]:
    """At each game, oldest first: the percentage of the 50 up to it in which the habit showed."""
    telling = telling_games(games, habit)
    sightings = sightings_of(telling, habit)
    return [
        (telling[end - 1].started, 100 * rate.value)
        for end in range(FEWEST_GAMES, len(telling) + 1)
        if (rate := sightings.rate(end - FEWEST_GAMES, end))
    ]
