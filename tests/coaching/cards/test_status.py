import numpy as np

from coaching.cards.lifecycle import Sightings, games_to_next_check, stages
from coaching.cards.slip_history import SlipHistory
from coaching.cards.status import Status
from engine.skills.habit_slips import SlipCount


def statuses(*stretches, seed=0, bunched=False):
    """Each stretch is a number of games and their slips a game. The reviewer tags one slip in five."""
    random = np.random.default_rng(seed)
    rates = np.concatenate([np.full(games, rate) for games, rate in stretches])
    rates = rates * (random.gamma(0.5, 2, len(rates)) if bunched else 1)
    slips = random.binomial(30, np.minimum(rates / 30, 1))
    sightings = Sightings(
        list(random.binomial(slips, 0.2) > 0), SlipHistory([SlipCount(one, 30) for one in slips])
    )
    return [stage.status for stage in stages(sightings, stretches[0][0], costliest=True)]


def test_a_halved_slip_rate_is_noticed_within_75_games():
    assert sum(Status.IMPROVING in statuses((200, 0.8), (75, 0.4), seed=seed) for seed in range(100)) >= 80


def test_an_unchanged_player_whose_slips_come_in_bunches_is_seldom_told_improving():
    told = sum(
        Status.IMPROVING in statuses((200, 1.5), (300, 1.5), seed=seed, bunched=True) for seed in range(200)
    )
    assert told <= 20


def test_a_habit_whose_slips_come_back_is_active_again():
    history = statuses((200, 1.5), (75, 0.5), (200, 1.6))
    assert (history[2], history[-1]) == (Status.IMPROVING, Status.ACTIVE)


def test_games_that_wait_to_be_judged_do_not_pass_for_clean_ones():
    slips = SlipHistory([SlipCount(2, 30)] * 100 + [SlipCount(0, 30)] * 30 + [None] * 20)
    assert stages(Sightings([True, False] * 75, slips), 100, costliest=True)[-1].status == Status.ACTIVE


def test_the_games_left_until_a_check_are_those_after_which_one_is_made():
    def checks(first_later, games):
        return len(stages(Sightings([False] * games), first_later, costliest=True))

    for first_later, games in ((10, 10), (120, 120), (120, 169), (120, 170), (120, 201)):
        due = games + games_to_next_check(first_later, games)
        assert checks(first_later, games) == checks(first_later, due - 1) == checks(first_later, due) - 1
