import pytest

from games.importing import start_import
from tests.short_games import HUNG_QUEENS, WINS, pgn


@pytest.fixture
def save(signed_in, player, run_jobs):
    start_import(player.pk, "games.pgn", [(pgn(HUNG_QUEENS[0]) + pgn(WINS[0], "0-1", 2, "Cy")).encode()])
    run_jobs("imports")
    address = f"/api/v1/games/{player.games.get(outcome='loss').pk}/variations/"
    return lambda text, **more: (
        signed_in.put(address, {"pgn": text, **more}, "application/json"),
        signed_in.get(address),
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1. d4 d5", "another game"),
        ("1. e4 e5 2. Nf3 Qh4 (2... Ke6) 3. Nxh4", "2... Ke6 is illegal"),
        ("1. e4 " + "(1. d4 " * 500, "nested"),
        ("1. e4 " + "(1. d4 d5) " * 1500, "more than 3,000 moves"),
    ],
    ids=["another game", "illegal", "deep", "large"],
)
def test_faulty_variations_are_refused_and_the_saved_ones_stay(save, text, words):
    good = "1. e4 e5 2. Nf3 Qh4 (2... Nc6 { [%cal Gf1b5] }) 3. Nxh4"
    save(good)
    refused, stored = save(text)
    assert (refused.status_code, stored.json()["pgn"]) == (400, good)
    assert words in refused.text


def test_lines_saved_from_a_stale_tab_are_refused_and_a_repeated_save_is_not(save):
    ours, theirs = (f"1. e4 e5 (1... {reply}) 2. Nf3 Qh4 3. Nxh4" for reply in ("c5", "e6"))
    opened = save("1. e4 e5 2. Nf3 Qh4 3. Nxh4")[1].json()["version"]
    for _twice in range(2):
        saved, stored = save(theirs, version=opened)
        assert saved.json()["version"] == stored.json()["version"]
    refused, stored = save(ours, version=opened)
    assert (refused.status_code, stored.json()["pgn"]) == (409, theirs)
    assert save(ours)[0].status_code == 204
