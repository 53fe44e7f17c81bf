import datetime as dt
import random
from dataclasses import replace

import pytest

from ratings.careers import Played, careers_from
from ratings.pairing import pair_up
from ratings.teams import split_evenly
from ratings.trueskill import Result, Rules, Skill


def players(*means):
    return {player: Skill(mu, 2) for player, mu in enumerate(means, 1)}


def game(white, black):
    return Played(dt.date(2024, 1, 1), [white], [black], Result.DRAW)


def pairs(skills, earlier=()):
    fixtures, resting = pair_up(skills, earlier, Rules())
    return [(*one.first, *one.second) for one in fixtures], resting


def test_players_meet_those_of_their_own_strength():
    assert pairs(players(10, 30, 11, 31)) == ([(2, 4), (1, 3)], None)


def test_nobody_meets_their_last_opponent_again_and_colours_alternate():
    games, _ = pairs(players(30, 29, 28, 27), [game(1, 2), game(4, 3)])
    assert sorted(games) == [(2, 4), (3, 1)]


def test_whoever_sat_out_the_last_round_plays_the_next():
    skills = players(30, 25, 20)
    (first,), rested = pairs(skills)
    assert pairs(skills, [game(*first)])[1] != rested


def test_the_strongest_plays_with_the_weakest():
    assert split_evenly(players(40, 30, 20, 10)).first == (1, 4)


@pytest.mark.parametrize("size", [15, 16, 30, 41])
def test_teams_hold_everyone_once_and_are_level(size):
    chance = random.Random(size)
    means = [chance.uniform(15, 35) for _ in range(size)]
    split = split_evenly(players(*means))
    assert sorted(split.first + split.second) == list(range(1, size + 1))
    assert abs(len(split.first) - len(split.second)) <= 1
    gap = abs(sum(means[one - 1] for one in split.first) - sum(means[one - 1] for one in split.second))
    assert gap < 0.5


def club_night(size, rounds, seed):
    """Each round's games, with results by chance and ratings that follow them."""
    chance, earlier, sat_out, night = random.Random(seed), [], [], []
    for _ in range(rounds):
        careers = careers_from(earlier, Rules())
        skills = {one: careers[one].skill_on(dt.date(2024, 1, 1), Rules()) for one in range(1, size + 1)}
        fixtures, resting = pair_up(skills, earlier, Rules(), sat_out)
        sat_out += [resting] if resting else []
        night.append([(*one.first, *one.second) for one in fixtures])
        earlier += [replace(game(*pair), result=chance.choice(list(Result))) for pair in night[-1]]
    return night


def faults(before, pairs):
    """The rematches in a round, and the players who get one colour a third time running."""
    colours = {
        one: [pair.index(one) for pair in before if one in pair][-2:] for pair in pairs for one in pair
    }
    return (
        sum(set(pair) == set(old) for pair in pairs for old in before),
        sum(colours[one] == [pair.index(one)] * 2 for pair in pairs for one in pair),
    )


def every_pairing(waiting):
    if not waiting:
        yield []
    for other in waiting[1:]:
        for rest in every_pairing([one for one in waiting[1:] if one != other]):
            yield from ([pair, *rest] for pair in ((waiting[0], other), (other, waiting[0])))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("size", [5, 6])
def test_five_rounds_of_five_or_six_players_have_no_rematch(size, seed):
    met = [frozenset(pair) for pairs in club_night(size, 5, seed) for pair in pairs]
    assert len(set(met)) == len(met) == size * (size - 1) // 2


@pytest.mark.parametrize("seed", range(3))
def test_no_pairing_of_eight_has_fewer_rematches_or_third_colours(seed):
    before = []
    for pairs in club_night(8, 8, seed):
        assert faults(before, pairs) == min(
            faults(before, other) for other in every_pairing(list(range(1, 9)))
        )
        before += pairs
