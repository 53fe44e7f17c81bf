import datetime as dt
import re
from dataclasses import replace

import pytest

from coaching.cards.overview import focus_of
from coaching.focus.choosing import choose_focus
from coaching.focus.digest import note_new_games
from coaching.focus.progress import note_trend
from coaching.models import Review
from engine.review.findings import BestMoment
from practice.models import Attempt, Exercise, Schedule
from schemas.stored import to_json
from tests.coaching.made_up import FEN, START
from tests.engine.skills.simulated import game_of, player_games, store

PAGE, API = "/players/ada/progress/", "/api/v1/players/ada/focus/"
MET, MISSED = {"risk": 0.4}, {"risk": 0.4, "lost": 30}


@pytest.fixture(autouse=True)
def working(player):
    """Ninety-six games in four days, and then work began."""
    store(player, player_games(96))
    note_new_games(player.pk)
    choose_focus(player.pk, "checking")
    player.commitments.update(made_at=START + dt.timedelta(hours=95, minutes=30))


def test_the_digest_is_of_the_latest_arrival_wins_too(signed_in, player):
    games = store(player, [game_of(MET, MISSED, {"risk": 0.9}), game_of(MET, {}, MET)])
    moves = games[0].record.moves
    best = [BestMoment(ply, moves[ply - 1], "Fine.", share=share) for ply, share in ((2, 0.2), (6, 0.1))]
    encoded = to_json(replace(games[0].review.findings, best_moments=tuple(best)))
    Review.objects.filter(game=games[0]).update(encoded=encoded)
    for _twice in range(2):
        note_new_games(player.pk)
    digest = signed_in.get(API).json()["focus"]["digest"]
    assert digest["sentence"].startswith("You met 4 of 5 dangers; players like you meet ")
    assert [(one["game"], one["ply"]) for one in (*digest["misses"], digest["best"])] == [
        (games[0].pk, 4),
        (games[0].pk, 6),
    ]
    assert digest["sentence"] in signed_in.get("/players/ada/").text
    assert f"{games[0].get_absolute_url()}?ply=3" in signed_in.get("/players/ada/new-games/").text


@pytest.mark.parametrize(
    ("games", "times", "change", "said"),
    [
        (70, 0.3, "better", "You are getting better"),
        (70, 1, "unclear", "within luck"),
        (5, 0, "", "Too few games"),
    ],
)
def test_the_page_and_the_dashboards_figure_agree(signed_in, player, games, times, change, said):
    store(player, player_games(games, slips=lambda _: times, seed=1))
    note_trend(player.pk)
    assert said in signed_in.get(PAGE).text
    assert focus_of(player.pk).change == change


def test_the_dashboard_has_no_verdict_before_a_game_since_work_began(signed_in, player):
    store(player, player_games(96, slips=lambda _: 0.3, seed=1))
    player.commitments.update(made_at=START + dt.timedelta(days=30))
    note_trend(player.pk)
    assert focus_of(player.pk).change == ""
    page = signed_in.get(PAGE).text
    assert "You are getting better" in page
    assert "older games against your newer" in page


def test_any_two_periods_are_compared_unless_they_overlap(signed_in):
    days = {"earlier_to": "2024-01-01", "later_from": "2024-01-03"}
    progress = signed_in.get(API, days).json()["focus"]["progress"]
    assert [progress[period]["score"]["games"] for period in ("earlier", "later")] == [24, 48]
    overlapping = days | {"earlier_to": "2024-01-03"}
    assert "share some games" in signed_in.get(PAGE, overlapping).text
    assert (
        signed_in.get(API, overlapping).status_code
        == signed_in.get(API, {"later_to": "soon"}).status_code
        == 400
    )


def test_an_earlier_focus_keeps_its_place(signed_in, player):
    choose_focus(player.pk, "opening_prep")
    assert [one.topic.key for one in signed_in.get(PAGE).context["focuses"]] == ["opening_prep", "checking"]


def test_practice_is_divided_at_the_moment_when_work_began(signed_in, player):
    store(player, player_games(3, seed=1))
    exercise = Exercise.objects.create(owner=player, habit="hanging_piece", fen=FEN, kind="move")
    drill, began = Schedule.objects.create(player=player, exercise=exercise), focus_of(player.pk).made_at
    for minutes in (-10, 5, 10, 60 * 24 * 9):
        Attempt.objects.create(
            schedule=drill, player=drill.player, made_at=began + dt.timedelta(minutes=minutes), seconds=5
        )
    row = re.search("Positions practised(.*)</tr>", signed_in.get(PAGE).text)[1]
    assert re.findall(r"\d+", row) == ["1", "3"]
