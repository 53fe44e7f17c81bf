import dataclasses
import random

import chess
import msgspec
import pytest

from accounts.models import CoachLink
from coaching.forecasts.opponent import human_reply, seat_at
from coaching.forecasts.worker_model import model_version
from coaching.models import Commitment, Forecast, GameStyle, StyleProfile
from coaching.reviews.worker_engine import worker_engine
from coaching.style import profiles
from coaching.style.profiles import StoredTrait
from elocoach.pipeline import plan_outdated_models, refresh_summary
from engine.drills.problem import Grade, Kind, Option, Problem
from engine.moves.verdicts import BEST
from engine.style.costs import Cost
from engine.style.traits import Example, Tendency
from games.models import Import
from games.owner import name_key
from games.store import store_batch
from games.undoing import delete_import
from jobs.models import Job
from jobs.worker import run_next
from practice.day import day_of
from practice.kinds import kind_of
from practice.models import Exercise
from practice.rating import suitable_difficulty
from tests.coaching import made_up
from tests.engine.moves.games import demo_games
from tests.practice.positions import schedule_of

pytestmark = pytest.mark.django_db


def add_games(player, start, stop):
    source = Import.objects.create(player=player, name="Games", state=Import.State.DONE)
    games = [
        dataclasses.replace(game, white="me", black="other", moves=game.moves[:40], clocks=(), evals=())
        for game in demo_games()[start:stop]
    ]
    store_batch(source, games, {name_key("me")})
    refresh_summary(player.pk)
    return source


def with_profile(player, vector, findings=(), **columns):
    columns = {"version": model_version(), "decisions": 500, "games": 20, "rating": 1234, **columns}
    return StyleProfile.objects.create(
        player=player, vector=vector, encoded=msgspec.json.encode(findings).decode(), **columns
    )


def style_of(client, name="ada"):
    return client.get(f"/api/v1/players/{name}/style/").json()


def test_a_profile_follows_games_as_they_come_and_go_and_reads_each_once(signed_in, player, run_jobs):
    add_games(player, 0, 2)
    assert "2 games are still being read" in signed_in.get("/players/ada/style/").text
    run_jobs("models")
    first = style_of(signed_in)
    assert "A few more games first" in signed_in.get("/players/ada/style/").text
    later = add_games(player, 2, 9)
    assert len(profiles.unread_games(player.pk)) == 7
    run_jobs("models")
    second = style_of(signed_in)
    assert (second["games"], second["enough"], len(second["vector"])) == (9, True, 32)
    assert second["vector"] != first["vector"]
    assert "You against the typical player" in signed_in.get("/players/ada/style/").text
    delete_import(later)
    refresh_summary(player.pk)
    run_jobs("models")
    assert style_of(signed_in)["vector"] == first["vector"]


def test_one_players_backlog_does_not_hold_up_anothers_style(make_user, monkeypatch):
    monkeypatch.setattr(profiles, "GAMES_A_BATCH", 1)
    busy, new = make_user("busy"), make_user("new")
    add_games(busy, 0, 4)
    add_games(new, 4, 5)
    while not GameStyle.objects.filter(game__player=new).exists():
        assert run_next("models")
    assert GameStyle.objects.filter(game__player=busy).count() == 1


def test_new_weights_have_old_profiles_read_again(player, run_jobs):
    add_games(player, 0, 1)
    run_jobs("models")
    plan_outdated_models()
    assert not Job.objects.filter(queue="models").exists()
    for model in (GameStyle, StyleProfile):
        model.objects.update(version="old")
    plan_outdated_models()
    run_jobs("models")
    assert GameStyle.objects.get().version == StyleProfile.objects.get().version == model_version()


