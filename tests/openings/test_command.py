import bz2
import gzip
import io
import json
import zipfile

import pytest
import zstandard
from click.testing import CliRunner

from elocoach.cli import elocoach
from games.pgn import limits
from openings.network.dumps import read_openings
from openings.network.files import unpack
from openings.stored import current_network
from tests.openings.made_up import pgn, two_schools, uci

GAMES = pgn(two_schools(200)).encode()


def zipped(data):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("games.pgn", data)
    return file.getvalue()


@pytest.fixture
def build(tmp_path):
    def run(content, *options):
        (tmp_path / "dump").write_bytes(content)
        return CliRunner().invoke(elocoach, ["openings", "build", str(tmp_path / "dump"), *options])

    return run


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, zstandard.compress, zipped])
def test_build_gives_the_contracts_fields_with_no_database(build, pack):
    found = json.loads(build(pack(GAMES), "--json").stdout)
    assert [found[key] for key in ("players", "openings", "edges", "components")] == [200, 8, 12, 2]
    assert found["iterations"] > 1
    assert -1 <= found["spearman_fitness_rating"] <= 1
    assert sum(found["complexity"].values()) == pytest.approx(8)


def test_a_dump_is_not_held_to_the_limits_of_an_upload(build, monkeypatch):
    monkeypatch.setattr(limits, "MAX_GAMES", 10)
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    assert json.loads(build(zstandard.compress(GAMES), "--json").stdout)["games"] == 600


def test_a_download_that_was_cut_short_is_used_as_far_as_it_goes(build):
    packed = gzip.compress(GAMES)
    result = build(packed[: len(packed) // 2], "--json")
    assert 100 < json.loads(result.stdout)["games"] < 600
    assert "cut short" in result.stderr


def test_one_unrated_game_has_no_correlation(build):
    found = json.loads(build(b'[White "A"]\n[Black "B"]\n\n1. e4 c5 1-0\n', "--json").stdout)
    assert (found["players"], found["edges"], found["spearman_fitness_rating"]) == (2, 0, None)


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (b"", (), "empty"),
        (b"%PDF-1.7 and so on", (), "PDF"),
        (b'[White "A"]\n[Black "B"]\n\n1. e4 c5 *\n', (), "finished"),
        (GAMES, ("--site",), "either"),
        (GAMES, ("--out", "no/such/folder/network.json.gz"), "not a folder"),
    ],
    ids=["empty", "pdf", "unfinished", "two sources", "no folder"],
)
def test_bad_input_names_its_cause(build, content, options, cause):
    result = build(content, *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_move_number_in_a_comment_does_not_cut_a_game(tmp_path):
    (tmp_path / "games").write_text('[White "A"]\n\n1. e4 { see 16. Nf3 } c5 { [%clk 0:03:00] } 2. c3 1-0\n')
    (game,) = read_openings(tmp_path / "games", lambda _: None)
    assert game.moves == uci("e4 c5 c3")


def test_a_built_network_can_be_written_and_installed(build, tmp_path, db, monkeypatch):
    monkeypatch.setattr("elocoach.serving.migrate", lambda: None)
    monkeypatch.setattr("django.setup", lambda: None)
    assert build(GAMES, "--install", "--source", "a club", "--out", str(tmp_path / "out")).exit_code == 0
    assert current_network() == unpack((tmp_path / "out").read_bytes())
    assert current_network().source == "a club"
