import subprocess
import sys
from dataclasses import replace
from io import BytesIO

import pytest
from django.utils.html import escape

from accounts.models import CoachLink
from engine.uci.stockfish import EngineMissing
from games.undoing import delete_import
from jobs.queue import enqueue
from jobs.worker import Postponed
from openings.models import NetworkBuild, StoredDiagnosis, StoredRepertoire
from openings.network.files import shipped
from openings.pages.advice import advice_page
from openings.repertoire import study
from openings.stored import current_network, repertoire_of
from practice.models import Schedule
from practice.opening_drills import diagnose_next
from tests.openings.made_up import DAMIANO, FRENCH, ITALIAN, SICILIAN, pgn, record, records, two_schools

TAB, API = "/players/ada/openings/", "/api/v1/players/ada/openings/"
PAGES = (
    "",
    "?colour=black",
    "?moves=e2e4",
    "next/",
    "map/",
    "trends/",
    "opening/?name=Sicilian+Defense",
    "opponent/?name=Bo",
)
LEAKY = records((SICILIAN, "wwl" * 4), (ITALIAN, "wwl" * 4), (DAMIANO, "l" * 12))


@pytest.fixture
def source(player, bring):
    return bring(player, LEAKY)


def statuses(client):
    return {client.get(root + page).status_code for root in (TAB, API) for page in PAGES}


def test_only_the_player_and_their_coach_see_the_openings(client, player, source, make_user):
    assert statuses(client) == {302, 404}
    other = make_user("eve")
    client.force_login(other)
    assert statuses(client) == {404}
    assert client.get(f"{TAB}status/").status_code == 404
    CoachLink.objects.create(coach=other, student=player)
    assert statuses(client) == {200}


def test_anyone_sees_the_demo_labelled_as_simulated_but_must_sign_in_to_send_games(client, player, source):
    player.is_demo = True
    player.save()
    assert statuses(client) == {200}
    assert "Simulated demo" in client.get(TAB).text
    assert client.post(f"{TAB}opponent/", {"pgn": pgn(LEAKY)}).status_code == 302
    assert client.post(f"{API}opponent/", {"pgn": pgn(LEAKY)}).status_code in (401, 403)


def test_with_no_games_each_page_says_what_is_missing(signed_in):
    for page, said in {
        "": "No games with White yet",
        "next/": "neither your openings nor your rating",
        "map/": "You have played 0 of",
        "trends/": "Too few games for a profile",
        "opponent/?name=Bo": "no counted game of Bo",
    }.items():
        assert said in signed_in.get(TAB + page).text


def test_games_without_tags_are_named_for_the_games_list(signed_in, player, source):
    assert player.games.filter(opening="Sicilian Defense", eco="B20").count() == 12
    assert signed_in.get("/players/ada/games/?opening=sicilian").context["page"].paginator.count == 12


def test_the_repertoire_follows_games_as_they_come_and_go(player, source, bring, settle):
    bring(player, [record(FRENCH, day=400)])
    assert repertoire_of(player.pk).black.games == 37
    delete_import(source)
    settle()
    assert [one.opening.name for one in repertoire_of(player.pk).played] == ["French Defense"]


def test_a_repertoire_from_an_older_version_is_made_again_when_opened(signed_in, source, settle):
    StoredRepertoire.objects.update(version=0)
    assert "Sorting the games" in signed_in.get(TAB).text
    assert (signed_in.get(API).status_code, signed_in.get(f"{TAB}status/").status_code) == (202, 204)
    settle()
    assert signed_in.get(f"{TAB}status/")["HX-Refresh"] == "true"


def test_the_tree_gives_moves_with_their_scores(signed_in, source):
    tree = signed_in.get(f"{API}tree/?colour=black&moves=e2e4").json()
    rows = [
        (move["step"]["san"], move["results"]["games"], move["results"]["score"]) for move in tree["moves"]
    ]
    assert rows == [("e5", 24, pytest.approx(1 / 3)), ("c5", 12, pytest.approx(2 / 3))]


@pytest.mark.parametrize("moves", ["e2e5", "0000", "<b>"])
def test_an_illegal_line_is_named(signed_in, source, moves):
    assert (
        f"{escape(moves)} is not a legal move" in signed_in.get(TAB, {"colour": "black", "moves": moves}).text
    )
    assert signed_in.get(f"{API}tree/", {"moves": moves}).status_code == 400


@pytest.mark.any_database
def test_a_leak_gets_its_bad_move_and_a_drill(signed_in, player, source, settle):
    assert "The engine is looking" in signed_in.get(f"{TAB}?colour=black").text
    enqueue("leaks", player.pk, player.pk)
    settle("leaks")
    (leak,) = signed_in.get(f"{API}?colour=black").json()["leaks"]
    drill = Schedule.objects.get(player=player, exercise__habit="opening_prep")
    assert (leak["trouble"]["played"]["san"], leak["trouble"]["diagnosis"]["times"]) == ("f6", 12)
    assert "b8c6" in drill.exercise.problem.accepted
    assert leak["trouble"]["diagnosis"]["practice_url"] in signed_in.get(f"{TAB}?colour=black").text
    assert (
        signed_in.get(leak["trouble"]["diagnosis"]["practice_url"]).context["question"]["fen"]
        == drill.exercise.fen
    )
    answer = signed_in.post(f"/api/v1/drills/{drill.pk}/answer/", {"move": "f7f6"}, "application/json")
    assert answer.json()["grade"] == "wrong"
    delete_import(source)
    settle()
    assert not StoredDiagnosis.objects.exists()


