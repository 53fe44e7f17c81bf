"""Trying a move on a board. The engine answers in a lane of its own, which reviews cannot block."""

import datetime as dt
import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass

import chess
from django.db import transaction
from django.utils import timezone

from coaching.forecasts.opponent import human_reply
from coaching.models import Trial
from coaching.reviews.worker_engine import worker_engine
from engine.chances import MISTAKE
from engine.drills.scoring import GOOD_ENOUGH
from engine.review.explain import explain_move
from engine.uci.stockfish import EngineError, Stockfish
from games.notation import Step, board_after, legal_steps, play
from jobs.queue import enqueue

KEPT_FOR = dt.timedelta(hours=1)


@dataclass(frozen=True)
class Answer:
    good: bool
    mistake: bool
    """A move that is neither is playable."""
    win_before: float
    win_after: float
    explanation: str
    best: str
    """The engine's own choice, in UCI."""
    reply: Step | None
    result: str | None
    """1-0, 0-1 or 1/2-1/2 once the game is over."""
    legal: list[Step]
    """The player's moves after the reply."""


@transaction.atomic
def start_trial(
    fen: str, moves: Sequence[str], player_id: int | None, opponent_rating: int | None = None
) -> Trial:
    Trial.objects.filter(created__lt=timezone.now() - KEPT_FOR).delete()
    trial = Trial.objects.create(fen=fen, moves=list(moves), opponent_rating=opponent_rating)
    enqueue("trial", trial.pk, player_id)
    return trial


def answer_trial(trial_id: int) -> None:
    unanswered = Trial.objects.filter(pk=trial_id, answer__isnull=True)
    if trial := unanswered.first():
        try:
            answer = asdict(judge(worker_engine(), trial.fen, trial.moves, trial.opponent_rating))
        except EngineError as error:
            # The player is waiting and can move again, which beats a retry that nobody sees.
            answer = {"error": str(error)}
        unanswered.update(answer=answer)


def judge(engine: Stockfish, fen: str, moves: Sequence[str], opponent_rating: int | None = None) -> Answer:
    board = board_after(fen, moves[:-1])
    verdict = explain_move(engine, board.fen(), moves[-1])
    board.push_uci(moves[-1])
    reply = None
    if verdict.refutation and not _result(board):
        best = chess.Move.from_uci(verdict.refutation[0])
        reply = play(board, human_reply(board, opponent_rating, random.Random()) if opponent_rating else best)
    return Answer(
        good=verdict.win_before - verdict.win_after <= GOOD_ENOUGH,
        mistake=verdict.win_before - verdict.win_after >= MISTAKE,
        win_before=verdict.win_before,
        win_after=verdict.win_after,
        explanation=verdict.explanation,
        best=verdict.best,
        reply=reply,
        result=_result(board),
        legal=[] if _result(board) else legal_steps(board),
    )


def _result(board: chess.Board) -> str | None:
    if board.is_repetition(3) or board.is_fifty_moves():
        return "1/2-1/2"
    return board.result() if board.is_game_over() else None
