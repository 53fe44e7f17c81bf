"""The text of the UCI protocol: positions going in, lines coming out."""

import re
from dataclasses import dataclass

import chess

from engine.chances import MATE, calibrated, mate_distance, win_chance

_INFO = re.compile(
    r"(?:multipv (?P<rank>\d+) )?score (?P<unit>cp|mate) (?P<value>-?\d+)(?P<bound> \w+bound)?"
    r"(?:.*? nodes (?P<nodes>\d+))?(?:.* pv (?P<pv>.*))?"
)


@dataclass(frozen=True)
class EngineLine:
    """Best play from a position, and where it leads."""

    score: int
    """Centipawns for the side to move, a mate in n as ±(MATE - n)."""
    moves: tuple[chess.Move, ...]

    @property
    def chance(self) -> float:
        """The win chance of the side to move, 0-100."""
        return win_chance(self.score)

    @property
    def mates_in(self) -> int | None:
        """The moves that the side to move needs to give mate, if it can."""
        return mate_distance(self.score) if self.score > 0 else None


def position_command(board: chess.Board) -> str:
    """The position with the moves that led to it, so that the engine sees repetitions."""
    if not board.move_stack or not all(board.move_stack):
        return f"position fen {board.fen()}"
    return f"position fen {board.root().fen()} moves {' '.join(move.uci() for move in board.move_stack)}"


def final_lines(output: str, multipv: int, scale: float) -> tuple[tuple[EngineLine, ...], int]:
    """The lines that a search ended on, and the nodes it took. Raises ValueError if there are none."""
    reports = (found for text in reversed(output.splitlines()) if (found := _INFO.search(text)))
    last: dict[int, re.Match[str]] = {}
    for report in reports:
        rank = int(report["rank"] or 1)
        last.setdefault(rank, report)
        if rank == 1 or len(last) == multipv:
            break
    if 1 not in last:
        raise ValueError("the search reported no line")
    variations = {rank: (report["pv"] or "").split() for rank, report in last.items()}
    if last[1]["bound"]:
        # A search cut off mid-iteration knows its first move, but has only a stump of the line behind it.
        earlier = ((report["pv"] or "").split() for report in reports if not report["bound"])
        variations[1] = next((pv for pv in earlier if pv[:1] == variations[1][:1]), variations[1])
    lines = (
        EngineLine(_score(last[rank], scale), tuple(map(chess.Move.from_uci, variations[rank])))
        for rank in sorted(last)
    )
    return tuple(lines), int(last[1]["nodes"] or 0)


def check_playable(board: chess.Board, line: EngineLine) -> None:
    """Raises ValueError unless the line starts with a legal move, or there is none to start with."""
    if not (board.is_legal(line.moves[0]) if line.moves else not any(board.legal_moves)):
        raise ValueError("the line cannot be played")


def _score(report: re.Match[str], scale: float) -> int:
    value = int(report["value"])
    if report["unit"] == "cp":
        return calibrated(value, scale)
    return MATE - value if value > 0 else -MATE - value
