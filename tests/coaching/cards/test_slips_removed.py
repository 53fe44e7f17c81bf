import datetime as dt

import pytest

from benchmarks.slips_removed import simulated_site
from coaching.cards.calibration.bounce import Stretch
from coaching.cards.calibration.focuses import followed_focuses
from coaching.cards.calibration.slips_removed import FollowedFocus, follow_focus, part_removed
from coaching.models import Commitment, FixableFraction, HabitSlips, JudgedGame
from engine.skills.habit_slips import SlipCount
from tests.coaching.made_up import START, WIN, store

PAGE = "/admin/coaching/commitment/"


@pytest.mark.parametrize("planted", [0, 1 / 3, 2 / 3])
def test_a_planted_part_is_recovered(planted):
    found = part_removed(simulated_site(200, planted, spell=3, seed=7))
    assert found.low <= planted <= found.high < found.low + 0.15


def test_a_bad_run_that_ends_by_itself_is_not_credited_to_practice():
    ordinary = (Stretch(0.12, 0.14, 0.1), Stretch(0.08, 0.09, 0.1), Stretch(0.1, 0.07, 0.1))
    found = part_removed([FollowedFocus("rushing", Stretch(0.125, 0.2, 0.1), ordinary)] * 30)
    assert (found.fraction, found.uncontrolled) == pytest.approx((0, 0.2))
    assert found.proposal is None


def test_too_few_players_or_none_with_a_slip_give_no_estimate():
    assert part_removed(simulated_site(29, 1 / 3, spell=3, seed=7)) is None
    assert part_removed([FollowedFocus("rushing", Stretch(0, 0, 0), (Stretch(0, 0, 0),))] * 40) is None


def test_ordinary_stretches_stop_short_of_the_run_that_led_to_the_first_focus():
    games = [SlipCount(1, 10)] * 200 + [SlipCount(3, 10)] * 250
    assert follow_focus("rushing", games, 400, 300).ordinary == (Stretch(0.1, 0.1, 0.1),) * 2


def begin(player, habit, game, **fields):
    at = START + dt.timedelta(hours=game - 0.5)
    return Commitment.objects.create(
        player=player, habit=habit, made_at=at, chosen_at=at, fixable_fraction=1 / 3, **fields
    )


@pytest.fixture
def halved(player):
    """160 judged games. Hanging pieces stop after the first 100, and missed threats go on."""
    for place, game in enumerate(store(player, [WIN] * 160)):
        judged = JudgedGame.objects.create(game=game, reviewed_at=START)
        counts = {"hanging_piece": int(place < 100), "threat_response": 1, "rushing": 5}
        HabitSlips.objects.bulk_create(
            HabitSlips(judged=judged, habit=habit, slips=slips, moves=10) for habit, slips in counts.items()
        )


def test_a_routine_is_followed_by_its_habits_slips_once_begun_and_judged(player, halved):
    begin(player, "checking", 100, begun=False)
    assert followed_focuses() == []
    Commitment.objects.update(begun=True)
    assert followed_focuses() == [FollowedFocus("checking", Stretch(0.1, 0.1, 0.05), ())]
    JudgedGame.objects.filter(game__started__gte=START + dt.timedelta(hours=140)).delete()
    assert followed_focuses() == []


def test_a_focus_that_was_soon_left_gives_way_to_the_one_that_was_kept(player, halved):
    begin(player, "rushing", 100)
    assert [one.focus for one in followed_focuses()] == ["rushing"]
    begin(player, "threat_response", 105)
    assert [one.focus for one in followed_focuses()] == ["threat_response"]


def test_the_page_proposes_the_part_and_changes_nothing(admin_client, monkeypatch):
    assert "?value=" not in admin_client.get(PAGE).text
    site = simulated_site(100, 2 / 3, spell=3, seed=7)
    monkeypatch.setattr("coaching.admin.followed_focuses", lambda: site)
    found, page = part_removed(site), admin_client.get(PAGE).text
    assert f"?value={found.proposal:.2f}" in page and f"{found.low:.2f} to {found.high:.2f}" in page
    assert not FixableFraction.objects.exists()
