"""A program with a token does what people do on the pages."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.utils import timezone
from rest_framework.test import APIClient

from accounts.tokens import create_token
from tests import short_games
from tests.coaching.made_up import WIN, store


class Program:
    def __init__(self, user):
        self.client = APIClient(headers={"Authorization": f"Bearer {create_token(user, 'A test')}"})

    def __call__(self, method, path, expect=None, **body):
        options = {} if method == "get" else {"format": "multipart" if "file" in body else "json"}
        response = getattr(self.client, method)(f"/api/v1/{path}", body, **options)
        assert response.status_code == expect if expect else response.status_code < 300, response.content
        return response.json() if response.get("Content-Type") == "application/json" else response


@pytest.fixture
def api(player):
    return Program(player)


def test_a_revoked_token_stops_working(api):
    assert api("get", "me/")["username"] == "ada"
    api("delete", f"tokens/{api('get', 'tokens/')['results'][0]['id']}/")
    assert "revoked" in api("get", "me/", 401)["detail"]


@pytest.mark.any_database
def test_from_an_upload_to_a_card_a_correction_and_a_drill(api, run_jobs):
    source = api("post", "imports/", file=SimpleUploadedFile("mine.pgn", short_games.archive().encode()))
    run_jobs("imports", "reviews")
    assert api("get", f"imports/{source['id']}/")["added"] == 10
    window = api("get", "players/ada/cards/")["window"]
    assert (window["lead"], window["cards"][0]["reason"]) == (
        "hanging_piece",
        "Decided 6 of your 7 reviewed losses",
    )
    loss = api("get", "players/ada/cards/hanging_piece/")["games"][0]
    assert api("get", f"games/{loss}/")["review"]["decisive"]["played"] == "d8h4"
    assert "Qh4" in api("get", f"games/{loss}/pgn/").text
    api("put", f"games/{loss}/correction/", habits=["rushing"])
    assert [game["id"] for game in api("get", "players/ada/games/", habit="rushing")["results"]] == [loss]
    api("post", "practice/", habit="threat_response")
    run_jobs("reviews")
    assert api("get", f"drills/{api('get', 'practice/')['next']}/")["kind"] == "threat"


def test_games_can_be_entered_and_names_kept(api):
    entry = {"moves": ["f2f3", "e7e5", "g2g4", "d8h4"], "as_white": True, "result": "0-1", "white": "Ada L"}
    game = api("get", f"games/{api('post', 'entries/', **entry, speed='rapid')['id']}/")
    assert (game["outcome"], game["ending"], game["habits"]) == ("loss", "mate", None)
    assert "not a legal move" in api("post", "entries/", 400, **entry | {"moves": ["e2e5"]})["detail"]
    api("post", "names/", name="Lovelace, A")
    assert [row["name"] for row in api("get", "names/")["results"]] == ["Lovelace, A"]


def test_a_coach_runs_a_class(api, player, coach):
    coaching = Program(coach)
    room = coaching("post", "classes/", name="Seniors")["id"]
    link = f"join/{coaching('post', 'invitations/', classroom=room)['token']}/"
    assert api("get", link)["classroom"] == "Seniors"
    api("post", link, coaches=["coach"], on_ladder=True)
    coaching("post", f"classes/{room}/children/", names="Bo Kim")
    students = [
        row["student"]["id"] for row in coaching("get", "students/", classroom=room, sort="name")["results"]
    ]
    (game,) = coaching("post", f"classes/{room}/ladder/pairings/", present=students)["games"]
    coaching(
        "post", f"classes/{room}/ladder/results/", first=game["first"], second=game["second"], result="second"
    )
    leader = api("get", f"classes/{room}/ladder/", k=0)["standings"][0]
    assert ([leader["player"]], leader["rating"]) == (game["second"], pytest.approx(29.3958, abs=1e-4))
    set_work = coaching("post", f"assignments/?classroom={room}", habit="rushing", due=timezone.localdate())
    assert api("get", "homework/")["results"][0]["assignment"] == set_work
    assert len(coaching("get", f"assignments/{set_work['id']}/answers/")["results"]) == 2
    api("delete", f"links/{api('get', 'links/')['results'][0]['id']}/")
    coaching("get", "players/ada/cards/", 404)
    assert len(coaching("get", f"assignments/{set_work['id']}/answers/")["results"]) == 1


def test_lists_come_in_pages(api, player):
    store(player, [WIN] * 60)
    first, second = api("get", "players/ada/games/"), api("get", "players/ada/games/", page=2)
    assert (first["count"], len(first["results"]), len(second["results"]), second["next"]) == (
        60,
        50,
        10,
        None,
    )


def test_exports_are_throttled(api):
    for _ in range(10):
        api("get", "me/export/")
    api("get", "me/export/", 429)


@pytest.mark.parametrize(
    ("body", "status"), [("[" * 100_000, 400), ("[]", 400), (" " * 11 * 2**20, 413)], ids=range(3)
)
def test_a_body_past_the_limits_is_refused(client, db, body, status):
    assert client.post("/api/v1/skill/", body, content_type="application/json").status_code == status


def test_the_schema_is_valid_and_has_no_warnings(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yml")
    assert "/api/v1/skill/" in (tmp_path / "schema.yml").read_text()


def test_half_a_surrogate_pair_is_a_plain_error(signed_in):
    assert (
        signed_in.post(
            "/api/v1/practice/", '{"habit": "\\ud800"}', content_type="application/json"
        ).status_code
        == 400
    )
