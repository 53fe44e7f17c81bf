"""Building the position library: our reviewer's findings in games that carry evals."""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import chess
import msgspec

from coaching.reviews.played_game import played_game
from engine.chances import BLUNDER
from engine.drills.composing import WORTH_PLAYING_OUT
from engine.drills.fairness import MOST_ACCEPTED
from engine.drills.point import mates_in_one, to_the_point
from engine.drills.scoring import GOOD_ENOUGH
from engine.review.findings import Effort, Mistake
from engine.review.reviewer import review_game
from engine.uci.stockfish import Stockfish
from games.notation import board_at
from games.perspective import winner
from games.record import GameRecord
from practice.library.lessons import EXAMPLES
from practice.library.shipped import BORROWED, LibraryPosition

CHECK_NODES = 25_000
MOST_A_HABIT = 450
MATES_IN_ONE = 200
ASKED_AT, EASIEST, HARDEST = 1500, 500, 2300
"""Ratings: at which the move model is asked, and between which the positions are then spread."""
EACH_LATER_MOVE = 0.7
"""The assumed chance of finding it."""

Chances = Callable[[chess.Board, int], dict[str, float]]


@dataclass(frozen=True)
class Found:
    position: LibraryPosition
    accepted: tuple[str, ...]
    clear: bool
    """Whether its sentences are about this habit alone, so that it can be a worked position."""


def find_positions(
    engine: Stockfish, games: Iterable[GameRecord], wanted: int, checkpoint: Path
) -> list[Found]:
    """Goes on from the checkpoint, which has a line for each game that has been read."""
    lines = (
        [line for line in checkpoint.read_bytes().splitlines(True) if line.endswith(b"\n")]
        if checkpoint.exists()
        else []
    )
    found = {one.position.fen: one for line in lines for one in msgspec.json.decode(line, type=list[Found])}
    checkpoint.write_bytes(b"".join(lines))
    decided = (game for game in games if game.evals and winner(game) is not None and not game.start_fen)
    with checkpoint.open("ab") as file:
        for place, game in enumerate(decided):
            if len(found) >= wanted:
                break
            if place >= len(lines):
                counts = Counter(one.position.habit for one in found.values())
                new = list(
                    _in_game(engine, game, {habit for habit in counts if counts[habit] >= MOST_A_HABIT})
                )
                found |= {one.position.fen: one for one in new}
                file.write(msgspec.json.encode(new) + b"\n")
                file.flush()
                if place % 100 == 0:
                    print(f"{len(found):,} positions in {place:,} games", file=sys.stderr)
    return list(found.values())


def final_mates(games: Iterable[GameRecord]) -> list[Found]:
    """The last move of the first games that end in mate, for beginners."""
    boards = ((game, board_at(game, len(game.moves) - 1)) for game in games if len(game.moves) > 1)
    mated = (
        (game, board, mates) for game, board in boards if game.moves[-1] in (mates := mates_in_one(board))
    )
    return [
        Found(
            LibraryPosition(board.fen(), "missed_tactic", game.moves[-1:], 0, last_move=game.moves[-2]),
            tuple(mates),
            clear=False,
        )
        for game, board, mates in islice(mated, MATES_IN_ONE)
    ]


def graded(found: Iterable[Found], chances: Chances) -> list[LibraryPosition]:
    """The positions with their difficulties. Three of each habit are chosen for its lesson."""
    by_habit, ranked = defaultdict(list), sorted(found, key=lambda one: -_chance_of_solving(one, chances))
    for place, one in enumerate(ranked):
        difficulty = round(EASIEST + (HARDEST - EASIEST) * place / len(ranked))
        by_habit[one.position.habit].append(
            replace(one, position=replace(one.position, difficulty=difficulty))
        )
    positions = []
    for own in by_habit.values():
        own.sort(key=lambda one: (one.position.difficulty, one.position.fen))
        clear = [one for one in own if one.clear]
        teachable = clear if len(clear) >= EXAMPLES else own
        worked = [teachable[len(teachable) * turn // (EXAMPLES + 1)] for turn in range(EXAMPLES)]
        positions += [replace(one.position, worked=one in worked) for one in own]
    return positions


def _in_game(engine: Stockfish, game: GameRecord, full: set[str]) -> Iterator[Found]:
    review = review_game(engine, played_game(game), not winner(game), effort=Effort.SCAN)
    for mistake in filter(None, (review.decisive, *review.turning_points)):
        habits = [tag.habit for tag in mistake.tags if tag.habit not in BORROWED and tag.habit not in full]
        if (
            habits
            and mistake.win_before >= WORTH_PLAYING_OUT
            and (one := _checked(engine, game, mistake, habits[-1]))
        ):
            yield one


def _checked(engine: Stockfish, game: GameRecord, mistake: Mistake, habit: str) -> Found | None:
    """A mistake for the library.

    None unless a second search agrees that it was bad, and that few moves are good.
    """
    board = chess.Board(mistake.fen)
    lines = engine.search(board, CHECK_NODES, multipv=board.legal_moves.count())
    chances = {line.moves[0].uci(): line.chance for line in lines}
    good = mates_in_one(board) or [move for move in chances if chances[move] >= lines[0].chance - GOOD_ENOUGH]
    agreed = mistake.best in good and lines[0].chance - chances[mistake.played] >= BLUNDER
    if not agreed or len(good) > MOST_ACCEPTED * len(chances):
        return None
    line = to_the_point(mistake.fen, mistake.best_line, mistake.win_before)
    last_move = game.moves[mistake.ply - 2] if mistake.ply > 1 else None
    position = LibraryPosition(
        mistake.fen, habit, line, 0, mistake.played, last_move, phrases=mistake.phrases
    )
    return Found(position, tuple(good), len(mistake.tags) == 1 and len(good) <= 3)


def _chance_of_solving(one: Found, chances: Chances) -> float:
    first_move = sum(map(chances(chess.Board(one.position.fen), ASKED_AT).__getitem__, one.accepted))
    return first_move * EACH_LATER_MOVE ** (len(one.position.line) // 2)
