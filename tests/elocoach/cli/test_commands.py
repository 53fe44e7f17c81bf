import gzip
import io
import json
import os
import subprocess
import sys

import chess.pgn
import pytest

from tests import short_games
from tests.practice.positions import BISHOP_ATTACKED
from tests.short_games import HUNG_QUEENS, IGNORED_THREAT, pgn


@pytest.fixture
def run(tmp_path):
    """Runs the real command on a file with the given content, with no database within reach."""

    def run_command(command, content, *options, **environment):
        path = tmp_path / "input"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return subprocess.run(
            [sys.executable, "-m", "elocoach", command, path, *options],
            env=os.environ | {"DATABASE_URL": "nonsense", "DJANGO_SETTINGS_MODULE": "", **environment},
            capture_output=True,
            text=True,
        )

    return run_command


def test_report_gives_the_cards_with_no_account(run):
    report = json.loads(run("report", gzip.compress(short_games.archive().encode()), "--json").stdout)
    counts = [report[key] for key in ("player", "games", "wins", "draws", "losses", "reviewed_losses")]
    assert counts == ["Ada", 10, 3, 0, 7, 7]
    lead, once = report["cards"]
    assert (lead["habit"], lead["decided"], lead["share"]) == ("hanging_piece", 6, pytest.approx(6 / 7))
    assert (lead["headline"], lead["reason"]) == (
        "Worth up to ~75 Elo",
        "Decided 6 of your 7 reviewed losses",
    )
    assert (once["status"], once["elo"], once["headline"]) == ("seen_once", None, None)


def test_report_prints_names_as_they_are(run):
    text = "".join(pgn(moves, day=day, opponent=f"[red]{day}") for day, moves in enumerate(HUNG_QUEENS, 1))
    printed = run("report", text).stdout
    assert "Worth up to ~230 Elo" in printed
    assert "Against [red]6" in printed


def test_review_names_the_decisive_move_and_counts_every_game(run):
    text = pgn("1. e4 e5", "1/2-1/2") + pgn("1. e4 e9") + pgn(HUNG_QUEENS[0])
    (review,) = json.loads(run("review", text, "--json", "--ignore-evals").stdout)["reviews"]
    found = [review[key] for key in ("index", "loser", "decisive_ply", "played", "habits")]
    assert found == [2, "black", 4, "d8h4", ["hanging_piece"]]
    assert review["win_before"] > 35 > review["win_after"]


def test_explain_finds_the_refutation_itself(run):
    (found,) = json.loads(run("explain", ";".join(BISHOP_ATTACKED), "--json").stdout)["positions"]
    assert (found["refutation"][0], found["habits"]) == ("h3g4", ["threat_response"])


def test_drills_come_as_json_or_as_pgn(run):
    text = pgn(HUNG_QUEENS[0], day=2, opponent="Cy") + pgn(IGNORED_THREAT)
    drills = json.loads(run("drills", text, "--json").stdout)["drills"]
    hung, *_others, threat, safe, punish = drills
    assert (safe["kind"], safe["candidate"], safe["is_safe"]) == ("safe", "a7a6", False)
    assert (punish["kind"], punish["line"], punish["mistake"]["move"]) == ("punish", ["h3g4"], "a7a6")
    assert all(one["pattern"] == "hangingPiece" and " on " in one["why"] for one in drills)
    assert (hung["kind"], hung["played"], threat["kind"]) == ("move", "d8h4", "threat")
    assert "b8c6" in hung["accepted"]
    game = chess.pgn.read_game(io.StringIO(run("drills", pgn(IGNORED_THREAT), "--player", "Ada").stdout))
    assert game.board().fen() == BISHOP_ATTACKED[0]


@pytest.mark.parametrize(
    ("command", "content", "options", "cause"),
    [
        ("report", pgn(HUNG_QUEENS[0]), [], "--player"),
        ("report", pgn(HUNG_QUEENS[0]), ["--player", "Cy"], "Cy is in none"),
        ("report", b"", [], "empty"),
        ("review", pgn(HUNG_QUEENS[0]), ["--workers", "0"], "--workers"),
        ("explain", f"{BISHOP_ATTACKED[0]};a1a8", [], "line 1"),
    ],
)
def test_bad_input_is_one_line_and_status_two(run, command, content, options, cause):
    done = run(command, content, "--json", *options)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_a_missing_engine_is_one_line(run):
    done = run("review", pgn(HUNG_QUEENS[0]), STOCKFISH_PATH="/nowhere")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "STOCKFISH_PATH" in done.stderr
