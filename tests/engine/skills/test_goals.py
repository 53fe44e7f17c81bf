from engine.skills.change import Change
from engine.skills.focus_tests import MEASURE_OF
from engine.skills.goals import Goal, goal_for, progress_of
from engine.skills.measures import MEASURES_BY_KEY
from tests.engine.skills.simulated import game_of, in_the_opening, player_games

OPENINGS = MEASURE_OF["opening_prep"]
SHAKY = player_games(150, slips=in_the_opening(2))


def test_a_goal_asks_for_between_a_fifth_and_a_half_fewer_misses():
    goal = goal_for(OPENINGS, SHAKY)
    assert goal.baseline / 2 - 1 <= goal.target <= 0.8 * goal.baseline
    assert (
        goal.sentence
        == f"Opening tests missed: at most {goal.target} in ten games. You average {goal.baseline:.0f}."
    )


def test_a_handful_of_games_or_of_misses_gives_no_goal():
    assert goal_for(OPENINGS, SHAKY[:10]) is None
    assert goal_for(OPENINGS, player_games(60, slips=in_the_opening(0))) is None


def test_ten_clean_games_meet_the_goal_and_show_a_real_change():
    progress = progress_of(
        goal_for(OPENINGS, SHAKY), SHAKY, player_games(12, slips=in_the_opening(0), seed=1)
    )
    assert (len(progress.games), progress.is_met, progress.change) == (10, True, Change.BETTER)


def test_a_good_game_is_on_target_however_bad_those_before_it_were():
    hard = {"phase": 0, "risk": 0.5}
    games = [game_of(*[hard | {"lost": 30}] * 9), game_of(*[hard] * 9, hard | {"lost": 30}), game_of({})]
    assert [one.on_target for one in progress_of(Goal(OPENINGS, 12, 8), [], games).games] == [
        False,
        True,
        None,
    ]


def test_a_stored_goal_about_time_counts_only_games_with_clocks():
    after = player_games(5) + player_games(3, pace=1)
    assert progress_of(Goal(MEASURES_BY_KEY["hard_moves"], 3, 8), [], after).games_left == 7


def test_a_player_who_has_not_changed_is_seldom_told_that_he_has():
    goal = goal_for(OPENINGS, SHAKY)
    weeks = (player_games(10, slips=in_the_opening(2), seed=seed) for seed in range(1, 41))
    assert sum(progress_of(goal, SHAKY, week).change == Change.BETTER for week in weeks) <= 3
