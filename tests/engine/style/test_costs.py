import numpy as np
import pytest

from engine.habits import HABITS as ALL_HABITS
from engine.style.costs import HABITS, ReviewedGame, cost_of
from engine.style.traits import TRAITS, Count


def simulated(seed, extra_loss, games=150, leaning=0.25):
    """Positions in which the kind of move is popular are also those in which everyone loses more."""
    random, played = np.random.default_rng(seed), {}
    for game in range(games):
        odds = random.uniform(0.1, 0.7, 4)
        chose = random.random(4) < odds + leaning
        losses = random.exponential(2 + 4 * odds) + extra_loss * chose
        chances = [50.0, *(value for loss in losses for value in (50 - loss, 50.0))]
        choices = tuple((2 * at + 1, float(chose[at] - odds[at])) for at in range(4))
        played[game] = ReviewedGame(Count(choices=choices), chances)
    return played


def test_a_planted_cost_is_recovered_with_the_moves_that_cost_most():
    found = cost_of(simulated(0, 3))
    assert (found.verdict, found.low < 3 * 4 * 0.25 < found.high) == ("costs", True)
    assert len(found.costliest) == 3 and all(lost >= 10 for *_, lost in found.costliest)


@pytest.mark.parametrize(("extra_loss", "leaning", "verdict"), [(3, -0.1, "pays"), (-1.5, -0.1, "costs")])
def test_avoiding_a_kind_of_move_has_the_opposite_effect(extra_loss, leaning, verdict):
    assert cost_of(simulated(1, extra_loss, 600, leaning)).verdict == verdict


def test_a_harmless_taste_is_seldom_said_to_matter():
    assert sum(cost_of(simulated(seed, 0)).verdict != "taste" for seed in range(40)) <= 5


def test_a_few_games_give_no_verdict():
    assert cost_of(simulated(0, 5, games=10)) is cost_of({}) is None


def test_every_trait_leads_to_a_habit():
    assert set(HABITS) == {trait.key for trait in TRAITS}
    assert set(HABITS.values()) <= {habit.key for habit in ALL_HABITS}
