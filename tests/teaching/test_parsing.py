"""No file is played through inside a transaction, which on SQLite stops all writers."""

import io

import pytest
from django.db import connection

from games.pgn import reading, tree_file
from games.pgn.limits import READ_AT_ONCE
from jobs.queue import enqueue
from tests.teaching.events.files import OPENINGS, board


@pytest.mark.parametrize("padding", [0, READ_AT_ONCE])
def test_no_file_is_parsed_inside_a_write_nor_a_large_one_in_its_request(
    monkeypatch, coach, coaching, classroom, run_jobs, padding
):
    outside, depths = len(connection.atomic_blocks), []

    def note_depth(owner, name):
        parse = getattr(owner, name)
        monkeypatch.setattr(
            owner, name, lambda *given: depths.append(len(connection.atomic_blocks)) or parse(*given)
        )

    enqueue("repertoire", coach.pk, coach.pk)
    run_jobs("reviews")
    note_depth(tree_file, "grow_tree")
    note_depth(reading.PgnFile, "__iter__")
    text = board("Ann Lee", "Bob Ray", moves=OPENINGS[0] + " " * padding).encode()
    for address, fields in {
        f"/classes/{classroom.pk}/tournaments/": {},
        "/repertoire/": {"colour": "white", "action": "import"},
        f"/players/{coach.username}/openings/opponent/": {"name": "Bob Ray"},
        "/api/v1/lessons/imports/": {},
    }.items():
        coaching.post(address, fields | {"file": io.BytesIO(text)})
    assert depths == [outside] * (0 if padding else 4)
    run_jobs("imports")
    assert depths == [outside] * 4
