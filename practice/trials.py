"""Trying a move on a board. The engine answers in a lane of its own, which reviews cannot block."""

import datetime as dt
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast
from uuid import UUID

import chess
from django.db import transaction

from coaching.forecasts.opponent import human_reply, move_chances, seat_at
from coaching.reviews.worker_engine import worker_engine
from engine.chances import MISTAKE, mate_distance
from engine.drills.scoring import GOOD_ENOUGH
from engine.moves.decisions import Seat
from engine.review.explain import explain_move
from engine.uci.protocol import EngineLine
from engine.uci.stockfish import EngineError, Stockfish
from games.notation import Step, board_after, legal_steps, play
from jobs.owed import targets_under_way
from jobs.queue import enqueue
from practice.models import Trial
from push.feeds import States
from push.notices import notify
from schemas.stored import to_plain

KEPT_FOR = dt.timedelta(hours=1)
MOST_WAITING = 20
"""The moves that one member may have waiting, and that all visitors together may."""
CROWD, LATELY = 6, dt.timedelta(seconds=5)
"""With so many trials in so short a time, each gets a smaller search, and nobody waits."""
CROWD_DIVISOR = 8
LINES, LINES_NODES = 3, 160_000


@dataclass(frozen=True)
class Verdict:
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
    """The result once the game is over: 1-0, 0-1 or 1/2-1/2."""
    legal: list[Step]
    """The player's moves after the reply."""
    line: tuple[str, ...] = ()
    """Best play after the move, in UCI."""
    share: float | None = None
    """The share of players at the given rating who would choose the move."""


@dataclass(frozen=True)
class ScoredLine:
    centipawns: int
    """The score for the side to move."""
    mate: int | None
    """Moves to mate, negative if the side to move is mated."""
    moves: list[str]


@dataclass(frozen=True)
class BestLines:
    lines: list[ScoredLine]


@dataclass(frozen=True)
class Failure:
    error: str


class LineIsFull(Exception):
    """Whoever asks has as many moves waiting as they may."""


class _Sparing:
    """An engine that gives each search a fraction of the nodes asked for."""

    hurried = True

    def __init__(self, engine: Stockfish) -> None:
        self._engine = engine

    def __getattr__(self, name: str) -> Any:
        return getattr(self._engine, name)

    def search(self, board: chess.Board, nodes: int, **options: Any) -> tuple[EngineLine, ...]:
        return self._engine.search(board, max(1, nodes // CROWD_DIVISOR), **options)


@transaction.atomic
def start_trial(
    fen: str,
    moves: Sequence[str],
    player_id: int | None,
    opponent_rating: int | None = None,
    rating: int | None = None,
    lines: bool = False,
) -> Trial:
    """Everyone's first move goes before anyone's second, and members' before visitors'."""
    place = len(targets_under_way(player_id, "trial"))
    if place >= MOST_WAITING:
        raise LineIsFull
    trial = Trial.objects.create(
        fen=fen,
        moves=list(moves),
        player_id=player_id,
        opponent_rating=opponent_rating,
        rating=rating,
        lines=lines,
    )
    enqueue("trial", trial.pk, player_id, priority=place if player_id else MOST_WAITING + place)
    return trial


def answer_trial(trial_id: int) -> None:
    unanswered = Trial.objects.filter(pk=trial_id, answer__isnull=True)
    if trial := unanswered.first():
        lately = Trial.objects.filter(created__gt=trial.created - LATELY)
        crowded = (lately.exclude(player=None) if trial.player_id else lately).count() >= CROWD
        answer: Verdict | BestLines | Failure
        try:
            engine = cast(Stockfish, _Sparing(worker_engine())) if crowded else worker_engine()
            if trial.lines:
                answer = best_lines(engine, board_after(trial.fen, trial.moves))
            else:
                answer = judge(engine, trial.fen, trial.moves, trial.opponent_rating, trial.rating)
        except EngineError as error:
            # The player is waiting and can move again, which beats a retry that nobody sees.
            answer = Failure(str(error))
        unanswered.update(answer=to_plain(answer))
        notify("trial", trial.key)


def trial_states(key: UUID, viewers: Sequence[object]) -> States:
    """Whoever has a trial's key may hear its answer."""
    return [Trial.objects.filter(key=key).values("answer").first()] * len(viewers)


def best_lines(engine: Stockfish, board: chess.Board) -> BestLines:
    engine.new_game()
    scored = []
    for line in engine.search(board, LINES_NODES, multipv=LINES) if any(board.legal_moves) else ():
        mate = (moves := mate_distance(line.score)) and (moves if line.score > 0 else -moves)
        scored.append(ScoredLine(line.score, mate, [move.uci() for move in line.moves[:10]]))
    return BestLines(scored)


def judge(
    engine: Stockfish,
    fen: str,
    moves: Sequence[str],
    opponent_rating: int | None = None,
    rating: int | None = None,
) -> Verdict:
    board = board_after(fen, moves[:-1])
    verdict = explain_move(engine, board.fen(), moves[-1])
    share = round(move_chances(board, Seat(rating))[board.parse_uci(moves[-1]).uci()], 4) if rating else None
    board.push_uci(moves[-1])
    reply = None
    if verdict.refutation and not _result(board):
        move = chess.Move.from_uci(verdict.refutation[0])
        if opponent_rating:
            move = human_reply(engine, board, seat_at(opponent_rating), random.Random())
        reply = play(board, move)
    return Verdict(
        good=verdict.win_before - verdict.win_after <= GOOD_ENOUGH,
        mistake=verdict.win_before - verdict.win_after >= MISTAKE,
        win_before=verdict.win_before,
        win_after=verdict.win_after,
        explanation=verdict.explanation,
        best=verdict.best,
        reply=reply,
        result=_result(board),
        legal=[] if _result(board) else legal_steps(board),
        line=verdict.refutation,
        share=share,
    )


def _result(board: chess.Board) -> str | None:
    if board.is_repetition(3) or board.is_fifty_moves():
        return "1/2-1/2"
    return board.result() if board.is_game_over() else None
