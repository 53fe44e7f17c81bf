"""Evals, from the commands in a game's comments."""

import re

from games.record import MATE, MAX_CENTIPAWNS

_EVAL = re.compile(r"\[%eval\s+(?:#([-+]?\d{1,3})|([-+]?\d{1,6})(\.\d{1,20})?)(,\s*\d+)?\s*\]", re.ASCII)


def read_evals(notes: tuple[str, ...], *, white_starts: bool) -> tuple[int | None, ...]:
    if "%eval" not in "".join(notes):
        return ()
    evals = [
        match and _centipawns(match, white_moved=(ply % 2 == 0) == white_starts)
        for ply, match in enumerate(map(_EVAL.search, notes))
    ]
    return () if all(value is None for value in evals) else tuple(evals)


def _centipawns(match: re.Match[str], *, white_moved: bool) -> int:
    mate, whole, fraction, depth = match.groups()
    if mate:
        for_white = int(mate) > 0 if int(mate) else white_moved
        return (MATE - abs(int(mate))) * (1 if for_white else -1)
    # ChessBase writes whole centipawns and a depth; everyone else writes pawns.
    value = int(whole) if depth and not fraction else round(float(whole + (fraction or "")) * 100)
    return max(-MAX_CENTIPAWNS, min(MAX_CENTIPAWNS, value))
