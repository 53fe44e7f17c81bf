"""How soon the slips move a habit's status, for players simulated from real ones' games."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from benchmarks.skills.accounts import Account
from coaching.cards.game_facts import GameFacts
from coaching.cards.lifecycle import Sightings, stages
from coaching.cards.standings import sightings_of, slips_of, telling_games
from coaching.cards.status import Status
from coaching.cards.worth import split_credit
from engine.habits import HABITS
from engine.skills.habit_slips import SlipCount

PLAYERS_EACH = 20
SOON, LONG = 75, 300


def drawn(random: np.random.Generator, account: Account, games: int) -> list[GameFacts]:
    return [account.facts[number] for number in random.integers(len(account.facts), size=games)]


def halved(random: np.random.Generator, game: GameFacts) -> GameFacts:
    """Each slip and each tagged mistake is avoided with probability one half."""
    slips = {
        key: SlipCount(random.binomial(count.slips, 0.5), count.moves)
        for key, count in (game.slips or {}).items()
    }
    return replace(game, slips=slips, positions=tuple(one for one in game.positions if random.random() < 0.5))


def improving(earlier: Sequence[GameFacts], later: Sequence[GameFacts], *, dense: bool) -> tuple[bool, bool]:
    """Whether the costliest habit is ever called improving, and whether any is."""
    credit = split_credit(game.decided_by for game in earlier)
    costliest, told = max(sorted(credit), key=credit.__getitem__, default=""), set()
    for habit in HABITS:
        games = telling_games([*earlier, *later], habit)
        sightings = Sightings(sightings_of(games, habit).shown, slips_of(games, habit) if dense else None)
        history = stages(sightings, len(telling_games(earlier, habit)), costliest=habit.key == costliest)
        if any(stage.status == Status.IMPROVING for stage in history):
            told.add(habit.key)
    return costliest in told, bool(told)


def run(accounts: Sequence[Account], seed: int = 1) -> None:
    print(f"\n| games | counting | halved, told in {SOON}: costliest, any | unchanged, told in {LONG} |")
    accounts = [one for one in accounts if one.is_long]
    for games in (100, 300):
        random, told = np.random.default_rng([seed, games]), {True: np.zeros(3), False: np.zeros(3)}
        for account in accounts * PLAYERS_EACH:
            earlier, same = drawn(random, account, games), drawn(random, account, LONG)
            better = [halved(random, game) for game in same[:SOON]]
            for dense, counts in told.items():
                counts += [*improving(earlier, better, dense=dense), improving(earlier, same, dense=dense)[1]]
        for dense, counts in told.items():
            costliest, some, false = counts / len(accounts) / PLAYERS_EACH
            print(f"| {games} | {'slips' if dense else 'tags'} | {costliest:.0%}, {some:.0%} | {false:.1%} |")
