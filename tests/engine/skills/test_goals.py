from engine.skills.diagnosis import diagnose
from engine.skills.goals import Change, goals_for, progress_of
from tests.engine.skills.simulated import in_the_opening, player_games

HASTY = player_games(60, pace=0.35)
SHAKY = player_games(150, slips=in_the_opening(2))


def goal_for(key, games):
    return next(goal for goal in goals_for(diagnose(games), games) if goal.measure.key == key)


def test_a_hasty_player_is_asked_for_the_time_that_peers_take():
    goal = goal_for("hard_moves", HASTY)
    assert 7 <= goal.target <= 9
    assert goal.sentence == f"On hard moves, take {goal.target} seconds. You take {goal.baseline:g} seconds."


def test_a_player_who_takes_his_time_is_not_told_to_take_more():
    games = player_games(60, pace=1.3)
    assert "hard_moves" not in [goal.measure.key for goal in goals_for(diagnose(games), games)]


def test_a_weakness_comes_first_until_its_goal_has_been_met():
    first, again = (goals_for(diagnose(SHAKY), SHAKY, met)[0] for met in ([], ["opening"]))
    assert first.measure.key == "opening" != again.measure.key
    assert first.baseline / 2 - 1 <= first.target <= 0.8 * first.baseline


def test_a_handful_of_games_gives_no_goal():
    assert goals_for(diagnose(HASTY[:10]), HASTY[:10]) == []


def test_ten_slower_games_meet_the_goal_and_show_a_real_change():
    progress = progress_of(goal_for("hard_moves", HASTY), HASTY, player_games(12, pace=1.3, seed=1))
    assert (len(progress.games), progress.is_met, progress.change) == (10, True, Change.BETTER)


def test_games_without_clocks_do_not_count_toward_a_goal_about_time():
    after = player_games(5) + player_games(3, pace=1)
    assert progress_of(goal_for("hard_moves", HASTY), HASTY, after).games_left == 7


def test_a_player_who_has_not_changed_is_seldom_told_that_he_has():
    goal = goal_for("opening", SHAKY)
    weeks = (player_games(10, slips=in_the_opening(2), seed=seed) for seed in range(1, 41))
    assert sum(progress_of(goal, SHAKY, week).change == Change.BETTER for week in weeks) <= 3


def test_each_game_is_marked_by_its_own_slips_whatever_came_before():
    week = player_games(3, slips=in_the_opening(8), seed=1) + player_games(7, slips=in_the_opening(0), seed=2)
    progress = progress_of(goal_for("opening", SHAKY), SHAKY, week)
    assert not progress.is_met
    assert {(one.value > 0, one.on_target) for one in progress.games[3:]} == {(False, True)}
    assert not all(one.on_target for one in progress.games[:3])
