import datetime as dt

import chess

from tests.coaching import made_up
from tests.forms import forms_in
from tests.practice.positions import unscored_drill

PIECES = "/players/ada/pieces/"


def test_a_findings_link_opens_its_own_topic_though_a_line_and_another_habit_are_due(signed_in, player):
    made_up.store(player, ["bad_trade"])
    signed_in.post("/repertoire/", {"colour": "white", "action": "add", "moves": "e2e4"})
    review = unscored_drill(player, "rushing", chess.STARTING_FEN)
    review.due = player.today - dt.timedelta(days=3)
    review.save()
    assert signed_in.get("/practice/").context["line"]["steps"][0]["san"] == "e4"

    form = forms_in(signed_in.get(PIECES).text, PIECES)[-1]
    address = signed_in.post(form.action, form.fields)["Location"]
    assert "Preparing your positions" in signed_in.get(address).text
    assert signed_in.get("/practice/status/", {"topic": "bad_trade"}).status_code == 204

    unscored_drill(player, "bad_trade", chess.STARTING_FEN[:-1] + "2")
    shown = signed_in.get(address).context
    assert (shown["habit"].key, shown["next_url"]) == ("bad_trade", address)


def test_a_coach_sees_a_students_finding_without_the_link_to_practise(client, player, make_user):
    made_up.store(player, ["bad_trade"])
    client.force_login(player.coach_links.create(coach=make_user("coach")).coach)
    page = client.get(PIECES).text
    assert "Your trades that went wrong" in page
    assert "Practise choosing trades" not in page