@pytest.mark.any_database
def test_a_leak_of_sound_moves_blames_none(signed_in, player, bring, settle):
    bring(player, records((SICILIAN, "wwl" * 6), (FRENCH, "l" * 12)))
    enqueue("leaks", player.pk, player.pk)
    settle("leaks")
    page = signed_in.get(f"{TAB}?colour=black").text
    assert "finds no mistake" in page and "Repeated mistake" not in page


def test_the_tabs_keep_the_colour_while_the_games_are_sorted(signed_in, source):
    StoredRepertoire.objects.all().delete()
    page = signed_in.get(f"{TAB}?colour=black").text
    assert "Sorting the games" in page and "?colour=black&amp;moves=" in page


def test_without_an_engine_the_leak_waits(player, source, monkeypatch):
    def missing():
        raise EngineMissing("No Stockfish.")

    monkeypatch.setattr("coaching.reviews.running.worker_engine", missing)
    with pytest.raises(Postponed, match="No Stockfish"):
        diagnose_next(player.pk)


def test_each_recommendation_is_explained_and_the_network_says_where_it_is_from(signed_in, source):
    suggestions = signed_in.get(f"{API}next/?colour=black").json()["suggestions"]
    similar = {name for one in suggestions for name in one["similar"]}
    assert similar and similar <= {
        one.opening.name for one in repertoire_of(source.player_id).played_as(False)
    }
    for one in suggestions:
        assert one["line"]["moves"] and len(set(one["related"]) - {one["name"]}) == 3
    assert "are masters" not in signed_in.get(f"{TAB}next/").text
    page = signed_in.get(f"{TAB}map/").text
    assert "+0.64" in page and f"+{shipped().correlations[0].plain:.2f}" in page


def test_an_opening_with_no_links_is_related_by_its_moves(schools):
    suggestions = advice_page(replace(schools, edges=()), study([])[0], True).suggestions
    first = next(one for one in suggestions if one.name == "Ruy Lopez")
    school = {
        schools.node_named(name).opening.moves[0] == "e2e4" for name in (first.name, *first.related[:2])
    }
    assert (first.connections, len(first.related), len(school)) == (0, 3, 1)


def test_preparing_joins_own_games_and_a_pgn_and_counts_each_once(signed_in, player, source):
    given = BytesIO(pgn([*LEAKY[:5], record(FRENCH, day=400, black="Cy")]).encode())
    page = signed_in.post(f"{TAB}opponent/", {"name": "bo", "file": given}).context["page"]
    assert [plan.theirs.games for plan in page.plans] == [0, 37]
    assert player.games.count() == 36


def test_preparing_never_uses_another_members_games(signed_in, make_user, bring):
    bring(make_user("Bo"), LEAKY, owner="Bo")
    assert signed_in.get(f"{API}opponent/?name=Bo").status_code == 400


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({}, "Give the opponent"),
        ({"name": "<b>Cy</b>", "pgn": pgn(LEAKY[:2])}, "&lt;b&gt;Cy&lt;/b&gt; is in none"),
        ({"pgn": "1. e4 e4 1-0"}, "No game in that PGN"),
        ({"pgn": "%PDF-1.7"}, "PDF"),
    ],
    ids=["nothing", "another name", "illegal", "pdf"],
)
def test_bad_input_for_preparing_names_its_cause(signed_in, given, said):
    assert said in signed_in.post(f"{TAB}opponent/", given).text
    assert signed_in.post(f"{API}opponent/", given, "application/json").status_code == 400


def test_an_admin_rebuilds_from_the_sites_games_each_once_and_without_the_demo(
    client, make_user, bring, settle
):
    def rebuild():
        client.post("/admin/openings/networkbuild/add/", {"source": "our club"})
        settle("opening_network")
        return NetworkBuild.objects.first()

    client.force_login(make_user("root", is_staff=True, is_superuser=True))
    # Every member of the two schools has played Ada.
    games = [replace(game, black="Ada") for game in two_schools(100)]
    bring(make_user("demo", is_demo=True), games)
    assert (rebuild().state, current_network()) == ("refused", shipped())
    bring(make_user("ada"), games)
    bring(make_user("one"), games[:3], owner="player0")
    assert rebuild().state == "done"
    assert (current_network().source, current_network().games) == ("our club", 300)
    NetworkBuild.objects.all().delete()
    assert current_network() is shipped()


def test_the_schema_lists_the_routes(client, db):
    paths = client.get("/api/v1/schema/?format=json").json()["paths"]
    tree = paths["/api/v1/players/{username}/openings/tree/"]["get"]
    assert {one["name"] for one in tree["parameters"]} >= {"colour", "moves"}


def test_the_web_process_loads_nothing_that_builds_a_network():
    heavy = "{'scipy.sparse', 'torch', 'onnxruntime'}"
    code = f"import sys, elocoach.asgi, elocoach.urls; sys.exit(bool({heavy} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
