"""From the suspects of one colour to its repairs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import chess

from engine.drills.composing import WORTH_SAVING
from engine.drills.scoring import GOOD_ENOUGH
from games.notation import board_after
from openings.repairs.choosing import SOUND, Adviser, Weighed
from openings.repairs.reasons import plan_after, reason_for
from openings.repairs.repair import Repair, Reply
from openings.repairs.suspects import Sideline, Suspect

MOST_REPAIRS = 3
SCREENING_NODES, CONFIRMING_NODES, ANSWER_NODES = 120_000, 800_000, 80_000
LINE_PLIES, LONGEST_LINE = 5, 9
"""A line goes on past the first while one side has taken more."""
CLEAR_GAIN = 0.015
"""Points a game by which another move must promise more, before a sound habit is given up for it."""
SURE = 2.5
"""Standard errors under par from which any sound move that promises as much is worth the change."""
LEAST_SHARE = 0.01
"""The least part of the colour's games that a position needs.

Among hundreds of rarer ones, some go badly by chance.
"""
OPENING_CHOICE = 4
"""Plies. A sound move this early is the player's choice of opening, and its results come from later on."""
OWN_PRIOR_GAMES = 20


@dataclass(frozen=True)
class Change:
    played: Weighed
    better: Weighed

    @property
    def chance_lost(self) -> float:
        return self.played.drop - self.better.drop

    @property
    def is_mistake(self) -> bool:
        return self.chance_lost > GOOD_ENOUGH


def find_repairs(adviser: Adviser, suspects: Sequence[Suspect]) -> list[Repair]:
    """The repairs, the costliest first.

    Of suspects that are mostly the same games, the worst move is kept.
    """
    changes = {
        at: change for at, one in enumerate(suspects) if (change := _change(adviser, one, SCREENING_NODES))
    }
    repairs: dict[int, Repair] = {}
    for at in sorted(changes, key=lambda at: -_urgency(suspects[at], changes[at])):
        is_new = len(repairs) < MOST_REPAIRS and repairs.keys().isdisjoint(suspects[at].overlaps)
        if is_new and (change := _change(adviser, suspects[at], CONFIRMING_NODES)):
            repairs[at] = _repair(adviser, suspects[at], change)
    return by_cost(list(repairs.values()))


def by_cost(repairs: Sequence[Repair]) -> list[Repair]:
    return sorted(repairs, key=lambda one: -one.suspect.points_lost)


def _urgency(suspect: Suspect, change: Change) -> float:
    own_part = suspect.results.games / suspect.together.games
    return suspect.evidence * (1 + max(0, change.chance_lost - SOUND) / 3) + own_part


def _change(adviser: Adviser, suspect: Suspect, nodes: int) -> Change | None:
    """The move to change to.

    None where the damage was done earlier, or no move is clearly worth the change.
    """
    habit, own = suspect.played, {one.move: one.results for one in suspect.tried}
    weighed = adviser.weigh(
        board_after(chess.STARTING_FEN, suspect.line), [habit.move, *list(own)[:3]], nodes
    )
    played = weighed[habit.move]

    def promise(one: Weighed) -> float:
        """What has worked for the player counts too, shrunk as a club move's score is."""
        results = own.get(one.move)
        points = results.games * ((results.score or 0) - (suspect.results.score or 0)) if results else 0
        return one.promise + points / ((results.games if results else 0) + OWN_PRIOR_GAMES)

    others = [one for one in weighed.values() if one.drop <= SOUND and one.move != habit.move]
    if not others or others[0].line.chance < WORTH_SAVING:
        return None
    change = Change(played, max(others, key=lambda one: (not one.goes_badly, promise(one))))
    gain = promise(change.better) - promise(played)
    return change if change.is_mistake or gain >= _least_gain(suspect) else None


def _least_gain(suspect: Suspect) -> float:
    """The gain in points a game that justifies replacing a sound move."""
    if len(suspect.line) < 2 and not suspect.sidelines:
        return math.inf
    if suspect.sidelines:
        # No one move is to blame, and they need a setup that they know: about as promising will do.
        return -CLEAR_GAIN
    if suspect.evidence >= SURE:
        return 0
    return CLEAR_GAIN if suspect.share >= LEAST_SHARE and len(suspect.line) >= OPENING_CHOICE else math.inf


def _repair(adviser: Adviser, suspect: Suspect, change: Change) -> Repair:
    board = board_after(chess.STARTING_FEN, suspect.line)
    line = [*suspect.line, change.better.move]
    # A sound move played one move later would mostly lead back to the same games.
    replies = tuple(_replies(adviser, line, None, None if change.is_mistake else change.played.move))
    following = replies[:1]
    while following and following[0].answer:
        line += [following[0].move, following[0].answer]
        following = tuple(_replies(adviser, line, 1)) if _goes_on(line, len(suspect.line)) else ()
    return Repair(
        suspect=suspect,
        line=tuple(line[len(suspect.line) :]),
        chance_lost=round(max(0, change.chance_lost), 1),
        is_mistake=change.is_mistake,
        replies=replies,
        sideline_answers=tuple(_answer_to(adviser, one) for one in suspect.sidelines),
        reason_phrases=reason_for(board, suspect, change.played, change.better),
        plan_phrases=plan_after(adviser.table, line, len(suspect.line), suspect.white),
    )


def _answer_to(adviser: Adviser, sideline: Sideline) -> str:
    failed = sideline.played if sideline.results.losses > sideline.results.wins else None
    return adviser.answer(
        board_after(chess.STARTING_FEN, sideline.line), 2 * ANSWER_NODES, failed, sideline.tried
    )


def _goes_on(line: Sequence[str], start: int) -> bool:
    board, plies = board_after(chess.STARTING_FEN, line), len(line) - start
    uneven = board.occupied_co[chess.WHITE].bit_count() != board.occupied_co[chess.BLACK].bit_count()
    return plies < (LONGEST_LINE if uneven else LINE_PLIES)


def _replies(
    adviser: Adviser, line: Sequence[str], most: int | None, avoiding: str | None = None
) -> list[Reply]:
    replies = []
    for move, share in adviser.replies(board_after(chess.STARTING_FEN, line))[:most]:
        board = board_after(chess.STARTING_FEN, [*line, move])
        answer = None if board.is_game_over() else adviser.answer(board, ANSWER_NODES, avoiding)
        replies.append(Reply(move, round(share, 3), answer))
    return replies
