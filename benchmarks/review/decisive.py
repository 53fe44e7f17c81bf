"""How often a search names the decisive move that Lichess's evals give."""

from collections.abc import Callable, Sequence

import chess
from rich.console import Console
from rich.progress import track

from benchmarks.review.cost import metered_engine
from benchmarks.review.losses import Loss
from engine.review import review_game
from engine.review.decisive import decisive_move
from engine.uci.stockfish import Stockfish

UNIFORM_NODES = 16_000
"""For each position, which gives the baseline about the nodes that a review takes."""


def reviewed(engine: Stockfish, loss: Loss, *, use_hints: bool = False) -> int | None:
    decisive = review_game(engine, loss.game, loss.loser, use_hints=use_hints).decisive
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


def report(title: str, losses: Sequence[Loss], method: Callable[[Stockfish, Loss], int | None]) -> None:
    print(title)
    with metered_engine(len(losses), "loss") as engine:
        progress = track(
            losses, "Reviewing", console=Console(stderr=True), transient=True, auto_refresh=False
        )
        results = [(loss, method(engine, loss) == loss.decisive_ply) for loss in progress]
    for name, held_out in (("tuning half", False), ("held-out half", True)):
        if agreed := [agrees for loss, agrees in results if loss.held_out == held_out]:
            print(f"  {name}: agrees on {sum(agreed)} of {len(agreed)} ({sum(agreed) / len(agreed):.1%})")
