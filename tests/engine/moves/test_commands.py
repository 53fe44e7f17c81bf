import json
import subprocess
import sys

import chess
import pytest
from click.testing import CliRunner

from elocoach.cli import elocoach
from tests.engine.moves.games import DEMO, demo_games

OWNER = max(names := [name for game in demo_games() for name in (game.white, game.black)], key=names.count)


def run(*arguments):
    return CliRunner().invoke(elocoach, list(map(str, arguments)), catch_exceptions=False)


def answer(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def test_predict_covers_all_legal_moves_without_loading_pytorch():
    script = "import sys; sys.modules['torch'] = None; from elocoach.cli import main; main()"
    command = [
        sys.executable,
        "-c",
        script,
        "moves",
        "predict",
        chess.STARTING_FEN,
        "--rating",
        "1200",
        "--json",
    ]
    moves = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["moves"]
    assert len(moves) == 20
    assert next(iter(moves)) == "e2e4"
    assert sum(moves.values()) == pytest.approx(1)


def test_eval_stops_at_its_limit_and_scores_both_models():
    found = answer("moves", "eval", DEMO, "--limit", 270)
    assert found["decisions"] == 270
    for name in ("policy", "base"):
        low, high = found["models"][name]["top1_interval"]
        assert 0.15 < low <= found["models"][name]["top1"] <= high < 0.8
        assert 1 < found["models"][name]["nll"] < 3.2


def test_embed_gives_32_numbers_for_a_name_in_any_case():
    found = answer("style", "embed", DEMO, "--player", OWNER.upper(), "--games", 3)
    assert (found["games"], len(found["vector"])) == (3, 32)
    assert found["decisions"] > 0
    assert any(found["vector"])


def test_fit_values_the_pieces_in_pawns_with_strata_and_both_trees():
    result = run("pieces", "fit", DEMO, "--tree-positions", 40, "--json")
    found = json.loads(result.stdout)
    assert "very uncertain" in result.stderr
    assert found["values"]["pawn"] == 1
    assert list(found["values"]) == ["pawn", "knight", "bishop", "rook", "queen"]
    assert list(found["strata"]) == ["rating", "phase", "piece_count"]
    assert list(found["trees"]) == ["engine_score", "game_result"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["moves", "predict", "nonsense", "--rating", 1500], "not a position in FEN"),
        (["moves", "predict", "8/8/8/8/8/8/8/8 w - - 0 1", "--rating", 1500], "cannot arise"),
        (["moves", "predict", "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "--rating", 1500], "stalemate"),
        (["moves", "predict", chess.STARTING_FEN, "--rating", 5], "--rating"),
        (["moves", "predict", chess.STARTING_FEN, "--rating", 900, "--weights", "SHORT"], "safetensors"),
        (["moves", "eval", "SHORT"], "no move to score"),
        (["moves", "eval", "EMPTY"], "empty"),
        (["style", "embed", "SHORT", "--player", "nobody"], "no game of nobody"),
        (["pieces", "fit", "SHORT"], "do not show what a pawn is worth"),
    ],
)
def test_bad_input_ends_with_status_2_and_names_its_cause(tmp_path, arguments, cause):
    (tmp_path / "SHORT").write_text('[Event "?"]\n[White "a"]\n[Black "b"]\n[Result "1-0"]\n\n1. e4 e5 1-0\n')
    (tmp_path / "EMPTY").touch()
    result = run(*(tmp_path / each if each in ("SHORT", "EMPTY") else each for each in arguments))
    assert result.exit_code == 2
    assert cause in result.stderr
