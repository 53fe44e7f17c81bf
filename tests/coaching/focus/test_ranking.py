from coaching.cards.card import coach
from coaching.cards.habit_counts import count_habits
from coaching.cards.ranking import UsualShares, suggested_focus
from coaching.cards.worth import Worth
from tests.coaching.made_up import WIN, facts

CLOSE = (
    [WIN] * 20
    + ["threat_response"] * 6
    + ["hanging_piece"] * 5
    + ["threat_response hanging_piece"] * 2
    + ["rushing"] * 3
)


def test_habits_that_one_routine_treats_are_one_focus_whose_reason_counts_whole_losses():
    coaching = coach(facts(CLOSE), 1 / 3)
    card = coaching.focus_card
    assert (card.habit.key, card.reason) == ("checking", "Decided 13 of your 16 reviewed losses")
    assert card.elo == Worth(coaching.record, 16, 13 / 16, 1 / 3).elo
    assert coaching.card_for("hanging_piece").decided == 7


def test_a_habit_that_is_clearly_the_largest_is_the_focus_by_itself():
    games = [WIN] * 30 + ["hanging_piece"] * 30 + ["threat_response"] * 3
    assert coach(facts(games), 1 / 3).focus.key == "hanging_piece"


def test_habits_with_no_common_routine_are_never_grouped():
    assert coach(facts([WIN] * 12 + ["conversion"] * 6 + ["rushing"] * 6), 1 / 3).focus.key in (
        "conversion",
        "rushing",
    )


def test_a_few_losses_lean_on_the_peers_and_many_do_not():
    usual = UsualShares({"missed_tactic": 0.3, "rushing": 0.05}, 20)

    def focus(times):
        counts = count_habits(facts(["rushing"] * 6 * times + ["missed_tactic"] * 5 * times), {})
        return suggested_focus(counts, ["rushing", "missed_tactic"], usual)

    assert (focus(1), focus(10)) == ("missed_tactic", "rushing")


def test_there_is_no_focus_while_no_card_can_lead():
    assert coach(facts([WIN] * 5 + ["hanging_piece"] * 5), 1 / 3).focus is None


def test_a_rare_habit_that_is_clearly_the_players_own_outranks_a_common_one():
    games = [WIN] * 20 + ["time_trouble"] * 16 + ["threat_response"] * 5
    assert coach(facts(games), 1 / 3).focus.key == "time_trouble"
