import io
import zipfile

import pytest

from accounts.personal_data import delete_account
from coaching.cards.overview import overview_of
from coaching.cards.status import Status
from coaching.models import FirstCards, HabitSlips, HabitTag, JudgedGame, Review, WeeklyGoal
from coaching.personal_export import export_zip
from elocoach.pipeline import judge_moves, request_summary
from jobs.queue import enqueue
from tests.coaching import made_up
from tests.engine.skills.simulated import in_the_opening, player_games, store

TAB, SKILLS = "/players/ada/", "/players/ada/skills/"
OPENING = "The opening is where you go wrong most."


@pytest.fixture
def shaky(player):
    return store(player, player_games(80, slips=in_the_opening(2.4), pace=1.6))


def test_a_weakness_has_a_picture_and_a_position_but_is_no_second_instruction(signed_in, shaky):
    page = signed_in.get(SKILLS + "opening/").text
    assert all(part in page for part in (OPENING, "Players like you", "<chess-board"))
    assert 'class="advice"' not in page
    assert OPENING not in signed_in.get(TAB).text


def test_page_and_api_give_the_same_figures(signed_in, shaky):
    found, page = signed_in.get("/api/v1/players/ada/skills/").json(), signed_in.get(SKILLS).text
    opening = next(skill for skill in found["skills"] if skill["key"] == "opening")
    assert (found["player"], found["games"], opening["verdict"]) == ("ada", 80, "weakness")
    assert opening["sentence"].removeprefix(OPENING).strip() in page
    assert page.count('id="skill-') == len(found["skills"])
    slip = opening["positions"][0]
    assert f"/games/{slip['game']}/?ply={slip['ply'] - 1}" in signed_in.get(SKILLS + "opening/").text


def test_nothing_is_claimed_while_games_wait_and_the_page_keeps_refreshing(signed_in, player, shaky):
    store(player, player_games(20), judged=False)
    enqueue("skills", player.pk, player.pk)
    page = signed_in.get(SKILLS).text
    assert OPENING not in page
    assert "hx-trigger" in page
    assert "80 of 100 games" in page


def test_a_player_with_no_games_is_told_what_to_do(signed_in):
    assert "There are no games here yet" in signed_in.get(SKILLS).text
    assert "No goal to offer yet" in signed_in.get("/players/ada/plan/").text
    assert "nothing to count" in signed_in.get(SKILLS + "opening/").text
    assert signed_in.get(SKILLS + "juggling/").status_code == 404
    assert signed_in.get("/api/v1/players/ada/skills/").json()["skills"] == []


def test_reviews_lead_to_judged_moves_and_a_card_names_no_when_that_is_no_news(signed_in, player, run_jobs):
    made_up.store(player, ["hanging_piece"] * 7 + [made_up.WIN] * 3)
    request_summary(player.pk)
    run_jobs("reviews", "models")
    assert JudgedGame.objects.count() == 10
    page = signed_in.get(TAB + "habits/hanging_piece/").text
    assert page.index("The games behind it") < page.index('id="working"')
    assert "came in the opening" not in page, "All of these games' moves did."


def test_a_game_is_judged_once_and_again_after_a_new_review_or_new_weights(player):
    made_up.store(player, ["hanging_piece"] * 3)
    judge_moves(player.pk)
    slips, (reviewed, older, kept) = HabitSlips.objects.count(), JudgedGame.objects.order_by("pk")
    JudgedGame.objects.update(decisive_ply=99)
    Review.objects.get(pk=reviewed.pk).save()
    JudgedGame.objects.filter(pk=older.pk).update(version="older weights")
    judge_moves(player.pk)
    assert list(JudgedGame.objects.filter(decisive_ply=99)) == [kept]
    assert HabitSlips.objects.count() == slips


def test_fewer_slips_move_a_habit_whose_tags_are_too_few_to_tell(signed_in, player):
    earlier = store(player, player_games(60, slips=in_the_opening(2.4)))
    for game in earlier[1:8:2]:
        HabitTag.objects.create(review_id=game.pk, habit="opening_prep", decided=True, has_position=True)
    FirstCards.objects.create(player=player, scale="lichess-blitz", newest_game=earlier[-1].started)
    store(player, player_games(49, seed=1))
    assert "can next move after 1 more game." in signed_in.get(TAB + "habits/opening_prep/").text
    assert overview_of(player.pk).coaching.card_for("opening_prep").status == Status.ACTIVE
    store(player, player_games(1, seed=2))
    assert overview_of(player.pk).coaching.card_for("opening_prep").status == Status.IMPROVING
    assert "Slips of this kind are down from" in signed_in.get(TAB + "habits/opening_prep/").text


def test_judged_games_and_goals_are_exported_and_go_with_the_account(signed_in, player, shaky):
    signed_in.post(TAB + "focus/", {"focus": "opening_prep"})
    names = zipfile.ZipFile(io.BytesIO(b"".join(export_zip(player)))).namelist()
    assert {f"coaching.{name}.jsonl" for name in ("judgedgame", "habitslips", "weeklygoal")} <= set(names)
    delete_account(player)
    assert not any(model.objects.exists() for model in (JudgedGame, HabitSlips, WeeklyGoal))
