import datetime as dt

import pytest

from benchmarks.calibration import simulated_careers
from coaching.cards.calibration.episodes import RatedGame, Start, career_of
from coaching.cards.calibration.evidence import Evidence, gather
from coaching.cards.calibration.fit import fit_fraction
from coaching.models import Commitment, FixableFraction
from tests.coaching.made_up import START, WIN, store

PAGE = "/admin/coaching/commitment/"


@pytest.mark.parametrize("planted", [0, 1 / 3, 2 / 3])
@pytest.mark.any_database
def test_a_planted_fraction_is_recovered_though_players_start_after_a_bad_run(planted):
    fit = fit_fraction(simulated_careers(600, planted, seed=7))
    assert fit.is_enough
    assert fit.low <= planted <= fit.high
    assert fit.uncontrolled > fit.high


def test_a_club_of_fifty_is_not_enough_evidence():
    assert fit_fraction(simulated_careers(20, 1 / 3, seed=7)) is None
    assert fit_fraction(simulated_careers(50, 1 / 3, seed=7)).proposal is None


def test_a_second_start_adds_to_the_first_for_the_games_that_it_covers():
    games = [RatedGame(1500, 1500, 0.5)] * 250
    (episode,) = career_of(games, [Start(100, 30, 10), Start(150, 60, 20)]).episodes
    assert (episode.whole_worth, episode.estimate) == (60, 20)


def test_a_start_records_what_was_promised_once(signed_in, player):
    store(player, [WIN] * 6 + ["rushing"] * 6, rating=1234)
    signed_in.post("/practice/habits/rushing/")
    FixableFraction.objects.create(value=1, reason="A test")
    signed_in.post("/practice/habits/rushing/")
    start = Commitment.objects.get()
    assert (start.estimate, start.fixable_fraction, start.rating) == pytest.approx(
        (58.45, 1 / 3, 1234), abs=0.01
    )


def test_a_start_is_followed_through_the_players_later_games(admin_client, signed_in, player):
    store(player, [WIN, "draw"] * 25 + ["rushing"] * 25 + ["draw"] * 25)
    signed_in.post("/practice/habits/rushing/")
    Commitment.objects.update(made_at=START + dt.timedelta(hours=99.5))
    store(player, [WIN, "draw"] * 49)
    assert gather().followed == 0
    store(player, [WIN, "draw"])
    assert gather().points == (pytest.approx((29.0, 190.8), abs=0.1),)
    page = admin_client.get(PAGE).text
    assert "Not enough evidence" in page
    assert page.count("<circle") == 1
    assert signed_in.get(PAGE).status_code == 302


def test_enough_evidence_proposes_a_value_and_changes_nothing(admin_client, monkeypatch):
    fit = fit_fraction(simulated_careers(500, 2 / 3, seed=7))
    monkeypatch.setattr("coaching.admin.gather", lambda: Evidence(500, 500, 500, fit, fit.points))
    assert f"?value={fit.proposal:.2f}" in admin_client.get(PAGE).text
    assert not FixableFraction.objects.exists()
