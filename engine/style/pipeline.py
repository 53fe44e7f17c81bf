"""From a corpus to one file of weights: the policy, then the base model, then the style encoder."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import numpy as np
from safetensors.numpy import save
from torch import Tensor

from engine.moves.bitboards import Floats
from engine.moves.decisions import Decisions
from engine.moves.model import Assessment, MoveModel
from engine.moves.network import take_over
from engine.moves.runtime import Tensors
from engine.moves.scouting import Scout
from engine.moves.training.base import lessons_from, train_base
from engine.moves.training.corpus import Corpus, Split, TooFewGames
from engine.moves.training.panels import Panel, by_player, remembering
from engine.moves.training.policy import Schedule, continuing, train_networks
from engine.style.directions import fitted_encoder, residuals_of
from engine.style.embedding import Choices
from engine.style.training import FINISHING, Career, new_encoder, train_encoder

BASE_PANEL = Panel(Split.VALIDATION, each=1200, total=60_000, with_opening=True)
"""Players new to the policy: on those it was trained on, it looks surer than it is."""
WIDE_STYLE_PANEL = Panel(Split.TRAIN, each=2000, total=1_200_000, least=400, with_opening=True)
"""Too many to put through Stockfish, so the encoder is first fitted against the policy alone."""
STYLE_PANEL = Panel(Split.TRAIN, each=1000, total=40_000, least=1000, with_opening=True)
SHORTEST_CAREER = 500

Report = Callable[[str], None]


def train(
    corpus: Corpus, folder: Path, steps: int, out: Path, report: Report, start: Tensors | None = None
) -> None:
    """Train every network. With `start`, each goes on from those weights."""
    check_rows = BASE_PANEL.draw(corpus)
    if not len(check_rows) or not (corpus.splits == Split.TRAIN).any():
        raise TooFewGames("These games hold too few players to set some aside for validation.")
    schedule = continuing(steps) if start else Schedule(steps)
    with Scout() as scout:
        learner = train_networks(corpus, folder / "policy.checkpoint", schedule, report, start)
        weights = _stored("policy", learner.policy.state_dict()) | _stored(
            "difficulty", learner.difficulty.state_dict()
        )
        scorer = remembering(scout.scores, folder / "scores")
        lessons = lessons_from(_assessed(MoveModel(weights, scorer), check_rows, "Base model", report))
        weights |= _stored("base", train_base(lessons, start))
        model, encoder = MoveModel(weights, scorer), new_encoder(weights["policy.scale"])
        take_over(encoder, start or {}, "style")
        take_over(
            encoder, with_new_style(corpus, weights | _stored("style", encoder.state_dict()), report), "style"
        )
        checks = careers_in(model, check_rows, report)
        careers = careers_in(model, STYLE_PANEL.draw(corpus), report)
        train_encoder(encoder, careers, checks, FINISHING, report)
    weights |= _stored("style", encoder.cpu().state_dict())
    write_weights(weights, out)


def with_new_style(corpus: Corpus, weights: Tensors, report: Report) -> Tensors:
    """The same networks, with the encoder fitted to the corpus's players. No engine runs."""
    rows = WIDE_STYLE_PANEL.draw(corpus)
    if not len(rows):
        return weights
    with Scout() as scout:
        batches = _assessed(MoveModel(weights, scout.scores), rows, "Style", report)
        return fitted_encoder(residuals_of(batches), weights)


def write_weights(weights: Tensors, out: Path) -> None:
    out.write_bytes(save({name: value.astype(np.float16) for name, value in weights.items()}))


def careers_in(model: MoveModel, rows: Decisions, report: Report, *, engine: bool = True) -> list[Career]:
    players = [own for own in by_player(rows) if len(own) >= SHORTEST_CAREER]
    if not players:
        return []
    choices = Choices.joined(
        [Choices.of(batch, engine=engine) for batch in _assessed(model, rows, "Style", report)]
    )
    return [
        Career(choices[own], np.unique(rows["game"][own], return_inverse=True)[1], rows["rating"][own].mean())
        for own in players
    ]


def _assessed(model: MoveModel, rows: Decisions, label: str, report: Report) -> Iterator[Assessment]:
    done = 0
    for number, batch in enumerate(model.in_batches(rows), 1):
        done += len(batch.rows)
        if number % 80 == 0 or done == len(rows):
            report(f"{label}: {done:,} of {len(rows):,} positions read.")
        yield batch


def _stored(network: str, state: Mapping[str, Tensor]) -> dict[str, Floats]:
    """Rounded as the file will be, so that each stage is trained on what the next will be run with."""
    return {f"{network}.{name}": value.half().float().cpu().numpy() for name, value in state.items()}
