import datetime as dt
import random

import pytest

from ratings.careers import Played
from ratings.pairing import pair_up, split_evenly
from ratings.trueskill import Result, Rules, Skill


def players(*means):
    return {player: Skill(mu, 2) for player, mu in enumerate(means)}


def game(white, black):
    return Played(dt.date(2024, 1, 1), [white], [black], Result.DRAW)


def pairs(skills, earlier=()):
    fixtures, resting = pair_up(skills, earlier, Rules())
    return [(*one.first, *one.second) for one in fixtures], resting


def test_players_meet_those_of_their_own_strength():
    assert pairs(players(10, 30, 11, 31)) == ([(3, 1), (2, 0)], None)


def test_nobody_meets_their_last_opponent_again_and_colours_alternate():
    games, _ = pairs(players(30, 29, 28, 27), [game(0, 1), game(3, 2)])
    assert sorted(games) == [(1, 3), (2, 0)]


def test_whoever_sat_out_the_last_round_plays_the_next():
    skills = players(30, 25, 20)
    (first,), rested = pairs(skills)
    assert pairs(skills, [game(*first)])[1] != rested


def test_the_strongest_plays_with_the_weakest():
    assert split_evenly(players(40, 30, 20, 10)).first == (0, 3)


@pytest.mark.parametrize("size", [15, 16, 30, 41])
def test_teams_hold_everyone_once_and_are_level(size):
    chance = random.Random(size)
    means = [chance.uniform(15, 35) for _ in range(size)]
    split = split_evenly(players(*means))
    assert sorted(split.first + split.second) == list(range(size))
    assert abs(len(split.first) - len(split.second)) <= 1
    gap = abs(sum(means[one] for one in split.first) - sum(means[one] for one in split.second))
    assert gap < 0.5
