"""From a corpus to one file of weights: the policy, then the base model, then the style encoder."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import numpy as np
from safetensors.numpy import save
from torch import Tensor

from engine.moves.bitboards import Floats
from engine.moves.decisions import Decisions
from engine.moves.model import Assessment, MoveModel
from engine.moves.scouting import Scout
from engine.moves.training.base import lessons_from, train_base
from engine.moves.training.corpus import Corpus, Split, TooFewGames
from engine.moves.training.panels import Panel, by_player, remembering
from engine.moves.training.policy import Schedule, train_policy
from engine.style.embedding import Choices
from engine.style.training import Career, StyleSchedule, train_encoder

BASE_PANEL = Panel(Split.VALIDATION, each=1200, total=70_000)
"""Players new to the policy: on those it was trained on, it looks surer than it is."""
STYLE_PANEL = Panel(Split.TRAIN, each=1200, total=200_000, least=700)

Report = Callable[[str], None]


def train(corpus: Corpus, folder: Path, steps: int, out: Path, report: Report) -> None:
    check_rows = BASE_PANEL.draw(corpus)
    if not len(check_rows) or not (corpus.splits == Split.TRAIN).any():
        raise TooFewGames("These games hold too few players to set some aside for validation.")
    with Scout() as scout:
        weights = _stored(
            "policy", train_policy(corpus, folder / "policy.checkpoint", Schedule(steps), report)
        )
        scorer = remembering(scout.scores, folder / "scores")
        lessons = lessons_from(_assessed(MoveModel(weights, scorer), check_rows, "Base model", report))
        weights |= _stored("base", train_base(lessons))
        model = MoveModel(weights, scorer)
        careers = careers_in(model, STYLE_PANEL.draw(corpus), report)
        checks = careers_in(model, check_rows, report)
    weights |= _stored(
        "style", train_encoder(careers, checks, weights["policy.scale"], StyleSchedule(), report)
    )
    out.write_bytes(save({name: value.astype(np.float16) for name, value in weights.items()}))


def careers_in(model: MoveModel, rows: Decisions, report: Report) -> list[Career]:
    players = [own for own in by_player(rows) if len(own) >= STYLE_PANEL.least / 2]
    if not players:
        return []
    choices = Choices.joined([Choices.of(batch) for batch in _assessed(model, rows, "Style", report)])
    return [Career(choices[own], np.unique(rows["game"][own], return_inverse=True)[1]) for own in players]


def _assessed(model: MoveModel, rows: Decisions, label: str, report: Report) -> Iterator[Assessment]:
    done = 0
    for number, batch in enumerate(model.in_batches(rows), 1):
        done += len(batch.rows)
        if number % 80 == 0 or done == len(rows):
            report(f"{label}: Stockfish has scored {done:,} of {len(rows):,} positions.")
        yield batch


def _stored(network: str, state: Mapping[str, Tensor]) -> dict[str, Floats]:
    """Rounded as the file will be, so that each stage is trained on what the next will be run with."""
    return {f"{network}.{name}": value.half().float().numpy() for name, value in state.items()}
