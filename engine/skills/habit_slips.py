"""Each habit's slips in every move of a game: several times as many as the reviewer tags.

The reviewer explains at most four large mistakes a game. Here every slip is sorted by what the board and the
clock show at a glance. That is too rough to blame one move on a habit, and enough to follow a habit's rate.
"""

from collections.abc import Callable
from typing import NamedTuple

from engine.moves.bitboards import Flags
from engine.moves.difficulty import SLIP
from engine.skills.expectations import could_be_rushed
from engine.skills.sample import AHEAD, Sample


class SlipCount(NamedTuple):
    slips: int
    moves: int
    """How many moves could have been such a slip."""


def _any_slip(moves: Flags) -> tuple[Flags, Flags]:
    return moves, moves


KINDS: dict[str, Callable[[Sample], tuple[Flags, Flags]]] = {
    "threat_response": lambda moves: _any_slip(moves.threatened),
    "hanging_piece": lambda moves: (moves.in_doubt, moves.leaves_piece),
    "allowed_tactic": lambda moves: (moves.in_doubt, ~moves.leaves_piece),
    "king_safety": lambda moves: (moves.in_doubt, moves.allows_check),
    "missed_tactic": lambda moves: _any_slip(moves.gift >= SLIP),
    "bad_trade": lambda moves: _any_slip(moves.captures),
    "conversion": lambda moves: _any_slip(moves.chance > AHEAD),
    "endgame_technique": lambda moves: _any_slip(moves.phase == 2),
    "opening_prep": lambda moves: _any_slip(moves.phase == 0),
    "time_trouble": lambda moves: (moves.timed, moves.short_of_time),
    "rushing": lambda moves: (could_be_rushed(moves), moves.at_once),
}
"""For each habit: the moves that are a chance for it, and those in which a slip would be of its kind."""


def habit_slips(sample: Sample) -> list[dict[str, SlipCount]]:
    """For each game, the habits that had a chance in it."""
    games: list[dict[str, SlipCount]] = [{} for _ in sample.games]
    for habit, kind in KINDS.items():
        possible, fits = kind(sample)
        slips, moves = (
            sample.each_game(sample.slip & possible & fits),
            sample.each_game(sample.in_doubt & possible),
        )
        for game in moves.nonzero()[0]:
            games[game][habit] = SlipCount(int(slips[game]), int(moves[game]))
    return games
