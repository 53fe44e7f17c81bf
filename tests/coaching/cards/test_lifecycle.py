import random
from itertools import groupby

import pytest

from benchmarks import intervals, lifecycle
from coaching.cards.lifecycle import Sightings, stages
from coaching.cards.overview import overview_of
from coaching.cards.status import Status
from coaching.models import FirstCards
from elocoach.pipeline import plan_reviews
from tests.coaching.made_up import WIN, store

BAD = [WIN, WIN, "rushing", "king_safety", "rushing"]
CURED = [WIN, WIN, WIN, "king_safety", ""]


def path(shown, earlier=200, **options):
    return [
        status for status, _ in groupby(one.status for one in stages(Sightings(shown), earlier, **options))
    ]


def test_at_most_one_unchanging_player_in_ten_is_ever_told_improving():
    assert 0 < lifecycle.false_alarms(600, earlier=200, seed=3) <= 0.10


def test_most_players_who_halve_their_costliest_habit_are_told_within_150_games():
    assert lifecycle.detections(400, earlier=200, rate=0.2, seed=3) > 0.5


def test_a_habit_improves_resolves_and_comes_back_where_it_came_back():
    shown = [True, False, False, False] * 50 + ([False] * 49 + [True]) * 6 + [False, False, False, True] * 25
    assert path(shown, costliest=True) == [Status.ACTIVE, Status.IMPROVING, Status.RESOLVED, Status.ACTIVE]
    assert stages(Sightings(shown), 200, costliest=True)[-1].came_back == 499


def test_a_halved_habit_gets_its_number_back_once_the_lower_rate_is_normal():
    shown = [True, False] * 100 + [True, False, False, False] * 150
    assert path(shown, costliest=True) == [Status.ACTIVE, Status.IMPROVING, Status.ACTIVE]


def test_a_fall_within_the_games_first_brought_moves_nothing():
    assert path([True] * 100 + [False] * 300, earlier=400, costliest=True, peer_rate=0.9) == [Status.ACTIVE]


def test_wins_that_wait_for_their_scan_cannot_make_the_past_look_worse():
    only_losses_reviewed = [True, None, False, None] * 50
    assert path(only_losses_reviewed + [True, False, False, False] * 50, costliest=True) == [Status.ACTIVE]


def test_a_habit_far_rarer_than_among_peers_is_a_strength():
    rare = ([False] * 49 + [True]) * 8
    assert path(rare, costliest=False, peer_rate=0.2) == [Status.ACTIVE, Status.STRENGTH]
    assert path(rare, costliest=False, peer_rate=0.03) == [Status.ACTIVE]


def test_later_games_take_the_number_off_a_card_and_a_relapse_puts_it_back(signed_in, player):
    def card():
        return overview_of(player.pk).coaching.card_for("rushing")

    store(player, BAD * 12)
    plan_reviews(player.pk)
    assert card().elo
    store(player, CURED * 10)
    plan_reviews(player.pk)
    assert (card().status, card().elo) == (Status.IMPROVING, None)
    assert (
        "Down from 40% of your games to 0% of the last 50"
        in signed_in.get("/players/ada/habits/rushing/").text
    )
    store(player, [WIN] * 100)
    assert card().status == Status.RESOLVED
    store(player, BAD * 6)
    assert card().reason == "Decided 12 of your 18 reviewed losses since it came back"
    assert "<polyline" in signed_in.get("/players/ada/habits/rushing/").text


@pytest.mark.parametrize("noted_too_early", [False, True])
def test_games_count_as_after_coaching_only_once_there_was_a_card(player, noted_too_early):
    (first,) = store(player, ["rushing"])
    plan_reviews(player.pk)
    if noted_too_early:
        FirstCards.objects.create(player=player, scale="lichess-blitz", newest_game=first.started)
    archive = store(player, BAD * 12 + CURED * 20)
    plan_reviews(player.pk)
    assert FirstCards.objects.get().newest_game == archive[-1].started
    assert overview_of(player.pk).coaching.card_for("rushing").status == Status.ACTIVE


@pytest.mark.parametrize("games", [120, 500])
def test_the_interval_holds_the_true_worth_about_nine_times_in_ten(games):
    losses, chance = intervals.PLAYERS["six equal habits"], random.Random(3)
    every_card, _ = intervals.coverage(
        losses, (intervals.simulated_cards(chance, losses, games, 1.0) for _ in range(200))
    )
    assert 0.88 <= every_card <= 0.98
