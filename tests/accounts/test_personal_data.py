import io
import json
import zipfile

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.personal_data import tables_of
from accounts.tokens import create_token
from games.pgn import read_games
from ratings import recording
from ratings.careers import Played
from ratings.ladder import Ladder
from ratings.trueskill import Result
from teaching.assignments import assign
from teaching.group import Group
from teaching.models import Note
from tests.clients import client_of
from tests.coaching.made_up import WIN, store


@pytest.fixture
def ann(coach, classroom, pupils):
    ann, bob, _ = pupils
    games = store(ann, [WIN, "rushing"])
    store(bob, [WIN] * 5)
    Note.objects.create(player=ann, game=games[0], author=coach, text="Well played")
    create_token(ann, "A script")
    recording.record(Ladder(classroom), Played(timezone.localdate(), [ann.pk], [bob.pk], Result.DRAW))
    return ann


def test_the_export_holds_all_of_their_data_and_no_secret_or_anyone_elses(ann):
    archive = zipfile.ZipFile(io.BytesIO(b"".join(client_of(ann).get("/settings/export/").streaming_content)))

    def rows(name):
        return [json.loads(line) for line in archive.read(f"{name}.jsonl").splitlines()]

    assert [game.result for game in read_games(io.BytesIO(archive.read("games.pgn")))] == ["0-1", "1-0"]
    assert [row["encoded"]["verdict"] for row in rows("coaching.review")] == ["not_lost", "move"]
    assert (rows("teaching.note")[0]["text"], rows("ladder_results")[0]["result"]) == ("Well played", "draw")
    everything = b"".join(map(archive.read, archive.namelist())).decode()
    for secret in (ann.password, ann.code_digest, ann.api_tokens.get().digest, "Bob"):
        assert secret not in everything


def test_deleting_an_account_needs_its_name_and_leaves_no_row_of_it(ann, pupils):
    client = client_of(ann)
    assert "Nothing was deleted" in client.post("/settings/delete/", {"username": "someone"}).text
    client.post("/settings/delete/", {"username": ann.username})
    left = str([list(model.objects.values()) for model in apps.get_models()])
    assert ann.username not in left
    assert "Ann" not in left
    assert (apps.get_model("games.Game").objects.count(), pupils[1].games.count()) == (5, 5)


def test_a_coachs_export_holds_their_assignments_but_no_students_work(coach, ann):
    assign(Group(coach), [ann], timezone.localdate(), habit="rushing")
    tables = {label for label, _ in tables_of(coach)}
    assert ("teaching.assignment" in tables, "teaching.homework" in tables) == (True, False)


def test_ladder_results_are_exported_after_leaving_the_class(ann):
    ann.memberships.all().delete()
    assert len(list(recording.results_of(ann))) == 1


def test_the_download_is_limited(ann):
    client = client_of(ann)
    assert [client.get("/settings/export/").status_code for _ in range(11)][-2:] == [200, 429]
