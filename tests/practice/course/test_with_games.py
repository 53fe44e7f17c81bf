"""The course beside games that the engine has really reviewed."""

import datetime as dt
import re

import pytest

from coaching.focus.choosing import choose_focus
from games.importing import start_import
from practice.course.placement import place
from tests import short_games
from tests.engine.skills.simulated import game_of, store
from tests.practice.course.pupil import take_check

pytestmark = pytest.mark.any_database
MET, MISSED = {"risk": 0.4}, {"risk": 0.4, "lost": 30}


def test_a_beginners_focus_and_review_lead_to_a_unit_which_then_counts_their_games(
    player, signed_in, run_jobs
):
    start_import(player.pk, "games.pgn", [short_games.archive().encode()])
    run_jobs("imports", "reviews", "models")
    place(player.pk, 2)
    choose_focus(player.pk, "threat_response")
    tab = f"/players/{player.username}/"
    assert "Learn it first: <strong>Seeing threats" in signed_in.get(tab).text
    game = player.games.filter(review__habit_tags__habit="threat_response").first()
    review = signed_in.get(game.get_absolute_url()).text
    assert re.search(r'class="plain-words"><strong>Their \w+ (takes|goes)', review)
    assert "/course/units/" in review

    take_check(player, "threats")
    assert "Learn it first" not in signed_in.get(tab).text
    player.unit_progress.update(done_at=player.games.earliest("started").started - dt.timedelta(days=2))
    assert game in signed_in.get("/course/units/threats/").context["in_games"].missed_in


def test_a_unit_on_a_habit_counts_its_tests(player, signed_in):
    games = store(player, [game_of(MET, MISSED), game_of(MET, MET)])
    take_check(player, "rescue")
    player.unit_progress.update(done_at=games[0].started - dt.timedelta(days=2))
    page = signed_in.get("/course/units/rescue/").text
    assert re.search(r"Since this unit you met 3 of [34] tests of your pieces", page)
