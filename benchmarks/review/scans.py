"""Whether the cheap scan of a win finds the right turning points and gives them the right habits."""

from collections.abc import Sequence

from benchmarks.review.cost import metered_engine
from benchmarks.review.losses import Loss
from engine.habits import cause_of
from engine.review import review_game
from engine.review.explain import explain_move
from engine.review.findings import Effort, Mistake
from engine.uci.stockfish import Stockfish


def report(losses: Sequence[Loss]) -> None:
    print("Scan of the same games from the winner's side, ignoring the file's evals")
    with metered_engine(len(losses), "game") as engine:
        scans = [
            review_game(engine, loss.game, not loss.loser, effort=Effort.SCAN, use_hints=False)
            for loss in losses
        ]
    ours = {(game, slip.ply) for game, scan in enumerate(scans) for slip in scan.turning_points}
    theirs = {(game, ply) for game, loss in enumerate(losses) for ply in loss.winners_slips}
    print(f"  turning points: {len(ours)} ours, {len(theirs)} by the file's evals, {len(ours & theirs)} both")
    tagged = [slip for scan in scans for slip in scan.turning_points if _cause(slip)]
    with Stockfish() as engine:
        deeper = [_cause(explain_move(engine, slip.fen, slip.played)) for slip in tagged]
    same = sum(_cause(slip) == cause for slip, cause in zip(tagged, deeper, strict=True))
    print(f"  {len(tagged)} have a cause; a deeper look gives {same} the same and {deeper.count(None)} none")


def _cause(mistake: Mistake) -> str | None:
    return cause.habit if (cause := cause_of(mistake.tags)) else None
