import os
import subprocess
import sys

import numpy as np
import pytest

from coaching.forecasts.game_decisions import decisions_of
from engine.moves.difficulty import difficulty
from engine.moves.forward import POSITIONS_A_PASS
from engine.moves.model import BadWeights, MoveModel, shipped_weights
from engine.moves.shape import GRAPHS
from tests.engine.moves.games import demo_games, random_game


@pytest.fixture(scope="module")
def rows():
    game = decisions_of(demo_games()[0], chances=np.linspace(20, 90, 31).tolist())[:30]
    return np.concatenate([game, random_game(0, "7k/8/8/8/8/8/1P6/7K w - - 0 1", POSITIONS_A_PASS)[1]])


def test_the_shipped_graphs_are_those_of_the_pytorch_networks(rows):
    torch = pytest.importorskip("torch")
    pytest.importorskip("onnx")
    from engine.moves import export, network

    for name, module, inputs in export.examples(export.example_rows()):
        shipped = (GRAPHS / f"{name}.onnx").read_bytes()
        assert export.graph_of(name, module, inputs) == shipped, "Run python -m engine.moves.export"
    for name, module, inputs in export.examples(rows[:30]):
        network.take_over(module, shipped_weights(), name)
        with torch.no_grad():
            expected = module(*map(torch.from_numpy, inputs))
        expected = expected if isinstance(expected, tuple) else [expected]
        found = shipped_weights().run(name, *inputs)
        np.testing.assert_allclose(found[0], expected[0], atol=1e-3, err_msg=name)


def test_an_answer_does_not_depend_on_the_pass_that_it_falls_in(rows):
    together = difficulty(shipped_weights(), rows).slip
    for at in (0, POSITIONS_A_PASS - 1, POSITIONS_A_PASS, len(rows) - 1):
        assert difficulty(shipped_weights(), rows[at : at + 1]).slip == pytest.approx(together[at], abs=1e-5)


@pytest.mark.parametrize("change", [{"policy.out.weight": np.ones((1, 5))}, {"policy.out.weight": None}])
def test_weights_of_another_form_are_refused_in_one_line(rows, change):
    tensors = {name: value for name, value in {**shipped_weights(), **change}.items() if value is not None}
    with pytest.raises(BadWeights, match="do not fit the policy"):
        MoveModel(tensors, None, cuda=False).assess(rows)


def test_the_runtime_starts_no_thread_and_leaves_no_file(tmp_path):
    script = (
        "import chess, psutil; from engine.moves import decisions, model;"
        "before = psutil.Process().num_threads();"
        "row = decisions.decision_at(chess.Board(), decisions.Seat());"
        "model.MoveModel(model.read_weights(), None, cuda=False).assess(row);"
        "print(psutil.Process().num_threads() - before)"
    )
    # A bare environment, because the runtime also holds back its telemetry where it sees CI.
    places = dict.fromkeys(("HOME", "TMPDIR"), str(tmp_path))
    environment = places | {"PYTHONPATH": os.pathsep.join(sys.path)}
    started = subprocess.check_output([sys.executable, "-c", script], env=environment, cwd=tmp_path)
    assert (int(started), list(tmp_path.iterdir())) == (0, [])
