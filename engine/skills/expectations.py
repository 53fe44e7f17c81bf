"""What peers do, as logistic regressions that are fitted on players' archives.

The move model learned from Lichess's deep evals of games that someone chose to have analysed. These put its
estimates on the scale of our own scan of ordinary games, and add what it does not predict.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import log_ndtr, logit

from engine.moves.bitboards import Flags, Floats, Ints
from engine.moves.difficulty import RUSHED, SHORTEST_THOUGHT, SLIP
from engine.moves.shape import SUREST
from engine.skills.sample import AHEAD, BEHIND, SHORT_OF_TIME, Sample

WINNING, LOSING = 80, 20
"""Win chances from which a game counts as one to convert, or one to save."""


@dataclass(frozen=True)
class Regression:
    name: str
    inputs: Callable[[Sample], list[Floats | Flags]]
    """One column for each coefficient, with a row for each move or for each game."""
    outcomes: Callable[[Sample], tuple[Floats | Flags, Flags]]
    """What happened, and the rows to learn from."""

    def matrix(self, sample: Sample) -> Floats:
        columns = self.inputs(sample)
        return np.column_stack([np.ones(len(columns[0])), *columns])


def _level(sample: Sample) -> list[Floats]:
    """The inputs that give each game's level: the rating, and whether it is bullet."""
    rating = np.array([game.judged.rating for game in sample.games], float)
    bullet = np.array([game.speed == "bullet" for game in sample.games], float)
    return [(np.clip(rating, 400, 2400) - 1300) / 500, bullet]


def _slip_inputs(sample: Sample) -> list[Floats | Flags]:
    odds = logit(np.clip(sample.risk, SUREST, 1 - SUREST)) + 2
    edge = sample.chance / 50 - 1
    return [
        *(odds, odds**2 / 4, edge, edge**2, sample.chance > AHEAD, sample.chance < BEHIND),
        *(sample.phase == 0, sample.phase == 2, sample.gift >= SLIP, sample.lost_before >= SLIP),
        sample.short_of_time,
        *(sample.each_move(column) for column in _level(sample)),
    ]


def could_be_rushed(sample: Sample) -> Flags:
    return sample.time_in_hand & (sample.usual >= SHORTEST_THOUGHT)


def _at_once_inputs(sample: Sample) -> list[Floats | Flags]:
    usual = np.maximum(sample.usual, 0)
    z = (np.log1p(RUSHED * usual) - np.log1p(usual)) / np.maximum(sample.spread, 0.1)
    return [log_ndtr(z) - log_ndtr(-z)]


def _short_of_time_inputs(sample: Sample) -> list[Floats | Flags]:
    base = np.clip(sample.base, 30, 1800)
    bonus = np.minimum(40 * sample.each_move([game.judged.bonus for game in sample.games]) / base, 1.5)
    late, length = np.log(np.minimum(sample.ply, 160) / 60), np.log(base / 300)
    return [late, np.maximum(late, 0), length, bonus, bonus * late, sample.each_move(_level(sample)[0])]


def first_reached(sample: Sample, standing: Flags) -> Ints:
    """For each game, the move at which the player stood so for the second turn running; -1 if none."""
    held = np.flatnonzero(standing[1:] & standing[:-1] & (np.diff(sample.game) == 0)) + 1
    games, first = np.unique(sample.game[held], return_index=True)
    reached = np.full(len(sample.games), -1)
    reached[games] = held[first]
    return reached


def points(sample: Sample) -> Floats:
    return np.array([game.points for game in sample.games], float)


def _result_from(name: str, standing: Callable[[Sample], Flags]) -> Regression:
    def inputs(sample: Sample) -> list[Floats | Flags]:
        at = first_reached(sample, standing(sample))
        chance, ply = (np.append(values, 50)[at] for values in (sample.chance, sample.ply))
        edge = np.clip([game.edge for game in sample.games], -400, 400) / 200
        return [logit(np.clip(chance, 2, 98) / 100), np.log(ply / 40), edge, *_level(sample)]

    return Regression(
        name, inputs, lambda sample: (points(sample), first_reached(sample, standing(sample)) >= 0)
    )


SLIPS = Regression("slips", _slip_inputs, lambda sample: (sample.slip, sample.in_doubt))
AT_ONCE = Regression("at_once", _at_once_inputs, lambda sample: (sample.at_once, could_be_rushed(sample)))
TIME_TROUBLE = Regression(
    "time_trouble",
    _short_of_time_inputs,
    # From the opponents' clocks: there are thousands of opponents, and only a few archives.
    lambda sample: (sample.their_left < SHORT_OF_TIME * sample.base, sample.timed & (sample.their_left >= 0)),
)
FROM_WINNING = _result_from("from_winning", lambda sample: sample.chance >= WINNING)
FROM_LOSING = _result_from("from_losing", lambda sample: sample.chance <= LOSING)
REGRESSIONS = (SLIPS, AT_ONCE, TIME_TROUBLE, FROM_WINNING, FROM_LOSING)
