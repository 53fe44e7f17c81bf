"""From a game and its review's win chances to judged moves. No engine is asked anything."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np

from engine.moves import bitboards as bb
from engine.moves.attack_maps import outlooks
from engine.moves.bitboards import KING, OURS, PAWN, THEIRS, Flags, Ints
from engine.moves.clock import UNKNOWN
from engine.moves.decisions import USUAL_RATING, Decisions
from engine.moves.difficulty import difficulty, is_judged
from engine.moves.legal import play_chosen
from engine.moves.runtime import Weights
from engine.phases import Phase, phase_of
from engine.skills.games import JudgedMove, JudgedMoves

GAMES_A_BATCH = 12
PHASES = tuple(Phase)


def judge_games(weights: Weights, games: Sequence[tuple[Decisions, bool]]) -> Iterator[JudgedMoves]:
    """Each game is the rows of all its moves, win chances included, and whether the player had White."""
    for start in range(0, len(games), GAMES_A_BATCH):
        yield from _judge_batch(weights, games[start : start + GAMES_A_BATCH])


def _judge_batch(weights: Weights, games: Sequence[tuple[Decisions, bool]]) -> Iterator[JudgedMoves]:
    owned = [(rows["white"] == white) & is_judged(rows) for rows, white in games]
    own = np.concatenate([rows[mine] for (rows, _), mine in zip(games, owned, strict=True)])
    facts = _facts(weights, own) if len(own) else iter(())
    for (rows, _), mine in zip(games, owned, strict=True):
        if not mine.any():
            yield JudgedMoves((), USUAL_RATING)
            continue
        plies, first = np.flatnonzero(mine), rows[mine][0]
        moves = tuple(
            JudgedMove(at + 1, phase, **fields)
            for at, phase, fields in zip(
                plies.tolist(), _phases(rows, plies), islice(facts, len(plies)), strict=True
            )
        )
        yield JudgedMoves(moves, int(first["rating"]), float(first["base"]), float(first["bonus"]))


def _phases(rows: Decisions, plies: Ints) -> list[int]:
    """The number of the phase that one game has reached at each of some plies."""
    board = rows["boards"][:, 0].T
    officers = bb.count(bb.union(board[PAWN + 1 : KING]))
    at_home = np.minimum(bb.count(board[OURS] & bb.RANK[0]), bb.count(board[THEIRS] & bb.RANK[7]))
    fewest = np.minimum.accumulate([officers, at_home], 1)[:, plies]
    return [PHASES.index(phase_of(*counts)) for counts in fewest.T.tolist()]


def _facts(weights: Weights, rows: Decisions) -> Iterator[dict[str, Any]]:
    hard = difficulty(weights, rows)
    earlier, last, now, after = rows["chances"].T
    numbers = {
        "chance": now,
        "lost": now - after,
        "gift": (now - last) * (last >= 0),
        "lost_before": (earlier - last) * (np.minimum(earlier, last) >= 0),
        "left": rows["left"],
        "their_left": rows["their_left"],
        "spent": rows["spent"],
        "usual": np.nan_to_num(hard.seconds, nan=UNKNOWN),
    }
    columns = {name: values.astype(float).round(1) for name, values in numbers.items()}
    columns |= {"risk": hard.slip.astype(float).round(4), "spread": hard.spread.astype(float).round(2)}
    lists = {name: values.tolist() for name, values in (columns | _on_the_board(rows)).items()}
    return (dict(zip(lists, values, strict=True)) for values in zip(*lists.values(), strict=True))


def _on_the_board(rows: Decisions) -> dict[str, Flags]:
    reached, victim = play_chosen(rows)
    maps = outlooks(np.concatenate([rows["boards"][:, 0].T, reached], 1))
    before, after = maps.part(0, slice(len(rows))), maps.part(0, slice(len(rows), None))
    at_stake = before.in_danger & ~before.army.pieces[PAWN] | before.attacked & before.army.pieces[KING]
    return {
        "threatened": at_stake != 0,
        "captures": victim >= 0,
        "leaves_piece": after.in_danger & ~after.army.pieces[PAWN] != 0,
        "allows_check": bb.union(after.checks) != 0,
    }
