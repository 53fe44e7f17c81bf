"""The quick half of building the library: naming and rating the mistakes, and choosing among them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import chess

from engine.drills.point import mates_in_one, to_the_point
from engine.drills.punishing import punishable
from engine.drills.puzzle_rating import difficulty_of
from engine.drills.solving import Task
from engine.habits import cause_of
from engine.material import after
from engine.reasons.motifs import themes
from engine.review.mistake import explain_lines
from games.notation import board_at
from games.record import Ending, GameRecord
from practice.library.mining import Found
from practice.library.shipped import LibraryPosition

BAND, TOP_BAND = 200, 1800
"""The width of a band of difficulty, and where the last one, which has no end, begins."""
TAKING_CHANCES = "missed_tactic"


def described(found: Found) -> LibraryPosition | None:
    """None if the mistake has no simple reason."""
    board, move = chess.Board(found.fen), chess.Move.from_uci(found.played)
    best, reply = found.best.read(), found.reply.read()
    mistake = explain_lines(board, move, best, reply)
    cause = cause_of(mistake.tags)
    if not (mistake.pattern and cause) or (found.punish and not punishable(mistake)):
        return None
    if found.punish:
        fen = after(board, move).fen()
        line = to_the_point(fen, found.reply.moves.split(), reply.chance)
        position = LibraryPosition(fen, TAKING_CHANCES, line, 0, last_move=found.played, before=found.fen)
    else:
        line = to_the_point(found.fen, found.best.moves.split(), best.chance)
        habit = "conversion" if found.was_winning else cause.habit
        position = LibraryPosition(
            found.fen, habit, line, 0, found.played, found.last_move, phrases=mistake.why
        )
    return replace(
        position, pattern=mistake.pattern, difficulty=difficulty_of(Task(position.fen, line, found.good))
    )


def final_mates(games: Iterable[GameRecord], count: int) -> Iterator[LibraryPosition]:
    """The last move of games that ended in mate. Beginners need many, and they take no search."""
    mated = (game for game in games if game.ending == Ending.MATE and len(game.moves) > 1)
    for game in islice(mated, count):
        before, board = (board_at(game, len(game.moves) - plies) for plies in (2, 1))
        if game.moves[-1] in mates_in_one(board):
            last, mate = map(chess.Move.from_uci, game.moves[-2:])
            yield LibraryPosition(
                board.fen(),
                TAKING_CHANCES,
                game.moves[-1:],
                difficulty_of(Task(board.fen(), game.moves[-1:])),
                last_move=game.moves[-2],
                pattern="backRankMate" if "backRankMate" in themes(before, last, [mate]) else "mate",
            )


def band_of(position: LibraryPosition) -> int:
    return min(TOP_BAND, position.difficulty // BAND * BAND)


def spread_evenly(positions: Iterable[LibraryPosition], wanted: int) -> list[LibraryPosition]:
    """At most `wanted`, the easiest first. The fullest bands lose their commonest patterns."""
    unique = {chess.Board(one.fen).epd(): one for one in positions}
    seen: Counter[tuple[int, str, str]] = Counter()
    by_band = defaultdict(list)
    for one in unique.values():
        seen[group := (band_of(one), one.pattern, one.habit)] += 1
        by_band[band_of(one)].append((seen[group], one))
    in_turn = [
        (turn, one)
        for band in by_band.values()
        for turn, (_nth, one) in enumerate(sorted(band, key=lambda pair: pair[0]))
    ]
    kept = [one for _turn, one in sorted(in_turn, key=lambda pair: pair[0])[:wanted]]
    return sorted(kept, key=lambda one: (one.difficulty, one.fen))
