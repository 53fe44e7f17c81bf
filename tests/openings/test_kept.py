import datetime as dt
import io
import zipfile

import pytest
from django.utils import timezone

from accounts.models import CoachLink
from coaching.personal_export import export_zip
from games.pgn.limits import READ_AT_ONCE
from jobs.queue import enqueue
from openings.kept.store import kept_book
from openings.models import KeptLine, KeptRepertoire
from tests.clients import client_of
from tests.openings.made_up import DAMIANO, FRENCH, ITALIAN, SICILIAN, record, records, uci

TAB, API = "/players/ada/openings/", "/api/v1/players/ada/openings/"
ADVANCE = "e4 e6 d4 d5 e5 c5"


@pytest.fixture
def edit(signed_in):
    def send(action, line="", **more):
        fields = {"colour": "black", "action": action, "moves": ",".join(uci(line)), **more}
        return signed_in.post("/repertoire/", fields, follow=True)

    return send


@pytest.fixture
def lines(player):
    return lambda: set(kept_book(player.pk, False).lines)


def answer(client, line, moves):
    return client.post(
        f"/api/v1/me/lines/{line.schedule.pk}/answer/", {"moves": moves}, "application/json"
    ).json()


def test_it_starts_from_what_the_player_plays_and_stops_short_of_a_blunder(player, bring, edit, lines):
    bring(
        player,
        records((ADVANCE, "wlw"), (SICILIAN, "w"), ("d4 d5 c4 Nf6 cxd5 e5", "ll"), ("Nf3 e5 Nxe5 d6", "ll")),
    )
    assert "lines were added" in edit("start").text
    assert uci(ADVANCE) in lines() and not kept_book(player.pk, False).holds(uci(SICILIAN))
    assert not kept_book(player.pk, False).holds(uci("Nf3 e5"))
    assert "has all of those lines already" in edit("start").text


def test_a_removal_can_be_undone_and_keeps_the_schedule(signed_in, edit, lines):
    edit("add", ADVANCE)
    answer(signed_in, KeptLine.objects.get(), ["e7e6", "d7d5", "c7c5"])
    due = KeptLine.objects.get().schedule.due
    edit("remove", FRENCH)
    edit("remove", FRENCH)
    assert lines() == {uci("e4")}
    edit("undo")
    assert (lines(), KeptLine.objects.get().schedule.due == due > timezone.localdate()) == (
        {uci(ADVANCE)},
        True,
    )


def test_each_step_is_undone_in_turn_as_far_as_the_limit(monkeypatch, edit, lines):
    monkeypatch.setattr("openings.kept.store.MOST_UNDONE", 3)
    states = []
    for step in (("add", ADVANCE), ("add", "d4 d5"), ("remove", FRENCH), ("clear", "")):
        edit(*step)
        states.append(lines())
    for state in states[-2::-1]:
        edit("undo")
        assert lines() == state
    assert "The last 3 are kept" in edit("undo").text


def test_a_first_import_holds_its_own_lines_and_no_habits(player, bring, edit, lines):
    bring(player, records((ADVANCE, "wlw")))
    edit("import", pgn="1. d4 (1. c4 e5) d5 *")
    assert lines() == {uci("d4 d5"), uci("c4 e5")}
    assert "Start from what I play" in edit("clear").text


def test_a_stale_tab_neither_undoes_nor_clears_what_another_added(signed_in, edit, lines, settle):
    version = edit("add", ADVANCE).context["page"].version
    settle()
    assert signed_in.get(f"{API}kept/?colour=black").json()["version"] == version
    edit("add", "d4 d5")
    for action in ("undo", "clear"):
        assert "changed elsewhere" in edit(action, version=version).text
    edit("add", "c4 e5", version=version)
    assert len(lines()) == 3


