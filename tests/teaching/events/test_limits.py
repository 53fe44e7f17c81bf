import gzip
import io

import pytest

from accounts.refusal import Refused
from games.pgn.limits import READ_AT_ONCE
from ratings.models import Match
from teaching.events import uploading
from teaching.events.publishing import with_seats
from teaching.events.uploading import MOST_BYTES, upload
from teaching.models import EventGame
from tests.teaching.events.files import OPENINGS, board, points, send

ANN, BOB, ZOE = "Ann Lee", "Bob Ray", "Zoë Müller"
PADDING = " " * READ_AT_ONCE


def test_a_packed_file_counts_at_its_unpacked_size(coach, classroom):
    packed = gzip.compress(board("Ann Lee", "Bob Ray").encode() + b" " * MOST_BYTES)
    with pytest.raises(Refused, match="unpacks to more than 10 MB"):
        upload(coach, classroom, "cup.pgn.gz", io.BytesIO(packed), for_ladder=False)


def test_a_large_file_is_read_by_a_job_and_a_later_correction_waits_behind_it(
    monkeypatch, coaching, classroom, pupils, run_jobs
):
    monkeypatch.setattr(uploading, "PUBLISHED_AT_ONCE", 1)
    text = board(ANN, BOB) + board(BOB, ZOE, number=2, moves=OPENINGS[1]) + PADDING
    sent = {"file": io.BytesIO(gzip.compress(text.encode())), "for_ladder": True}
    reply = coaching.post(f"/api/v1/classes/{classroom.pk}/tournaments/", sent)
    assert (reply.status_code, reply.json()["waiting"]) == (202, {"fault": ""})
    page = send(classroom, board(ANN, BOB, "1/2-1/2")).get_absolute_url()
    assert "Reading the file" in coaching.get(page).text and not classroom.event_games.exists()
    run_jobs("imports")
    assert points(classroom) == {ANN: 0.5, BOB: 1.5}
    assert "Standings" in coaching.get(page).text


@pytest.mark.parametrize(
    ("text", "said"),
    [("No chess here.", "No games were found"), (board(BOB, ZOE, number=2), "at most 0 results")],
)
def test_a_large_file_that_is_refused_says_why_and_holds_up_no_other(
    monkeypatch, coaching, classroom, pupils, run_jobs, text, said
):
    monkeypatch.setattr("ratings.recording.MOST_MATCHES", 0)
    page = send(classroom, text + PADDING).get_absolute_url()
    send(classroom, board(ANN, "An Outsider"))
    run_jobs("imports")
    assert (said in coaching.get(page).text, pupils[0].games.count()) == (True, 1)


def test_more_than_a_thousand_rated_games_load_at_once(classroom):
    both = {"classroom": classroom, "day": "2024-03-01"}
    matches = Match.objects.bulk_create(Match(**both) for _ in range(1001))
    EventGame.objects.bulk_create(
        EventGame(**both, match=one, dated=True, for_ladder=True) for one in matches
    )
    assert {game.match for game in with_seats(classroom.event_games.all())} == set(matches)
