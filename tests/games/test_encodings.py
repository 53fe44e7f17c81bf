import datetime as dt

import pytest
from django.utils import timezone

from games.importing import FILE_KEPT_FOR, choose_owner, start_import
from games.models import Import
from jobs.models import Job
from teaching.models import Note
from tests.games.pgn.samples import pgn

pytestmark = pytest.mark.django_db
ME = "Ветров, Илья"
GAMES = "".join(
    [
        pgn(White=ME, Black="Зайцев"),
        pgn("1. d4 d5", White="Котова", Black=ME),
        pgn("1. c4 c5 2. Ke3", White=ME, Black="Лисин"),
    ]
)


@pytest.fixture
def upload(player, run_jobs):
    def send(content):
        source = start_import(player.pk, "club.pgn", [content])
        run_jobs("imports")
        return Import.objects.get(pk=source.pk)

    return send


@pytest.fixture
def reread(signed_in, run_jobs):
    def choose(source, encoding):
        reply = signed_in.post(f"/imports/{source.pk}/encoding/", {"encoding": encoding}, follow=True)
        run_jobs("imports")
        source.refresh_from_db()
        return reply.text

    return choose


def opponents(player):
    return sorted(player.games.values_list("opponent", flat=True))


def test_reading_again_mends_the_names_and_keeps_what_was_done_with_the_games(
    player, upload, reread, signed_in
):
    source = upload(GAMES.encode("cp1251"))
    assert "Western European was assumed" in signed_in.get(source.get_absolute_url()).text
    note = Note.objects.create(player=player, game=player.games.first(), author=player, text="Keep me")
    for encoding in ("cp1253", "cp1251", "cp1251"):
        reread(source, encoding)
    assert (opponents(player), source.owner_name) == (["Зайцев", "Котова"], ME)
    assert (source.state, source.added, source.duplicates, source.skipped) == ("done", 2, 0, 1)
    assert "Лисин" in source.skipped_games.get().details.label
    assert Note.objects.get() == note
    assert "was assumed" not in signed_in.get(source.get_absolute_url()).text


def test_a_game_that_turns_out_to_be_stored_already_is_kept_once(player, upload, reread):
    upload(GAMES.encode())
    reread(upload(GAMES.encode("cp1251")), "cp1251")
    assert opponents(player) == ["Зайцев", "Котова"]


def test_the_encoding_can_be_chosen_before_the_owner(player, upload, reread, run_jobs):
    source = upload(pgn(White=ME, Black="Зайцев").encode("cp1251"))
    reread(source, "cp1251")
    choose_owner(source, ME)
    run_jobs("imports")
    assert opponents(player) == ["Зайцев"]


def test_a_file_is_kept_only_while_its_encoding_is_in_doubt(upload, reread, run_jobs):
    assert not upload(GAMES.encode()).chunks.exists()
    source = upload(GAMES.encode("cp1251"))
    Import.objects.update(created=timezone.now() - FILE_KEPT_FOR - dt.timedelta(hours=1))
    Job.objects.update(available_at=timezone.now())
    run_jobs("imports")
    assert "no longer kept" in reread(source, "cp1251")