def test_a_game_entered_today_with_no_time_brings_its_line_back(signed_in, player, edit, settle):
    edit("add", ADVANCE)
    answer(signed_in, KeptLine.objects.get(), ["e7e6", "d7d5", "c7c5"])
    game = {"moves": "e2e4 e7e6 d2d4 c7c5", "colour": "black", "result": "1-0", "date": player.today}
    signed_in.post("/add/board/", game)
    settle()
    assert answer(signed_in, KeptLine.objects.get(), ["e7e6", "d7d5", "c7c5"])["counts"]


@pytest.mark.any_database
def test_an_accepted_repair_replaces_the_mistake_and_its_lines_come_first(
    signed_in, player, bring, settle, edit
):
    bring(player, records((SICILIAN, "wwl"), (ITALIAN, "w"), (DAMIANO, "l" * 6), ("d4 d5", "w" * 8)))
    enqueue("leaks", player.pk, player.pk)
    settle("leaks")
    assert "Accept this repair" in signed_in.get(f"{TAB}?colour=black").text
    assert "In your repertoire" in edit("accept", "e4 e5 Nf3").text
    assert not kept_book(player.pk, False).holds(uci(DAMIANO)[:4])
    assert not kept_book(player.pk, False).holds(uci("d4 d5"))
    assert "no longer on offer" in edit("accept", "d4").text
    assert signed_in.get("/practice/").context["line"]["steps"][0]["san"] == "e4"
    assert "Start from what I play" in edit("undo").text
    assert kept_book(player.pk, False) is None


def test_the_tree_scores_every_move_and_lists_the_gaps(signed_in, player, edit, settle):
    edit("add", "e4 e6 Ke2 Ke7")
    assert signed_in.get(f"{API}tree/?colour=black&moves=e2e4,e7e6").json()["scoring"]
    settle("opening_scores")
    tree = signed_in.get(f"{API}tree/?colour=black&moves=e2e4,e7e6").json()
    odd, usual = tree["others"][:2]
    assert (odd["kept"], odd["centipawns"] < 0, usual["kept"], tree["scoring"]) == (True, True, False, False)
    assert 0.3 < usual["club_score"] < 0.7 and usual["club_share"] > 0.2
    gaps = [gap["line"]["path"] for gap in signed_in.get(f"{API}kept/?colour=black").json()["gaps"]]
    assert {"d2d4", "e2e4,e7e6,d2d4"} <= set(gaps[:3])


def test_only_the_first_answer_counts_and_a_missed_line_comes_back_sooner(signed_in, edit):
    edit("import", pgn="1. e4 (1. d4 d5) e6 *")
    missed, known = KeptLine.objects.order_by("moves")
    assert answer(signed_in, missed, [])["counts"]
    assert not answer(signed_in, missed, ["d7d5"])["counts"]
    assert answer(signed_in, known, ["e7e6"])["correct"]
    missed, known = KeptLine.objects.order_by("moves")
    assert timezone.localdate() < missed.schedule.due < known.schedule.due
    assert "1 of 2 right" in signed_in.get("/practice/").text


def test_a_new_game_says_who_left_and_brings_a_forgotten_line_back(signed_in, player, bring, edit):
    edit("add", ADVANCE)
    answer(signed_in, KeptLine.objects.get(), ["e7e6", "d7d5", "c7c5"])
    KeptRepertoire.objects.update(begun=dt.datetime(2020, 1, 5, tzinfo=dt.UTC))
    bring(player, [record("e4 e6 d4 c5 d5", day=1), record("e4 e6 Qe2 c5", day=10)])
    assert (
        "Your opponent left your repertoire with <strong>2. Qe2" in signed_in.get(f"{TAB}?colour=black").text
    )
    assert signed_in.get("/api/v1/me/lines/next/").json() == {"line": None}
    bring(player, [record("e4 e6 d4 d5 e5 Nc6 Nf3", day=11)])
    said = "You left your repertoire with <strong>3... Nc6</strong>: your move is <strong>3... c5"
    assert said in signed_in.get(player.games.first().get_absolute_url()).text
    assert answer(signed_in, KeptLine.objects.get(), [])["counts"]


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"action": "add"}, "Play a move on the board first"),
        ({"action": "add", "moves": "e2e5"}, "e2e5 is not a legal move"),
        ({"action": "add", "moves": ",".join(["g1f3,g8f6,f3g1,f6g8"] * 8)}, "as far as move 15"),
        ({"action": "import"}, "Choose a PGN file"),
        ({"action": "import", "pgn": "%PDF-1.7"}, "PDF"),
        ({"action": "start"}, "No line recurs"),
    ],
)
def test_a_bad_edit_names_its_cause_and_changes_nothing(signed_in, fields, said):
    fields = {"colour": "black", **fields}
    assert said in signed_in.post("/repertoire/", fields, follow=True).text
    assert signed_in.post("/api/v1/me/repertoire/", fields, "application/json").status_code == 400
    assert not KeptRepertoire.objects.exists()