def test_a_clear_trait_is_shown_in_words_with_the_players_own_position(signed_in, player):
    [game] = made_up.store(player, ["hanging_piece"])
    examples = [(game.pk, Example(ply=4, played="d8h4", usual="b8c6", share=0.02))]
    findings = [
        StoredTrait("queen_moves", Tendency(90, 60, 5), examples),
        StoredTrait("checks", Tendency(52, 50, 5), []),
        StoredTrait("retreats", Tendency(40, 50, 5), []),
    ]
    with_profile(player, [1, 0], findings)
    page = signed_in.get("/players/ada/style/").text
    assert "You play a lot with your queen" in page
    assert [(each["key"], each["clear"]) for each in style_of(signed_in)["traits"] if each["verdict"]] == [
        ("queen_moves", True),
        ("retreats", False),
    ]
    assert page.count("A hint") == 1
    assert "You give a check when you can" not in page
    assert f'fen="{made_up.FEN}"' in page
    assert 'arrows="threat:b8c6 played:d8h4"' in page
    assert '<span class="key played">Your move</span><span class="key threat">The usual choice' in page
    assert "<strong>2...Qh4</strong> over <strong>2...Nc6</strong>. At your rating, 2%" in page


def test_only_listed_and_similar_players_are_neighbours_the_nearest_first(signed_in, player, make_user):
    with_profile(player, [1, 0])
    with_profile(make_user("near"), [2, 0.2], listed=True)
    with_profile(make_user("fair"), [1, 1], listed=True)
    with_profile(make_user("opposite"), [-1, 0], listed=True)
    with_profile(make_user("private"), [1, 0])
    with_profile(make_user("newcomer"), [1, 0], listed=True, decisions=30)
    with_profile(make_user("outdated"), [1, 0], listed=True, version="old")
    found = style_of(signed_in)["neighbours"]
    assert [(each["username"], each["rating"]) for each in found] == [("near", 1250), ("fair", 1250)]
    assert "71% alike" in signed_in.get("/players/ada/style/").text


def test_a_player_lists_and_unlists_only_themselves_and_a_refresh_keeps_it(
    signed_in, player, make_user, run_jobs
):
    student = make_user("student")
    CoachLink.objects.create(coach=player, student=student)
    assert "Let similar players find me" not in signed_in.get("/players/student/style/").text
    signed_in.post("/style/listing/", {"listed": "yes"})
    add_games(player, 0, 1)
    run_jobs("models")
    assert (style_of(signed_in)["listed"], style_of(signed_in, "student")["listed"]) == (True, False)
    signed_in.put("/api/v1/style/listing/", {"listed": False}, content_type="application/json")
    assert not style_of(signed_in)["listed"]


def test_a_stranger_sees_nothing_of_a_players_style_or_odds(signed_in, make_user):
    [game] = made_up.store(make_user("bob"), ["hanging_piece"])
    pages = [
        "/players/bob/style/",
        "/players/bob/pieces/",
        "/api/v1/players/bob/style/",
        f"/api/v1/games/{game.pk}/odds/",
    ]
    assert [signed_in.get(page).status_code for page in pages] == [404] * 4


def test_the_public_demo_names_no_real_member(client, make_user):
    with_profile(make_user("demo", is_demo=True), [1, 0])
    with_profile(make_user("member"), [1, 0], listed=True)
    assert "Simulated demo" in client.get("/players/demo/style/").text
    assert style_of(client, "demo")["neighbours"] == []


def test_a_decisive_move_says_how_many_find_the_better_move_and_how_many_do_the_same(
    signed_in, player, run_jobs
):
    [game] = made_up.store(player, ["hanging_piece"], rating=1480)
    assert "would make the same mistake" not in signed_in.get(game.get_absolute_url()).text
    refresh_summary(player.pk)
    run_jobs("models")
    [odds] = signed_in.get(f"/api/v1/games/{game.pk}/odds/").json()
    assert odds["finds_best"] > 0.2 > 0.02 > odds["plays_the_same"]
    sentence = f"Of players rated about 1500, <strong>{odds['finds_best']:.0%}</strong> would find 2... Nc6"
    assert sentence in signed_in.get(game.get_absolute_url()).text
    assert sentence in signed_in.get("/players/ada/habits/hanging_piece/").text


