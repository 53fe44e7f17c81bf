import dataclasses

import pytest

from benchmarks.past_games import simulated_players
from coaching.cards.calibration.past_games import Range, shipped_evidence, weigh_past_games
from coaching.cards.fraction import fixable_fraction


@pytest.mark.parametrize("planted", [0, 1 / 3])
def test_a_planted_fraction_is_found_where_a_plain_slope_is_misled_by_luck(planted):
    found = weigh_past_games(simulated_players(150, planted, change=0.45, seed=1))
    assert planted - 0.4 < found.fraction.low < planted < found.fraction.high < planted + 0.4
    assert found.uncorrected > planted + 0.1
    assert found.falls.real < found.falls.apparent


def test_players_whose_habits_never_change_give_no_evidence():
    found = weigh_past_games(simulated_players(40, 1 / 3, change=0, seed=1))
    assert (found.fraction.low, found.fraction.high, found.proposal) == (None, None, None)


def test_only_a_narrow_interval_proposes_a_value():
    narrow, wide = (
        dataclasses.replace(shipped_evidence(), fraction=Range(0.5, 0.3, high)) for high in (0.7, 1.5)
    )
    assert (narrow.proposal, wide.proposal) == (0.5, None)


def test_the_calibration_page_shows_it_and_changes_nothing(admin_client):
    page = admin_client.get("/admin/coaching/commitment/").text
    assert "Evidence from past games" in page
    assert f"archives of {shipped_evidence().players} club players" in page
    assert fixable_fraction() == 1 / 3