def test_a_coach_sees_it_but_gets_no_buttons_and_it_is_in_the_export(player, coach, edit):
    edit("add", ADVANCE)
    CoachLink.objects.create(coach=coach, student=player)
    page = client_of(coach).get(f"{TAB}?colour=black&moves=e2e4").text
    assert "Kept" in page and "/repertoire/" not in page
    assert "1. e4 e6 2. d4 d5 3. e5 c5" in client_of(coach).get(f"{TAB}pgn/?colour=black").text
    assert b"e7e6" in zipfile.ZipFile(io.BytesIO(b"".join(export_zip(player)))).read(
        "openings.keptline.jsonl"
    )


def test_the_games_list_searches_as_people_type(signed_in, player, bring):
    bring(player, records(("d4 Nf6 c4 g6 Nc3 d5", "w"), white="O'Brien, Zoë") + records((FRENCH, "l")))
    for query in ({"opening": "grunfeld defence"}, {"opponent": "zoe obrien"}):
        assert signed_in.get("/players/ada/games/", query).context["page"].paginator.count == 1
    assert "No game matches" in signed_in.get("/players/ada/games/", {"opening": "dutch"}).text


def test_an_import_says_when_it_gives_the_player_a_second_move(edit):
    edit("add", FRENCH)
    assert "move of your own" not in edit("import", pgn="1. e4 e6 2. d4 (2. Nf3 d5) d5 *").text
    assert "more than one move of your own in 1 position." in edit("import", pgn="1. e4 c5 *").text


def test_a_coach_can_add_the_trees_position_to_a_lesson(signed_in, player, coach, edit):
    edit("add", FRENCH)
    CoachLink.objects.create(student=player, coach=coach)
    assert "data-add-to-lesson" in client_of(coach).get(f"{TAB}?moves=e2e4", HTTP_HX_REQUEST="true").text
    assert "data-add-to-lesson" not in signed_in.get(f"{TAB}?moves=e2e4").text


@pytest.mark.any_database
def test_the_tab_opens_on_the_colour_with_the_costliest_repair(signed_in, player, bring, settle):
    bring(player, records((SICILIAN, "wwl" * 4), (DAMIANO, "l" * 8)))
    enqueue("leaks", player.pk, player.pk)
    settle("leaks")
    assert [signed_in.get(TAB + asked).context["page"].white for asked in ("", "?colour=white")] == [
        False,
        True,
    ]


def test_a_large_file_is_read_by_a_job_which_says_what_came_of_it(signed_in, edit, lines, settle, run_jobs):
    large, page = "{" + "." * READ_AT_ONCE + "} 1. e4 e6 (1... c5) *", f"{TAB}?colour=black&moves="
    signed_in.get(page)
    settle()
    assert "Reading the file" in edit("import", pgn=large).text
    assert "still being read" in edit("import", pgn=large).text
    assert signed_in.get(f"{TAB}status/?colour=black&file").status_code == 204
    run_jobs("imports")
    assert "2 lines were added" in signed_in.get(page).text
    assert lines() == {uci("e4 e6"), uci("e4 c5")}
    edit("import", pgn=large.replace("e4", "e5"))
    run_jobs("imports")
    assert "The file was refused" in signed_in.get(f"{API}kept/?colour=black").json()["file_outcome"]
    assert "The file was refused" not in edit("undo").text
