"""No GPU is used: stand-ins take the place of the driver and of the policy on CUDA."""

import sys
from types import SimpleNamespace

import numpy as np
import pytest

from engine.moves import forward, gpu
from engine.moves.model import MoveModel, shipped_weights
from tests.engine.moves.games import random_game

ROWS = random_game(0, plies=4)[1]


def stand_in(monkeypatch, cuda_policy):
    monkeypatch.setattr(gpu, "ctypes", SimpleNamespace(CDLL=lambda name: None))
    if cuda_policy:
        monkeypatch.setitem(sys.modules, "engine.moves.network", SimpleNamespace(cuda_policy=cuda_policy))


def assert_answers_on_the_cpu(model, caplog, *reasons):
    expected = MoveModel(shipped_weights(), None, cuda=False).assess(ROWS).policy
    assert all(np.array_equal(model.assess(ROWS).policy, expected) for _ in range(2))
    assert model.device == "cpu"
    assert len(caplog.messages) == len(reasons)
    for line, reason in zip(caplog.messages, reasons, strict=True):
        assert reason in line
        assert "\n" not in line


@pytest.mark.parametrize(
    "error",
    [
        RuntimeError("The NVIDIA driver on your system is too old\nPlease update your GPU driver."),
        RuntimeError("CUDA out of memory."),
        ImportError("No module named 'torch'"),
    ],
)
def test_a_gpu_that_fails_to_load_costs_one_line_in_the_log(monkeypatch, caplog, error):
    def cuda_policy(weights):
        raise error

    stand_in(monkeypatch, cuda_policy)
    assert_answers_on_the_cpu(MoveModel(shipped_weights(), None), caplog, str(error).splitlines()[0])


def test_the_batch_in_which_a_gpu_fails_is_answered_by_the_cpu(monkeypatch, caplog):
    calls = []

    def policy(features):
        calls.append(features)
        if len(calls) > 1:
            raise RuntimeError("CUDA error: no kernel image is available\nCompile with TORCH_USE_CUDA_DSA.")
        return forward.policy_logits(shipped_weights(), features)

    stand_in(monkeypatch, lambda weights: policy)
    model = MoveModel(shipped_weights(), None)
    model.assess(ROWS)
    assert (model.device, caplog.messages) == ("cuda", [])
    assert_answers_on_the_cpu(model, caplog, "no kernel image")
    assert len(calls) == 2


def test_a_pytorch_that_cannot_reach_the_gpu_falls_back(monkeypatch, caplog):
    if pytest.importorskip("torch").cuda.is_available():
        pytest.skip("this PyTorch can")
    stand_in(monkeypatch, None)
    assert_answers_on_the_cpu(MoveModel(shipped_weights(), None), caplog, "GPU cannot be used")


@pytest.mark.parametrize(("vendor", "reasons"), [(gpu.NVIDIA, ["driver cannot be found"]), ("0x8086", [])])
def test_a_missing_driver_is_mentioned_only_where_there_is_a_card(
    monkeypatch, caplog, tmp_path, vendor, reasons
):
    def missing(name):
        raise OSError(name)

    (tmp_path / "card").mkdir()
    (tmp_path / "card" / "vendor").write_text(f"{vendor}\n")
    monkeypatch.setattr(gpu, "PCI_DEVICES", tmp_path)
    monkeypatch.setattr(gpu, "ctypes", SimpleNamespace(CDLL=missing))
    assert_answers_on_the_cpu(MoveModel(shipped_weights(), None), caplog, *reasons)
