"""The networks as ONNX graphs without weights. After changing one: python -m engine.moves.export"""

import io
import warnings
from collections.abc import Iterator
from typing import Any

import chess
import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from torch import nn

from engine.moves.decisions import Decisions, Seat, game_decisions
from engine.moves.difficulty import standing_features
from engine.moves.features import describe
from engine.moves.forward import policy_inputs
from engine.moves.network import Base, DifficultyHeads, Encoder, Policy, PolicyConfig
from engine.moves.scouting import DEPTH, evidence
from engine.moves.shape import CANDIDATES, CHOICES, GRAPHS

OPSET = 18
_AXES = {
    "policy": {
        "planes": {0: "positions"},
        "situation": {0: "positions"},
        "clock": {0: "positions"},
        "geometry": {1: "legal_moves"},
        "move_places": {0: "legal_moves"},
        "position": {0: "legal_moves"},
        "numbers": {0: "positions", 1: "most_moves"},
    },
    "difficulty": {
        "logits": {0: "positions", 1: "most_moves"},
        **{name: {0: "positions"} for name in ("slots", "moves", "context", "clock", "standing")},
    },
    "base": {"evidence": {0: "positions", 1: "candidates"}},
    "style": {"geometry": {0: "positions"}, "move_places": {0: "positions"}},
}
"""Each network's arguments in order, with the axes whose length varies."""


def examples(rows: Decisions) -> Iterator[tuple[str, nn.Module, tuple[NDArray[Any], ...]]]:
    """Each network's name, the network untrained, and arguments for it."""
    features = describe(rows)
    inputs, size = policy_inputs(features), len(features.geometry)
    policy = Policy(PolicyConfig(features.planes.shape[1], features.situation.shape[1], size)).eval()
    logits, _, *layers = (each.detach().numpy() for each in policy.run(features))
    scores = np.arange(len(rows) * CANDIDATES * DEPTH).reshape(-1, CANDIDATES, DEPTH) % 300
    scored = evidence(scores, logits[:, :CANDIDATES], features.player)
    chosen = inputs[-1][:, :CHOICES]
    heads = DifficultyHeads(policy.out.in_features)
    yield "policy", policy, inputs
    yield "difficulty", heads, (logits, *layers, features.clock, standing_features(rows))
    yield "base", Base(scored.shape[-1]), (scored,)
    yield "style", Encoder(size), (features.geometry.T[chosen], features.places[chosen, :2])


def graph_of(name: str, network: nn.Module, inputs: tuple[NDArray[Any], ...]) -> bytes:
    """Its tensors are marked as external data, under their names in a file of weights."""
    written = io.BytesIO()
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            network,
            tuple(map(torch.from_numpy, inputs)),
            written,  # type: ignore[arg-type]
            dynamo=False,
            opset_version=OPSET,
            keep_initializers_as_inputs=True,
            do_constant_folding=False,
            input_names=list(_AXES[name]),
            dynamic_axes=_AXES[name],
        )
    model = onnx.load_from_string(written.getvalue())
    graph = model.graph
    stored = {layer: f"{name}.{layer}" for layer in network.state_dict()}
    del graph.input[len(inputs) :]
    for tensor in graph.initializer:
        tensor.name, tensor.data_location = stored[tensor.name], onnx.TensorProto.EXTERNAL
        tensor.ClearField("raw_data")
        tensor.external_data.add(key="location", value="absent")
    for node in graph.node:
        node.input[:] = [stored.get(each, each) for each in node.input]
    return bytes(model.SerializeToString())


def example_rows() -> Decisions:
    return game_decisions(chess.Board(), [chess.Move.from_uci("e2e4")], Seat(), Seat())


def main() -> None:
    for name, network, inputs in examples(example_rows()):
        (GRAPHS / f"{name}.onnx").write_bytes(graph_of(name, network, inputs))


if __name__ == "__main__":
    main()
