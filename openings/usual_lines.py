"""The lines that a player already plays, which a repertoire starts from."""

from collections.abc import Iterator, Sequence

from openings.game_opening import GameOpening
from openings.position_keys import position_after
from openings.tree import Visit, by_next_move, visits_of

NEWEST_GAMES = 300
LEAST_SHARE = 0.015
"""The least part of the colour's games for a move to count as usual. It takes two games in any case."""
LONGEST = 16
"""Plies."""

Line = tuple[str, ...]


def usual_lines(played_games: Sequence[GameOpening]) -> list[Line]:
    """The player's commonest move against each usual reply. The games are of one colour, oldest first."""
    newest = played_games[-NEWEST_GAMES:]
    least = max(2, round(LEAST_SHARE * len(newest)))
    return list(_lines((), visits_of(newest), least, newest[0].white, set())) if newest else []


def _lines(
    line: Line, visits: dict[str, list[Visit]], least: int, white: bool, seen: set[str]
) -> Iterator[Line]:
    """The usual lines that go on from `line`. Each ends with the player's move."""
    position, own_turn = position_after(line), (len(line) % 2 == 0) == white
    if position in seen or len(line) >= LONGEST:
        return
    seen.add(position)
    moves = [move for move, games in by_next_move(visits.get(position, [])) if len(games) >= least]
    for move in moves[:1] if own_turn else moves:
        longer = list(_lines((*line, move), visits, least, white, seen))
        yield from longer or [(*line, move)] * own_turn
