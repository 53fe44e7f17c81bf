import math
import random

import pytest
import trueskill as reference
from hypothesis import given
from hypothesis import strategies as st

from ratings.bounds import LARGEST
from ratings.trueskill import Result, Rules, Skill, forecast, rate

NEW = (25, 25 / 3)
RANKS = {Result.FIRST: [0, 1], Result.DRAW: [0, 0], Result.SECOND: [1, 0]}


def team(pairs):
    return [Skill(*pair) for pair in pairs]


def flat(teams):
    return [value for side in teams for one in side for value in (one.mu, one.sigma)]


@pytest.mark.parametrize(
    ("first", "second", "result", "after", "quality"),
    [
        ([NEW], [NEW], Result.FIRST, [29.3958, 7.1715, 20.6042, 7.1715], 0.4472),
        ([(32, 4)], [(22, 6)], Result.SECOND, [29.1655, 3.6866, 28.3762, 4.8766], 0.3555),
        (
            [(27, 3), (23, 7)],
            [(26, 4), (24, 6)],
            Result.FIRST,
            [27.5703, 2.9515, 26.1032, 6.3454, 24.9864, 3.8826, 21.7200, 5.5935],
            0.6221,
        ),
        ([(27, 4)], [(25, 5)], Result.DRAW, [26.5783, 3.5542, 25.6588, 4.0951], 0.6595),
    ],
)
def test_the_reference_matches(first, second, result, after, quality):
    assert flat(rate(team(first), team(second), result, Rules()).teams) == pytest.approx(after, abs=1e-4)
    assert forecast(team(first), team(second), Rules()).quality == pytest.approx(quality, abs=1e-4)


def test_an_upset_of_250_points_has_the_exact_answer():
    assert flat(rate([Skill(0, 1)], [Skill(250, 1)], Result.FIRST, Rules()).teams)[:2] == pytest.approx(
        [6.8769, 0.9896], abs=1e-4
    )


def test_it_agrees_with_the_trueskill_package_on_random_matches():
    chance = random.Random(1)
    for _ in range(600):
        rules = Rules(
            beta=chance.uniform(2, 8), tau=chance.random(), draw_probability=chance.uniform(0.01, 0.7)
        )
        sides = [
            [(chance.uniform(10, 40), chance.uniform(1, 9)) for _ in range(chance.randint(1, 4))]
            for _ in "AB"
        ]
        result = chance.choice(list(Result))
        theirs = reference.TrueSkill(
            beta=rules.beta, tau=rules.tau, draw_probability=rules.draw_probability, backend="scipy"
        )
        ratings = [[theirs.create_rating(*pair) for pair in side] for side in sides]
        ours = rate(*map(team, sides), result, rules).teams
        assert flat(ours) == pytest.approx(flat(theirs.rate(ratings, RANKS[result])), abs=1e-4)
        assert forecast(*map(team, sides), rules).quality == pytest.approx(theirs.quality(ratings), abs=1e-4)


spreads = st.floats(1e-6, LARGEST)
teams = st.lists(st.builds(Skill, st.floats(-LARGEST, LARGEST), spreads), min_size=1, max_size=3)


@given(teams, teams, st.sampled_from(Result), spreads, st.floats(0, LARGEST), st.floats(0, 0.999))
def test_any_allowed_match_stays_finite_and_never_adds_doubt(first, second, result, beta, tau, draws):
    update = rate(first, second, result, Rules(beta=beta, tau=tau, draw_probability=draws))
    assert all(map(math.isfinite, flat(update.teams)))
    assert 0 <= update.w <= 1 + 1e-12
    assert result == Result.DRAW or (update.v >= 0) == (result == Result.FIRST) or update.v == 0


def ask(client, **changes):
    body = {"teams": [[{"mu": 25, "sigma": 25 / 3}]] * 2, "ranks": [2, 1], **changes}
    return client.post("/api/v1/skill/", body, content_type="application/json")


def test_the_public_calculator_gives_the_win_to_the_lower_rank(client, db):
    answer = ask(client).json()
    assert answer["teams"][1] == [pytest.approx({"mu": 29.3958, "sigma": 7.1715}, abs=1e-4)]
    assert (answer["quality"], answer["draw_margin"]) == pytest.approx((0.4472, 0.7405), abs=1e-4)


@pytest.mark.parametrize(
    "change",
    [
        {"ranks": [0]},
        {"teams": [[], []]},
        {"teams": [[{"mu": "nan", "sigma": 1}]] * 2},
        {"teams": [[{"mu": 1, "sigma": 0}]] * 2},
        {"teams": [[{"mu": 1, "sigma": 1}]] * 3},
        {"beta": 0},
        {"tau": -1},
        {"draw_probability": 1},
    ],
)
def test_a_bad_question_names_its_field(client, db, change):
    response = ask(client, **change)
    assert (response.status_code, list(response.json())) == (400, list(change))


@pytest.mark.parametrize(
    ("preset", "mu"), [("fresh", 29.40), ("upset", 28.38), ("teams", 26.10), ("draw", 26.58)]
)
def test_each_preset_shows_its_reference_value(client, db, preset, mu):
    assert f"<td>{mu:.2f}</td>" in client.get("/calculator/", {"preset": preset}).text


def test_the_page_takes_every_parameter(client, db):
    typed = {
        "result": "first",
        "mu": 1500,
        "sigma": 300,
        "beta": 150,
        "tau": 0,
        "draw_probability": 0,
        "k": 2,
    }
    winner = client.get("/calculator/", typed).context["working"].players[0]
    assert winner.after.mu == pytest.approx(
        1500 + 300**2 / math.hypot(150, 150, 300, 300) * (2 / math.pi) ** 0.5
    )
    assert winner.conservative == winner.after.mu - 2 * winner.after.sigma
