import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import intervals
from coaching.cards.card import coach
from coaching.cards.status import Standing, Status
from coaching.cards.worth import Record, Worth, shown_elo
from engine.habits import HABITS
from tests.coaching.made_up import SOURCE_ACCOUNT, START, UNREVIEWED, WIN, facts

THIRD = 1 / 3
KEYS = [habit.key for habit in HABITS]


@pytest.mark.parametrize(
    ("record", "share", "fraction", "raw", "card"),
    [
        ((260, 29, 240), 5.5 / 11, THIRD, 26.44, 25),
        ((260, 29, 240), 5.5 / 11, 1, 81.05, 80),
        ((260, 29, 240), 6 / 11, THIRD, 28.86, 30),
        ((260, 29, 240), 1 / 11, THIRD, 4.79, None),
        ((0, 0, 10), 1, THIRD, 231.9, 230),
        ((94, 0, 6), 1, THIRD, 33.5, 35),
    ],
)
def test_the_reference_table_holds(record, share, fraction, raw, card):
    worth = Worth(Record(*record), min(11, record[2]), share, fraction)
    assert worth.raw_elo == pytest.approx(raw, abs=0.05)
    assert worth.elo == card


@pytest.mark.parametrize(
    ("raw", "shown"), [(4.99, None), (5, 5), (7.49, 5), (7.5, 10), (12.5, 15), (22.5, 25)]
)
def test_a_worth_is_hidden_before_it_is_rounded_and_halves_go_up(raw, shown):
    assert shown_elo(raw) == shown


def test_a_game_tagged_twice_gives_each_habit_half():
    card = coach(facts(SOURCE_ACCOUNT), THIRD).lead
    assert (card.decided, card.credit) == (6, 5.5)
    assert (card.headline, card.reason) == ("Worth up to ~25 Elo", "Decided 6 of your 11 reviewed losses")


def test_no_number_appears_before_six_reviewed_losses():
    five = coach(facts([WIN] * 6 + ["rushing"] * 5 + [UNREVIEWED]), THIRD)
    assert (five.losses_needed, five.numbered, five.lead, five.total.elo) == (1, [], None, None)
    assert five.cards[0].withheld == "Needs 1 more reviewed loss"
    assert coach(facts([WIN] * 6 + ["rushing"] * 6), THIRD).lead.elo == 60


def test_a_habit_seen_once_has_no_number_however_large():
    card = coach(facts(["rushing"] + [""] * 5 + [WIN]), THIRD).cards[0]
    assert card.worth.raw_elo > 5
    assert (card.status, card.elo, card.headline) == (Status.SEEN_ONCE, None, None)


@pytest.mark.parametrize("status", [Status.IMPROVING, Status.RESOLVED, Status.STRENGTH])
def test_only_an_active_habit_has_a_number(status):
    coaching = coach(facts(SOURCE_ACCOUNT), THIRD, {"threat_response": Standing(status)})
    assert coaching.card_for("threat_response").headline is None
    assert coaching.lead is None


def test_a_habit_with_too_few_positions_does_not_lead():
    coaching = coach(facts([WIN] * 8 + ["rushing"] * 4 + [""] * 4), THIRD)
    assert coaching.numbered[0].elo == 30
    assert coaching.lead is None


def test_a_habit_that_came_back_counts_its_own_window_and_shares_are_scaled_together():
    games = facts(["king_safety"] * 18 + ["rushing"] * 6)
    coaching = coach(games, THIRD, {"rushing": Standing(Status.ACTIVE, games[18].started)})
    back, other = coaching.card_for("rushing"), coaching.card_for("king_safety")
    assert back.reason == "Decided 6 of your 6 reviewed losses since it came back"
    assert (back.worth.share, other.worth.share) == pytest.approx((1 / 1.75, 0.75 / 1.75))


tagged = st.lists(st.sampled_from(KEYS), max_size=2, unique=True).map(" ".join)
histories = st.lists(st.one_of(tagged, st.sampled_from([WIN, "draw", UNREVIEWED])), max_size=60)


@given(histories, st.floats(0.01, 1), st.sampled_from(KEYS), st.integers(0, 60))
def test_habits_never_add_up_to_more_than_drawing_every_loss(games, fraction, reset, place):
    games = facts(games)
    since = games[place].started if place < len(games) else START
    coaching = coach(games, fraction, {reset: Standing(Status.ACTIVE, since)})
    assert sum(card.worth.share for card in coaching.cards) <= 1 + 1e-9
    assert sum(card.worth.points for card in coaching.cards) <= coaching.record.losses * fraction / 2 + 1e-9
    for card in coaching.numbered:
        low, high = card.interval
        assert 0 <= low <= card.worth.raw_elo + 1e-9 <= high + 2e-9
        assert card.elo % 5 == 0
        assert 5 <= card.elo <= 510


@pytest.mark.parametrize("tags", [1, 2, 3, 4])
def test_the_arithmetic_holds_for_any_number_of_tags_on_a_loss(tags):
    together = " ".join(["rushing", "king_safety", "bad_trade", "conversion"][:tags])
    coaching = coach(facts([WIN] * 30 + ["rushing"] * 6 + [together] * 12 + [""] * 12), 1 / 3)
    card = coaching.card_for("rushing")
    assert (card.decided, card.shared) == (18, 12 if tags > 1 else 0)
    assert card.credit == pytest.approx(6 + 12 / tags)
    assert sum(one.worth.share for one in coaching.cards) == pytest.approx(18 / 30)
    variance = 0.5 / 30 + (6 + 12 / tags**2) / card.credit**2 - 1 / 30
    upper = 1 + variance * 1.645**2 / 2 + 1.645 * (variance + (variance * 1.645) ** 2 / 4) ** 0.5
    assert card.interval[1] == pytest.approx(replace(card.worth, share=card.worth.share * upper).raw_elo)


def test_the_top_cards_interval_holds_about_nine_times_in_ten_when_all_habits_are_equal():
    losses, chance = intervals.PLAYERS["six equal habits"], random.Random(3)
    players = (intervals.simulated_cards(chance, losses, 120, 1.0) for _ in range(400))
    assert 0.86 <= intervals.coverage(losses, players)[1] <= 0.95
