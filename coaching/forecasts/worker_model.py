"""The one move model that a worker process keeps loaded."""

import hashlib
from functools import cache

from threadpoolctl import threadpool_limits

from coaching.reviews.running import waiting_for_stockfish
from engine.moves.model import MoveModel, read_weights
from engine.moves.scouting import Scout
from engine.moves.shape import WEIGHTS


@cache
def worker_model(*, cuda: bool = True) -> MoveModel:
    # The matrices are small, and idle BLAS threads would spin on cores that reviews need.
    threadpool_limits(1)
    return MoveModel(read_weights(), Scout().scores, cuda=cuda)


def model_for_job() -> MoveModel:
    with waiting_for_stockfish():
        return worker_model()


@cache
def model_version() -> str:
    """Results made with other weights are redone, and their vectors are never compared with these."""
    return hashlib.sha256(WEIGHTS.read_bytes()).hexdigest()[:16]
