import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import chess
import pytest

from engine.review import review_game
from engine.uci import builds
from engine.uci.stockfish import EngineCrashed, EngineHung, EngineMissing, Stockfish, find_stockfish
from tests.engine.playing import SCHOLARS_MATE, game

GREETING = """
while read -r command; do
  case "$command" in
    uci) echo "id name Stand-in"; echo uciok;;
    isready) echo readyok;;
    go*) {on_go};;
  esac
done
"""


@pytest.fixture
def lifeline(tmp_path):
    """A named pipe that reaches its end only once every process that holds it is gone."""
    path = tmp_path / "lifeline"
    os.mkfifo(path)
    reader = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    yield reader
    os.close(reader)


def program(folder, body):
    path = folder / "stockfish"
    path.write_text(f'#!/bin/sh\nexec 9>"{folder}/lifeline"\n{body}\n')
    path.chmod(0o755)
    return str(path)


def all_gone(lifeline):
    ready, _, _ = select.select([lifeline], [], [], 20)
    return bool(ready) and os.read(lifeline, 1) == b""


def test_a_missing_engine_says_how_to_install_one(monkeypatch, tmp_path):
    monkeypatch.delenv("STOCKFISH_PATH", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(builds, "USUAL_FOLDERS", ())
    with pytest.raises(EngineMissing, match="apt install stockfish"):
        Stockfish()


def test_a_wrong_stockfish_path_is_named_and_not_passed_over(monkeypatch, tmp_path):
    monkeypatch.setenv("STOCKFISH_PATH", str(tmp_path / "nothing"))
    with pytest.raises(EngineMissing, match=r"STOCKFISH_PATH is .*nothing"):
        find_stockfish()


def test_a_file_that_cannot_be_run_is_a_missing_engine(tmp_path):
    (tmp_path / "notes").write_text("no engine")
    with pytest.raises(EngineMissing, match="cannot be run"):
        Stockfish(str(tmp_path / "notes"))


@pytest.mark.parametrize(
    ("on_go", "error"),
    [
        ("exit 1", EngineCrashed),
        ("echo bestmove e2e4", EngineCrashed),
        ("echo info depth 1 score cp 0 nodes 1 pv zz99; echo bestmove zz99", EngineCrashed),
        ("echo info depth 1 score cp 0 nodes 1 pv e2e5; echo bestmove e2e5", EngineCrashed),
        ("echo info depth 1 score cp 0 nodes 1; echo bestmove 0000", EngineCrashed),
        ("sleep 600 >/dev/null & exit 1", EngineCrashed),
        ("sleep 600", EngineHung),
    ],
)
def test_a_failed_search_is_a_clear_error_and_leaves_no_process(tmp_path, lifeline, on_go, error):
    engine = Stockfish(program(tmp_path, GREETING.format(on_go=on_go)))
    if error is EngineHung:
        engine.patience = 0.2
    with pytest.raises(error, match="Stockfish"):
        engine.search(chess.Board(), 100)
    assert engine.pid is None
    assert all_gone(lifeline)


def test_a_program_that_never_greets_is_given_up_on_and_ended(tmp_path, lifeline):
    with pytest.raises(EngineHung):
        Stockfish(program(tmp_path, "sleep 600"), patience=5)
    assert all_gone(lifeline)


@pytest.mark.parametrize(("blow", "error"), [(signal.SIGKILL, EngineCrashed), (signal.SIGSTOP, EngineHung)])
def test_a_review_can_be_retried_after_the_engine_dies_or_freezes(blow, error):
    lost = game(SCHOLARS_MATE, chess.WHITE)
    with Stockfish() as engine:
        expected, pid, patience = review_game(engine, lost, chess.BLACK), engine.pid, engine.patience
        os.kill(pid, blow)
        if error is EngineHung:
            engine.patience = 0.2
        with pytest.raises(error):
            engine.search(chess.Board(), 1000)
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)
        engine.patience = patience
        assert review_game(engine, lost, chess.BLACK) == expected


def test_an_engine_that_died_while_idle_is_replaced_and_logged(caplog):
    with Stockfish() as engine:
        os.kill(engine.pid, signal.SIGKILL)
        os.waitid(os.P_PID, engine.pid, os.WEXITED | os.WNOWAIT)
        assert review_game(engine, game(SCHOLARS_MATE, chess.WHITE), chess.BLACK).decisive.ply == 6
    assert "Stockfish stopped unexpectedly while idle (status -9)" in caplog.text


def test_the_engine_does_not_outlive_a_worker_that_is_killed(tmp_path, lifeline):
    path = program(tmp_path, f'exec "{find_stockfish()}"')
    script = f"from engine.uci.stockfish import *; engine = Stockfish({path!r}); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], cwd=Path(__file__).parents[3], **pipes) as worker:
        assert worker.stdout.readline() == b"\n"
        worker.kill()
    assert all_gone(lifeline)
