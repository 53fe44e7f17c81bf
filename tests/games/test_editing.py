import pytest

from games.linking import link_account
from teaching.models import Note
from tests.games.archives import made_up, pgn_of, score_sheet
from tests.games.pgn.samples import pgn

MATE = {"moves": "f2f3 e7e5 g2g4 d8h4", "colour": "white", "result": "0-1", "white": "Ada", "black": "Bo"}


@pytest.fixture
def entered(signed_in, player):
    signed_in.post("/add/board/", MATE)
    return player.games.get()


@pytest.mark.parametrize("names", [{}, {"white": "Bo", "black": "Ada"}])
def test_entering_it_again_with_the_right_colour_corrects_it(signed_in, player, entered, names):
    page = signed_in.post("/add/board/", MATE | names | {"colour": "black", "black_elo": 900}, follow=True)
    game = player.games.get()
    assert (game.pk, game.outcome, game.rating, player.imports.count()) == (entered.pk, "win", 900, 1)
    assert "You had this game already" in page.text


def test_a_slip_of_colour_is_queried_and_gives_the_player_no_name(signed_in, player):
    assert "your own name" in signed_in.post("/add/board/", MATE | {"colour": "black"}, follow=True).text
    assert not player.aliases.exists()


def test_an_edit_keeps_the_notes_and_has_the_game_reviewed_anew(signed_in, player, entered, run_jobs):
    run_jobs("reviews")
    for ply in (1, 4):
        Note.objects.create(player=player, game=entered, author=player, ply=ply, text="Mine")
    changed = MATE | {"moves": "f2f3 e7e5 g2g3", "result": "1-0"}
    assert "Won" in signed_in.post(f"/games/{entered.pk}/edit/", changed, follow=True).text
    assert not hasattr(player.games.get(), "review")
    assert [note.ply for note in entered.notes.all()] == [1, None]
    run_jobs("reviews")
    assert player.games.get().review.effort == "scan"
    signed_in.post("/add/board/", MATE)
    assert player.games.count() == 2


def test_an_edit_cannot_make_two_games_one(signed_in, player, entered):
    signed_in.post("/add/board/", MATE | {"black": "Cy"})
    assert "already have" in signed_in.post(f"/games/{entered.pk}/edit/", MATE | {"black": "Cy"}).text


def test_deleting_an_entered_game_leaves_nothing(signed_in, player, entered):
    assert "Delete this game?" in signed_in.get(f"/games/{entered.pk}/delete/").text
    signed_in.post(f"/games/{entered.pk}/delete/")
    assert (player.games.count(), player.imports.count()) == (0, 0)


def test_a_sync_undoes_neither_an_edit_nor_a_deletion(fake, link, later, where, signed_in, player, upload):
    games = made_up(3)
    fake.add_games("player", games)
    link(where)
    edited, deleted, _kept = player.games.all()
    body = {"moves": ["a2a3", "a7a6"], "as_white": True, "result": "1/2-1/2", "white": "player", "black": "X"}
    assert signed_in.put(f"/api/v1/games/{edited.pk}/", body, "application/json").json()["outcome"] == "draw"
    assert signed_in.delete(f"/api/v1/games/{deleted.pk}/").status_code == 204
    player.linked_accounts.update(cursor={})
    later(hours=7)
    assert (player.games.count(), player.games.get(pk=edited.pk).plies) == (2, 2)
    assert upload(pgn_of(games, where)).added == 1


def test_deleting_an_import_says_how_many_games_will_go(signed_in, upload):
    games = made_up(5)
    upload(pgn_of(games[:2]))
    page = signed_in.get(f"/imports/{upload(pgn_of(games)).pk}/delete/").text
    assert "3 games will go" in page
    assert "2 games stay" in page


@pytest.mark.parametrize(
    ("chosen", "typed", "site"),
    [
        ("lichess", "https://www.chess.com/member/Player", "chesscom"),
        ("lichess", "Chess.com/de/member/Player?ref=1", "chesscom"),
        ("lichess", "https://www.chess.com/stats/live/blitz/Player", "chesscom"),
        ("chesscom", "lichess.org/@/Player", "lichess"),
    ],
)
def test_a_pasted_address_decides_the_site(player, chosen, typed, site):
    account = link_account(player.pk, chosen, typed)
    assert (account.site, account.name) == (site, "Player")


def test_a_fuller_copy_brings_its_site_speed_and_ratings_and_claims_the_bare_game_once(upload, player):
    other = score_sheet("1. d4 d5", white="player")
    upload(pgn(Event=None) + other)
    full = {"Event": "Rated blitz game", "TimeControl": "300+0", "WhiteElo": 1510, "BlackElo": 1490}
    source = upload("".join(pgn(Site=f"https://lichess.org/abcd123{end}", **full) for end in "45") + other)
    first = player.games.order_by("pk").first()
    assert (first.site, first.speed, first.rating, first.opponent_rating) == ("lichess", "blitz", 1510, 1490)
    assert (source.added, source.duplicates) == (1, 2)


def test_an_edit_from_a_stale_tab_stays_on_screen_until_it_is_sent_again(signed_in, player, entered):
    address = f"/games/{entered.pk}/edit/"
    opened = {"version": signed_in.get(address).context["form"]["version"].value()}
    signed_in.post(address, MATE | opened | {"event": "Spring"})
    refused = signed_in.post(address, MATE | opened | {"event": "Autumn"})
    assert "changed elsewhere" in refused.text and 'value="Autumn"' in refused.text
    assert player.games.get().record.event == "Spring"
    signed_in.post(address, MATE | {"event": "Autumn", "version": refused.context["form"]["version"].value()})
    assert player.games.get().record.event == "Autumn"