def test_the_drill_nearest_the_players_level_comes_first_and_says_how_many_solve_it(player):
    Commitment.objects.create(player=player, habit="hanging_piece", scale="", fixable_fraction=1 / 3)
    options = {move: Option(Grade.GOOD, 50, (move,)) for move in ("b8c6", "d7d6")}
    drills = []
    for number, game in enumerate(made_up.store(player, ["hanging_piece"] * 3)):
        fen = f"{made_up.FEN}{number}"
        drills.append(
            schedule_of(player, Problem(Kind.MOVE, fen, options), "hanging_piece", game=game, ply=3)
        )
    assert day_of(player).next == drills[0]
    for drill, above in zip(drills, (-500, 300, 50), strict=True):
        Exercise.objects.filter(pk=drill.exercise_id).update(
            difficulty=suitable_difficulty(player.pk) + above
        )
    chances = {3: {"b8c6": 0.3, "d7d6": 0.3}}
    Forecast.objects.create(
        game=drills[2].exercise.game, reviewed_at=made_up.START, rating=1500, chances=chances
    )
    assert day_of(player).next == drills[2]
    assert f"{BEST(0.6):.0%} find a good move here" in kind_of(day_of(player).next.exercise).explain().text


def test_a_human_like_opponent_varies_its_moves_among_sensible_ones():
    board = chess.Board()
    board.push_san("e4")
    dice = random.Random(0)
    replies = [board.san(human_reply(worker_engine(), board, seat_at(1200), dice)) for _ in range(15)]
    assert "e5" in replies
    assert len(set(replies)) > 1
    assert sum(map(replies.count, ("Na6", "Nh6", "a5", "g5", "b5"))) <= 1


def test_a_play_out_takes_its_reply_from_the_opponent_that_was_asked_for(client, run_jobs, monkeypatch):
    monkeypatch.setattr(
        "practice.trials.human_reply",
        lambda _engine, board, seat, _dice: board.parse_san({900: "h5"}[seat.rating]),
    )
    question = {"fen": chess.STARTING_FEN, "moves": ["e2e4"], "opponent_rating": 900}
    key = client.post("/api/v1/trials/", question, content_type="application/json").json()["key"]
    run_jobs("interactive")
    assert client.get(f"/api/v1/trials/{key}/").json()["answer"]["reply"]["san"] == "h5"
    refused = client.post(
        "/api/v1/trials/", {**question, "opponent_rating": 9}, content_type="application/json"
    )
    assert refused.status_code == 400


def test_the_piece_values_page_opens_at_the_players_level_and_is_public_too(signed_in, player):
    made_up.store(player, ["bad_trade", "bad_trade", "hanging_piece"], rating=1300)
    page = signed_in.get("/players/ada/pieces/").text
    assert "at this rating: 1200–1599" in page
    assert "Trades decided 2 of your losses" in page
    assert "Rating: 1200–1599" in signed_in.get("/players/ada/pieces/?explore").text
    signed_in.logout()
    assert "at this rating: Under 2000" in signed_in.get("/pieces/").text
    assert signed_in.get("/api/v1/pieces/").json()["overall"]["values"]["pawn"]["value"] == 1


@pytest.mark.parametrize(
    ("low", "said"), [(0.5, "Practise: Choosing trades"), (-1, "There is nothing to fix")]
)
def test_a_trait_says_what_it_costs_or_that_it_is_only_taste(signed_in, player, low, said):
    game = made_up.store(player, ["rushing"])[0]
    cost = Cost(2, low, 3.5, ((game.pk, 1, 30),))
    with_profile(player, [1] * 32, [StoredTrait("queen_trades", Tendency(60, 30, 5), [], cost)])
    page = signed_in.get("/players/ada/style/").text
    assert said in page and "\N{MINUS SIGN}3.5" in page
    assert (f"{game.get_absolute_url()}?ply=0" in page) == (low > 0)
