import gzip

import pytest

from coaching.cards.window import choose_window
from games import importing
from games.models import UploadChunk
from jobs.worker import run_next
from tests.games.archives import made_up, pgn_of, score_sheet
from tests.games.sites.made_up import MadeUpGame


def counts(source):
    return source.added, source.duplicates, source.skipped


def test_a_compressed_file_is_read_as_its_owners_games(upload, player):
    source = upload(gzip.compress(pgn_of(made_up(3)).encode()), "games.pgn.gz")
    assert (source.state, source.owner_name, counts(source)) == ("done", "player", (3, 0, 0))
    assert not UploadChunk.objects.exists()


def test_pasted_games_are_read(signed_in, player, run_jobs):
    signed_in.post("/add/", {"text": pgn_of(made_up(2))})
    run_jobs("imports")
    assert player.games.count() == 2


def test_an_empty_form_and_a_file_of_prose_each_name_the_cause(signed_in, upload):
    assert "Choose a file" in signed_in.post("/add/").text
    source = upload("Dear diary, today I lost.")
    assert source.state == "refused"
    assert "game" in source.error


def test_the_player_is_asked_once_who_they_are(upload, signed_in, player, run_jobs):
    source = upload(score_sheet("1. e4 e5 2. Nf3 Nc6"))
    assert "Which player are you?" in signed_in.get(source.get_absolute_url()).text
    signed_in.post(f"/imports/{source.pk}/owner/", {"name": "Somebody Else"})
    assert player.imports.get().state == "needs_owner"
    signed_in.post(f"/imports/{source.pk}/owner/", {"name": "Babbage, Charles"})
    run_jobs("imports")
    assert player.games.get().outcome == "win"
    assert counts(upload(score_sheet("1. d4 d5", black="CHARLES BABBAGE"))) == (1, 0, 0)


def test_the_same_file_twice_adds_nothing(upload, player, monkeypatch):
    monkeypatch.setattr(importing, "BATCH", 2)
    text = pgn_of(made_up(3))
    assert counts(upload(text + text)) == (3, 3, 0)
    assert counts(upload(text)) == (0, 3, 0)
    assert player.games.count() == 3


def test_two_games_with_the_same_moves_are_two(upload, player):
    player.aliases.create(name="Ada Lovelace", key="ada lovelace")
    upload(pgn_of([MadeUpGame(white="Ada Lovelace"), MadeUpGame(white="Ada Lovelace")]))
    upload("".join(score_sheet("1. d4 d5", Date="2024.05.01", Round=number) for number in (1, 2)))
    assert player.games.count() == 4


def test_skipped_games_are_listed_with_their_cause_as_text(upload, signed_in):
    source = upload(pgn_of(made_up(5)) + score_sheet("1. e4 e5 2. Ke3", white="player", black="<i>x</i>"))
    page = signed_in.get(source.get_absolute_url()).text
    assert counts(source) == (5, 0, 1)
    assert "Move 2. Ke3 is illegal." in page
    assert "&lt;i&gt;x" in page
    assert "<i>x" not in page


@pytest.mark.parametrize(
    ("why", "text"),
    [
        ("unfinished", MadeUpGame(result="*").lichess_pgn()),
        ("aborted", MadeUpGame(moves="e4").lichess_pgn()),
        ("casual", MadeUpGame(rated=False).lichess_pgn()),
        ("computer", MadeUpGame(black="lichess AI level 8").lichess_pgn()),
    ],
    ids=["unfinished", "aborted", "casual", "computer"],
)
def test_a_game_that_does_not_count_is_kept_and_leaves_the_loss_rate_alone(upload, player, why, text):
    upload(pgn_of(made_up(2, result="1-0")) + text)
    assert player.games.exclude(uncounted="").get().uncounted == why
    assert [game.outcome for game in choose_window(player.pk).games()] == ["win", "win"]


def test_deleting_an_import_keeps_the_games_that_another_holds(upload, signed_in, player):
    games = made_up(4)
    first = upload(pgn_of(games[:3]))
    upload(pgn_of(games[2:]))
    assert signed_in.get(f"/imports/{first.pk}/delete/").status_code == 200
    assert player.games.count() == 4
    assert "2 games" in signed_in.post(f"/imports/{first.pk}/delete/", follow=True).text
    assert {game.opponent for game in player.games.all()} == {"opponent2", "opponent3"}


def test_an_import_is_private(upload, client, make_user):
    source = upload(pgn_of(made_up(5)) + score_sheet("1. e4 e4", white="player"))
    page = f"/imports/{source.pk}/"
    paths = [f"{page}owner/", f"{page}delete/", f"/skipped/{source.skipped_games.get().pk}/repair/"]
    client.force_login(make_user("bob"))
    assert {client.post(path).status_code for path in paths} == {client.get(page).status_code} == {404}
    client.logout()
    assert client.get(page).status_code == 302
    assert {client.post(path).status_code for path in [*paths, "/add/", "/add/board/", "/names/"]} == {302}


def test_a_long_file_lets_another_players_file_pass(player, make_user, monkeypatch, run_jobs):
    monkeypatch.setattr(importing, "BATCH", 2)
    monkeypatch.setattr(importing, "TURN_SECONDS", -3600)
    other = make_user("bob")
    importing.start_import(player.pk, "long.pgn", [pgn_of(made_up(7)).encode()])
    importing.start_import(other.pk, "short.pgn", [pgn_of(made_up(2)).encode()])
    run_next("imports")
    run_next("imports")
    assert (player.games.count(), other.games.count()) == (2, 2)
    run_jobs("imports")
    assert counts(player.imports.get()) == (7, 0, 0)
