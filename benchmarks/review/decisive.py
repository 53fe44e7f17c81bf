"""How often a search names the decisive move that Lichess's evals give."""

from collections.abc import Callable, Sequence

import chess

from benchmarks.review import causes
from benchmarks.review.cost import metered_engine
from benchmarks.review.losses import Loss
from elocoach.cli.terminal import tracked
from engine.review import review_game
from engine.review.decisive import decisive_move
from engine.review.findings import Review
from engine.uci.stockfish import Stockfish
from engine.uci.versions import Fit

UNIFORM_NODES = 9_000
"""For each position, which gives the baseline about the nodes that a review takes."""


def reviewed(engine: Stockfish, loss: Loss, *, use_hints: bool = False) -> int | None:
    decisive = review_game(engine, loss.game, loss.loser, use_hints=use_hints, brief=True).decisive
    return decisive.ply if decisive else None


def hinted(engine: Stockfish, loss: Loss) -> int | None:
    return reviewed(engine, loss, use_hints=True)


def uniform(engine: Stockfish, loss: Loss) -> int | None:
    """The same rule on the same search of every position, from first to last."""
    engine.new_game()
    board = chess.Board(loss.game.start_fen)
    moves_first, chances = board.turn == loss.loser, []
    for move in (None, *loss.game.moves):
        if move:
            board.push_uci(move)
        chance = engine.search(board, UNIFORM_NODES)[0].chance
        chances.append(chance if board.turn == loss.loser else 100 - chance)
    return decisive_move(chances, moves_first).ply


def report(
    title: str,
    losses: Sequence[Loss],
    method: Callable[[Stockfish, Loss], int | None],
    fit: Fit | None = None,
) -> None:
    print(title)
    with metered_engine(len(losses), "loss", fit) as engine:
        _print_agreement(losses, [method(engine, loss) for loss in tracked(losses, len(losses), "Reviewing")])


def report_reviews(losses: Sequence[Loss]) -> list[Review]:
    print("Review, ignoring the file's evals")
    with metered_engine(len(losses), "loss") as engine:
        progress = tracked(losses, len(losses), "Reviewing")
        reviews = [
            review_game(engine, loss.game, loss.loser, use_hints=False, brief=True) for loss in progress
        ]
        _print_agreement(losses, [one.decisive.ply if one.decisive else None for one in reviews])
    causes.report(losses, reviews)
    return reviews


def _print_agreement(losses: Sequence[Loss], plies: Sequence[int | None]) -> None:
    agreed = sum(ply == loss.decisive_ply for loss, ply in zip(losses, plies, strict=True))
    print(f"  agrees on {agreed} of {len(losses)} ({agreed / len(losses):.1%})")
