"""A set of weights, run on the CPU by ONNX Runtime through the graphs that `export.py` makes."""

import importlib
import os
from collections.abc import Iterator, Mapping
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.moves.bitboards import Floats
from engine.moves.clock import CLOCK_FEATURES
from engine.moves.shape import GRAPHS

Tensors = Mapping[str, Floats]
"""Named `network.layer.weight`, as in a file of weights."""


class BadWeights(ValueError):
    """The message is one line that names the cause."""


class Weights(Mapping[str, Floats]):
    """Tensors that can be run. A network is loaded at its first use, so the others may be missing."""

    def __init__(self, tensors: Tensors) -> None:
        self._tensors = {name: np.ascontiguousarray(tensor, np.float32) for name, tensor in tensors.items()}
        # The first format has no clock layer, which is the same as one of zeros.
        if width := len(self._tensors.get("policy.context.bias", ())):
            self._tensors.setdefault("policy.clock.weight", np.zeros((width, CLOCK_FEATURES), np.float32))
        self._sessions: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Floats:
        return self._tensors[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tensors)

    def __len__(self) -> int:
        return len(self._tensors)

    def run(self, network: str, *inputs: NDArray[Any]) -> list[NDArray[Any]]:
        """What that network's `forward` in `network.py` gives for these arguments."""
        if network not in self._sessions:
            self._sessions[network] = self._load(network)
        session = self._sessions[network]
        names = (each.name for each in session.get_inputs())
        outputs: list[NDArray[Any]] = session.run(None, dict(zip(names, inputs, strict=True)))
        return outputs

    def _load(self, network: str) -> Any:
        runtime = _onnx_runtime()
        options = runtime.SessionOptions()
        # With one thread there is no pool, so nothing spins on a core that Stockfish needs.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        # It would keep a plan of memory for every shape of batch, and hardly two are alike.
        options.enable_mem_pattern = False
        # Errors are raised, and need not be printed as well.
        options.log_severity_level = 4
        names = [name for name in self if name.startswith(f"{network}.")]
        values = [runtime.OrtValue.ortvalue_from_numpy(self[name]) for name in names]
        graph = (GRAPHS / f"{network}.onnx").read_bytes()
        try:
            options.add_external_initializers(names, values)
            return runtime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # Its errors have no narrower base.
            raise BadWeights(f"The weights do not fit the {network} network.") from error


def _onnx_runtime() -> ModuleType:
    """Imported late, because the web process runs no network."""
    # Otherwise it keeps a device id on disk and reports to Microsoft: see Privacy.md in its package.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    return importlib.import_module("onnxruntime")
