import json
import random
from statistics import NormalDist

import pytest
from click.testing import CliRunner

from elocoach.cli import elocoach
from practice.models import Exercise
from practice.rating import after_answer, difficulty_for, rating_of, suitable_difficulty
from practice.scheduling import bring_back
from ratings.trueskill import Skill
from tests.practice.positions import unscored_drill


def rated_drill(player, difficulty=900):
    return unscored_drill(player, "rushing", difficulty=difficulty, pattern="fork")


@pytest.mark.parametrize("strength", [500, 1300, 2100])
def test_a_simulated_player_comes_to_solve_three_in_four_wherever_they_start(strength):
    dice, rating, solved = random.Random(strength), Skill(1300, 350), []
    for _ in range(600):
        difficulty = difficulty_for(rating.mu)
        solved.append(dice.random() < NormalDist(dice.gauss(difficulty, 290), 290).cdf(strength))
        rating, _exercise = after_answer(rating, Skill(difficulty, 250), solved=solved[-1], weight=1)
    assert 0.70 < sum(solved[30:]) / len(solved[30:]) < 0.80


def test_a_hint_and_a_named_theme_count_for_less_and_a_repeat_for_nothing(make_user, client):
    gains = []
    for name, hints, named in (("a", 0, False), ("b", 0, True), ("c", 1, False)):
        client.force_login(player := make_user(name))
        start, drill = rating_of(player.pk).mu, rated_drill(player)
        for route in ["hint"] * hints + ["answer"] * 2:
            body = {"move": "e2e4", "named_theme": named}
            client.post(f"/api/v1/drills/{drill.pk}/{route}/", body, content_type="application/json")
            if route == "answer":
                bring_back(drill)
        assert (drill.attempts.count(), rating_of(player.pk).answers) == (2, 1)
        gains.append(rating_of(player.pk).mu - start)
    assert gains == pytest.approx([gains[0], gains[0] / 2, gains[0] / 4])
    assert gains[0] > 0


def test_a_miss_lowers_the_theme_and_the_overall_rating_and_raises_the_exercises(player, answer):
    before, drill = suitable_difficulty(player.pk), rated_drill(player)
    answer(drill, move=None)
    assert max(suitable_difficulty(player.pk), suitable_difficulty(player.pk, "fork")) < before
    assert Exercise.objects.get().difficulty > 900


def test_progress_shows_the_rating_once_there_are_five_answers(player, signed_in, answer):
    for _ in range(5):
        assert "Practice rating" not in signed_in.get("/players/ada/progress/").text
        answer(rated_drill(player), move="e2e4")
    page, told = (
        signed_in.get("/players/ada/progress/").text,
        signed_in.get("/api/v1/practice/themes/").json(),
    )
    assert f"Practice rating {told['rating']}" in page and ">Fork<" in page
    assert [one["pattern"]["key"] for one in told["themes"] if one["rating"]] == ["fork"]


def test_a_sacrifice_is_rated_harder_than_taking_a_queen_from_positions_and_moves_alone(tmp_path):
    (path := tmp_path / "puzzles.csv").write_text(
        "PuzzleId,FEN,Moves\n"
        "take,4k3/8/8/3q4/8/8/4P3/3RK3 b - - 0 30,e8e7 d1d5\n"
        "give,r1b2k1r/ppp1bppp/8/1B1Q4/7q/2P5/PPP2PPP/R3R1K1 b - - 0 15,h4f4 d5d8 e7d8 e1e8\n"
    )
    take, give = json.loads(CliRunner().invoke(elocoach, ["library", "rate", str(path), "--json"]).stdout)[
        "puzzles"
    ]
    assert (take["id"], take["difficulty"] + 400 < give["difficulty"]) == ("take", True)
