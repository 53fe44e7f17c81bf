"""Whether a losing move gets the same cause on every path and from another engine, and how long its text is.

python -m benchmarks.review.reasons ARCHIVE... --other STOCKFISH [--sheets FOLDER]

Each archive holds one player's games. `--sheets` writes positions.txt, with boards and deep engine lines, and
texts.txt, so that a judge can write down the point of each mistake before reading what the review says.
"""

import argparse
import statistics
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, zip_longest
from pathlib import Path

import chess

from benchmarks.review.cost import metered_engine
from coaching.reviews.played_game import played_game
from coaching.terminal.archive import OwnGame
from coaching.terminal.bulk_review import read_archive
from elocoach.cli.terminal import tracked
from engine.habits import cause_of
from engine.material import after
from engine.review import explain_move, review_game
from engine.review.findings import Effort, Mistake
from engine.uci.stockfish import Stockfish
from engine.wording import notation
from games.perspective import Outcome

JUDGED = 100
JUDGES_NODES = 200_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", nargs="+", type=Path)
    parser.add_argument("--other", required=True, help="the path of another Stockfish")
    parser.add_argument("--each", type=int, default=8, help="the newest losses to take from each archive")
    parser.add_argument("--skip", type=int, default=0, help="the newest losses to pass over in each")
    parser.add_argument(
        "--effort", type=Effort, default=Effort.LOSS, help="scan finds the moves more cheaply"
    )
    parser.add_argument("--sheets", type=Path, help="a folder for a blind judge's two sheets")
    options = parser.parse_args()
    losses = list(_in_turns([_losses(path, options.skip, options.each) for path in options.archives]))
    print(f"Reasons in {len(losses)} losses of {len(options.archives)} players")
    with metered_engine(len(losses), "loss") as engine:
        progress = tracked(losses, len(losses), "Reviewing")
        reviews = [
            review_game(engine, played_game(one.record), one.as_white, effort=options.effort, use_hints=False)
            for one in progress
        ]
    mistakes = [review.decisive for review in reviews if review.decisive]
    print(f"  {sum(bool(review.best_moments) for review in reviews)} have a best moment")
    print(
        f"  {len(mistakes)} have a decisive move, {sum(bool(_habit(one)) for one in mistakes)} with a cause"
    )
    print(f"  {sum(bool(one.pattern) for one in mistakes)} name a pattern")
    print(f"  median text: {statistics.median(len(one.explanation.split()) for one in mistakes)} words")
    alone, other = _explained(mistakes, None), _explained(mistakes, options.other)
    for name, key in (("habit", _habit), ("pattern", lambda one: one.pattern)):
        print(f"  the same {name} from explain: {_agreement(mistakes, alone, key)}")
        print(f"  the same {name} from the other engine: {_agreement(alone, other, key)}")
    if options.sheets:
        _write_sheets(mistakes[:JUDGED], options.sheets)


def _losses(path: Path, skip: int, count: int) -> list[OwnGame]:
    lost = (one for one in read_archive(path) if one.outcome == Outcome.LOSS and not one.record.start_fen)
    return list(islice(lost, skip, skip + count))


def _in_turns(groups: Sequence[Sequence[OwnGame]]) -> Iterator[OwnGame]:
    return (game for turn in zip_longest(*groups) for game in turn if game)


def _habit(mistake: Mistake) -> str:
    return cause.habit if (cause := cause_of(mistake.tags)) else ""


def _explained(mistakes: Sequence[Mistake], path: str | None) -> list[Mistake]:
    with Stockfish(path) as engine:
        return [
            explain_move(engine, one.fen, one.played) for one in tracked(mistakes, len(mistakes), engine.name)
        ]


def _agreement(ours: Sequence[Mistake], theirs: Sequence[Mistake], key: Callable[[Mistake], str]) -> str:
    same = sum(key(one) == key(other) for one, other in zip(ours, theirs, strict=True))
    return f"{same} of {len(ours)} ({same / len(ours):.1%})"


def _write_sheets(mistakes: Sequence[Mistake], folder: Path) -> None:
    with Stockfish() as engine:
        positions = [f"{number}. {_for_a_judge(engine, one)}" for number, one in enumerate(mistakes, 1)]
    texts = [f"{number}. {one.explanation}" for number, one in enumerate(mistakes, 1)]
    folder.mkdir(parents=True, exist_ok=True)
    for name, entries in (("positions.txt", positions), ("texts.txt", texts)):
        (folder / name).write_text("\n".join(entries) + "\n", encoding="utf-8")


def _for_a_judge(engine: Stockfish, mistake: Mistake) -> str:
    board, move = chess.Board(mistake.fen), chess.Move.from_uci(mistake.played)
    engine.new_game()
    reply, best = (engine.search(one, JUDGES_NODES)[0] for one in (after(board, move), board))
    return (
        f"{mistake.fen}\n{board}\n"
        f"played ({100 - reply.chance:.0f}%): {notation(board, move, *reply.moves[:8])}\n"
        f"best ({best.chance:.0f}%): {notation(board, *best.moves[:6])}"
    )


if __name__ == "__main__":
    main()
