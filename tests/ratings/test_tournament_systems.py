"""Pairings and tie-breaks against the worked examples that Mario Held wrote for FIDE, and Berger's tables."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings import tie_breaks
from ratings.crosstable import ABSENT, Turn, colours, score
from ratings.round_robin import berger_round, round_robin_round
from ratings.swiss import swiss_round

# A board is White, a sign, and Black: > and < for a win, = for a draw, and a second sign for a forfeit.
# 15+ is a bye for want of an opponent, and 6~ a half-point bye that was asked for.
MASTERING_THE_DUTCH = (
    "1>8 9=2 3>10 11<4 5=12 13>6 7<14 15+",
    "14<1 15<3 4>13 2>5 12=9 10<7 8>11 6~",
    "1=4 3=2 13<<8 9>14 12>15 6=5 11>10 7~",
    "4<<3 2<1 8<9 7>12 5>13 14<6 15<11 10+",
    "1=3 9<7 4>5 12=2 6<8 13>11 10>15 14+",
    "7<1 3>4 8>12 11=9 2>10 5<<14 15<6 13+",
    "3>8 1=9 4>2 6<7 13>14 12>11 5<10 15~",
    "7=3 1>13 9<4 2>8 10>12 11>6 14<15 5+",
    "10=1 9=3 4=7 13=2 8=15 5=11 12=14 6+",
)
"""The 2026 edition. The last round's results are not needed, and stand as draws."""
EXERCISES_IN_TIE_BREAKING = (
    "1>9 10<2 3=11 12<4 5<13 14>6 7>15 16=8",
    "13=1 2>7 6<3 15>5 8>14 9<10 11<16 12+ 4~",
    "1=2 3>8 4>13 5>11 16>7 10<15 12>>14 6+ 9~",
    "15<1 2>16 4=3 7=5 6>10 8>13 11>>9",
    "1=4 3=2 5>10 8<6 11>7 13<14 16>15 9+",
)
PUBLISHED_TIE_BREAKS = {
    score: "3.5 4 3.5 3.5 2.5 3 1.5 2.5 1.5 1 2.5 2 1.5 2 2 3.5",
    tie_breaks.buchholz: "12.5 13 15.5 15 8.5 12 14.5 13.5 9 13 13.5 11.5 14 11 12 12.5",
    tie_breaks.buchholz_cut: "11 12 13 11.5 7.5 11 12.5 12 7.5 11.5 12 9.5 12 9 11 11",
    tie_breaks.sonneborn_berger: "8 9.5 10.5 9.75 4.25 6.5 3.25 5.25 2.25 1.5 5.75 4 4.25 4.5 3.5 7.25",
}


def boards_of(text):
    return [
        (int(one), sign, int(other or 0)) for one, sign, other in re.findall(r"(\d+)([<=>+~]+)(\d*)", text)
    ]


def table_of(rounds, players):
    table = {player: [ABSENT] * len(rounds) for player in range(1, players + 1)}
    for at, text in enumerate(rounds):
        for white, sign, black in boards_of(text):
            if not black:
                table[white][at] = Turn(1) if sign == "+" else Turn(0.5, absent=True)
                continue
            points, played = {">": 1, "=": 0.5, "<": 0}[sign[0]], len(sign) == 1
            table[white][at] = Turn(points, black, True if played else None)
            table[black][at] = Turn(1 - points, white, False if played else None)
    return table


@pytest.mark.parametrize("number", range(1, 10))
def test_each_round_of_the_published_swiss_is_paired_as_it_was(number):
    published = [board for board in boards_of(MASTERING_THE_DUTCH[number - 1]) if board[1] != "~"]
    present = {player for white, _sign, black in published for player in (white, black) if player}
    games, resting = swiss_round(table_of(MASTERING_THE_DUTCH[: number - 1], 15), present)
    assert {*games, *((player, 0) for player in resting)} == {(white, black) for white, _, black in published}


@pytest.mark.parametrize("rule", PUBLISHED_TIE_BREAKS, ids=lambda rule: rule.__name__)
def test_the_published_tie_breaks_come_out_for_all_sixteen_players(rule):
    table = table_of(EXERCISES_IN_TIE_BREAKING, 16)
    found = [score(table[player]) if rule is score else rule(table, player) for player in table]
    assert found == list(map(float, PUBLISHED_TIE_BREAKS[rule].split()))


def test_six_players_follow_bergers_table():
    rounds = [" ".join(f"{a}-{b}" for a, b in berger_round(range(1, 7), number)) for number in range(1, 6)]
    assert rounds == ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"]


def test_those_tied_in_a_round_robin_are_parted_by_their_own_game():
    table = table_of(["1>4 2>3", "4>3 1<2", "2<4 3<1"], 4)
    assert [tie_breaks.direct_encounter(table, player) for player in table] == [1, 1, 0, 1]
    table = table_of(["1>4 2>3", "4=3 1<2", "2<4 3<1"], 4)
    assert [tie_breaks.direct_encounter(table, player) for player in (1, 2)] == [0, 1]
    assert [tie_breaks.all_play_all_berger(table, player) for player in (1, 2)] == [2, 2.5]


def played_out(pair, players, rounds, dice, absence=0.0):
    table = {player: [] for player in range(1, players + 1)}
    for _ in range(rounds):
        present = [player for player in table if dice.random() >= absence or player < 3]
        games, resting = pair(table, present)
        assert sorted([*(player for game in games for player in game), *resting]) == present
        turns = dict.fromkeys(resting, Turn(1))
        for white, black in games:
            points = dice.choice([0, 0.5, 1])
            turns |= {white: Turn(points, black, True), black: Turn(1 - points, white, False)}
        for player in table:
            table[player].append(turns.get(player, ABSENT))
    return table


@settings(max_examples=20)
@given(
    st.integers(9, 20), st.randoms(use_true_random=False), st.sampled_from([swiss_round, round_robin_round])
)
def test_with_people_coming_and_going_nobody_meets_twice(players, dice, pair):
    for turns in played_out(pair, players, 5, dice, absence=0.15).values():
        met = [turn.opponent for turn in turns if turn.opponent]
        assert len(met) == len(set(met))


@pytest.mark.parametrize("players", [11, 12, 20])
def test_a_swiss_gives_nobody_two_byes_or_one_colour_three_times_running(players):
    for turns in played_out(swiss_round, players, 5, random.Random(players)).values():
        own = colours(turns)
        assert len(own) >= 4 and all(len(set(own[at : at + 3])) == 2 for at in range(len(own) - 2))


@pytest.mark.parametrize("players", [2, 5, 8])
def test_a_round_robin_takes_as_few_rounds_as_can_be_and_then_ends(players):
    table = played_out(round_robin_round, players, players - 1 + players % 2, random.Random(0))
    assert all(len(colours(turns)) == players - 1 for turns in table.values())
    assert round_robin_round(table, list(table))[0] == []
