import dataclasses

import numpy as np
import pytest

from engine.skills.diagnosis import Verdict, diagnose, leading
from engine.skills.fitting import fit_table, lasting_spread
from engine.skills.peers import Population, shipped_table
from tests.engine.skills.simulated import in_the_opening, player_games


def skill(key, games, table=None):
    return next(one for one in diagnose(games, table) if one.measure.key == key)


def test_twice_the_slips_in_the_opening_is_a_weakness_and_half_is_a_strength():
    weak, strong = (skill("opening", player_games(150, slips=in_the_opening(times))) for times in (2, 0.5))
    assert (weak.verdict, strong.verdict) == (Verdict.WEAKNESS, Verdict.STRENGTH)
    assert weak.raw.effect == pytest.approx(np.log(2), abs=0.2)
    assert 0 < weak.interval[0] < weak.effect < weak.raw.effect
    assert f"{weak.raw.observed:.0f} in 1,650 moves" in weak.sentence


def test_slipping_more_everywhere_is_no_weakness_of_one_phase():
    games = player_games(150, slips=lambda move: 1.6)
    assert skill("all_moves", games).verdict == Verdict.WEAKNESS
    assert skill("opening", games).verdict == Verdict.TYPICAL


def test_a_measure_in_which_players_do_not_differ_is_never_a_finding():
    table = dataclasses.replace(shipped_table(), populations={"opening": Population(0, 0)})
    found = skill("opening", player_games(150, slips=in_the_opening(2.4)), table)
    assert (found.effect, found.verdict) == (0, Verdict.TYPICAL)


def test_a_player_who_is_fast_on_every_move_is_told_though_his_pace_is_even():
    games = player_games(40, pace=0.35)
    assert skill("hard_moves", games).verdict == Verdict.WEAKNESS
    assert skill("hard_moves", games).raw.observed == pytest.approx(2.8, abs=0.3)
    pace = [one for one in leading(diagnose(games), Verdict.WEAKNESS) if one.measure.family == "pace"]
    assert len(pace) == 1


def test_slips_heaped_in_a_few_games_are_trusted_less_than_the_same_number_spread_out():
    spread = player_games(100, slips=in_the_opening(2))
    heaped = player_games(90) + player_games(10, slips=in_the_opening(1000), seed=1)
    assert skill("opening", heaped).raw.variance > 2 * skill("opening", spread).raw.variance


def test_only_what_lasts_from_one_stretch_to_the_next_counts_as_a_difference_between_players():
    random, noise = np.random.default_rng(0), np.full((300, 2), 0.01)
    form = random.normal(0, 0.3, (300, 2))
    assert lasting_spread(form, noise) < 0.1
    assert lasting_spread(form + random.normal(0, 0.4, (300, 1)), noise) == pytest.approx(0.4, abs=0.05)


def test_a_table_learns_the_one_measure_in_which_its_players_differ():
    archives = [player_games(80, slips=in_the_opening(2 if n % 2 else 0.5), seed=n) for n in range(8)]
    populations = fit_table(archives).populations
    assert populations["opening"].spread > 0.5 > 0.15 > populations["colour"].spread
