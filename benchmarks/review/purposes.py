"""What `explain_move` says a good move achieves, against the themes of the Strategic Test Suite."""

from pathlib import Path

import chess

from benchmarks.review.cost import metered_engine
from benchmarks.review.scores import print_f1
from elocoach.cli.terminal import tracked
from engine.review.explain import explain_move

THEMES = {
    "undermining": ("Undermine",),
    "open_line": ("Open Files",),
    "outpost": ("Knight Outposts",),
    "simplification": ("Simplification",),
    "pawn_advance": ("AKPC", "Advancement of", "Pawn Play"),
    "king_activity": ("King Activity",),
    "seventh_rank": ("7th Rank",),
}
"""The suite gives a position one theme. Those of its other themes count against any idea that we name."""


def report(path: Path, limit: int) -> None:
    # The even rows were used for tuning.
    positions = [chess.Board.from_epd(line) for line in path.read_text().splitlines()[1::2][:limit]]
    print(f"Purposes on {len(positions)} held-out positions")
    with metered_engine(len(positions), "position") as engine:
        found = [
            explain_move(engine, board.fen(), str(_first(fields["bm"]))).purpose
            for board, fields in tracked(positions, len(positions), "Explaining")
        ]
    print_f1(list(THEMES), [_ideas(str(fields["id"])) for _, fields in positions], found)


def _first(moves: object) -> object:
    return moves[0] if isinstance(moves, list) else moves


def _ideas(title: str) -> list[str]:
    return [idea for idea, themes in THEMES.items() if any(theme in title for theme in themes)]
