import datetime as dt
import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from elocoach.pipeline import plan_reviews
from games import duplicates, importing, uploads
from games.identity import likeness, same_game
from games.models import Import, UploadChunk
from games.pgn.game import GameReader
from games.record import GameRecord
from jobs.models import Job
from jobs.worker import Postponed
from tests.games.archives import made_up, pgn_of


def test_an_account_fills_up_to_its_cap_and_is_told(settings, upload, player, signed_in):
    settings.MOST_GAMES = 3
    source = upload(pgn_of(made_up(5)))
    assert (player.games.count(), source.state, "at most 3 games" in source.error) == (3, "refused", True)
    assert "at most 3 games" in signed_in.post("/add/", {"text": "1. e4 *"}).text
    entry = {"moves": "e2e4 e7e5", "colour": "white", "result": "1-0"}
    assert "at most 3 games" in signed_in.post("/add/board/", entry).text


def test_a_sync_that_met_the_cap_misses_nothing_once_there_is_room(
    settings, fake, link, later, where, player
):
    settings.MOST_GAMES = 3
    fake.add_games("player", made_up(5))
    assert "at most 3 games" in link(where).source.error
    settings.MOST_GAMES = 5
    later(hours=7)
    assert player.games.count() == 5


def test_a_file_that_does_not_fit_is_refused_before_it_is_stored(settings, signed_in):
    settings.MOST_STORAGE_MB = 1
    half = {"uploads": SimpleUploadedFile("a.pgn", b" " * 600_000)}
    assert signed_in.post("/add/", half).status_code == 302
    half["uploads"].seek(0)
    assert "at most 1 MB" in signed_in.post("/add/", half).text


def test_reviews_past_the_cap_are_queued_as_the_line_empties(settings, upload, player, run_jobs):
    settings.MOST_QUEUED_REVIEWS = 2
    upload(pgn_of(made_up(3)))
    with pytest.raises(Postponed):
        plan_reviews(player.pk)
    assert Job.objects.filter(kind="review").count() == 2
    run_jobs("reviews")
    Job.objects.filter(kind="plan_reviews").update(available_at=dt.datetime(2000, 1, 1, tzinfo=dt.UTC))
    run_jobs("reviews")
    assert not player.games.filter(review=None).exists()


def test_too_many_files_are_called_that(signed_in):
    files = [SimpleUploadedFile(f"{number}.pgn", b"1. e4 *") for number in range(101)]
    reply = signed_in.post("/add/", {"uploads": files})
    assert (reply.status_code, "Zip them" in reply.text, "ELOCOACH_HOSTS" in reply.text) == (400, True, False)


def test_a_long_file_is_parsed_once_however_many_turns_it_takes(upload, monkeypatch):
    for name, value in {"TURN_SECONDS": -1, "BATCH": 4, "OWNER_SAMPLE": 6}.items():
        monkeypatch.setattr(importing, name, value)
    monkeypatch.setattr(uploads, "CHUNK_BYTES", 1000)
    parsed, read = [], GameReader.read
    monkeypatch.setattr(GameReader, "read", lambda *given: parsed.append(given[2]) or read(*given))
    assert (upload(pgn_of(made_up(21))).added, parsed) == (21, list(range(21)))
    assert not UploadChunk.objects.exists()


def test_an_upload_whose_server_died_is_cleared_away(player, run_jobs):
    def dying():
        yield b"1. e4"
        Import.objects.update(created=dt.datetime(2000, 1, 1, tzinfo=dt.UTC))
        run_jobs("imports")
        assert ("cut short" in Import.objects.get().error, UploadChunk.objects.count()) == (True, 0)
        raise OSError

    with pytest.raises(OSError):
        importing.start_import(player.pk, "a.pgn", dying())
    assert not Import.objects.exists()


def test_the_index_of_like_games_finds_what_comparing_all_of_them_finds():
    chance, seen, kept = random.Random(3), duplicates.Seen(), []
    days = [dt.datetime(2024, 3, day, hour, tzinfo=dt.UTC) for day in (1, 2, 3) for hour in (0, 9, 10)]
    for _ in range(600):
        started = chance.choice([*days, None])
        record = GameRecord(
            0,
            chance.choice(["Paul Morphy", "Morphy, P", "Peter Morphy", "Paul Mason", "Mason, P"]),
            "x",
            "1-0",
            ("e2e4",),
            site_id=chance.choice(["", "", str(chance.randrange(50))]),
            round=chance.choice(["", "1", "1.2", "12", "2", "3"]),
            started=started,
            date=started and started.date(),
        )
        found = set(seen.find_all(record, likeness(record)))
        assert found == {place for place, other in enumerate(kept) if same_game(record, other)}
        seen.add(record, likeness(record), len(kept))
        kept.append(record)
