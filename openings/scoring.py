"""The job that scores the moves of a player's tree that the table of club games has no score for."""

from collections.abc import Iterator, Sequence
from itertools import islice

import msgspec
from django.db import transaction

from accounts.models import User
from engine.uci.stockfish import Stockfish
from games.store import lock_games_of
from jobs import owed
from jobs.queue import enqueue
from openings.club.table import club_table
from openings.kept.book import Book
from openings.kept.store import kept_book
from openings.line_scores import score_after
from openings.models import StoredScores
from openings.position_keys import PLIES, START, position_after, positions_after
from openings.stored import tree_of
from openings.tree import Tree
from openings.usual_lines import Line

KIND = "opening_scores"
BATCH, NODES = 30, 40_000
POSITIONS_A_GAME = 600
"""For each so many positions in a tree, a move needs one more game to be scored."""


def scores_of(player_id: int) -> dict[str, int]:
    """The stored scores of the player's moves: White's centipawns, by position."""
    encoded = StoredScores.objects.filter(player_id=player_id).values_list("encoded", flat=True).first()
    return msgspec.json.decode(encoded or "{}", type=dict[str, int])


def least_games(tree: Tree) -> int:
    return 1 + len(tree) // POSITIONS_A_GAME


def will_be_scored(tree: Tree, book: Book, line: Sequence[str]) -> bool:
    """Whether the job gets as far as the end of a line."""
    steps = zip((START, *positions_after(line)), line, strict=False)
    return len(line) < PLIES and all(move in _wanted(tree, book, position) for position, move in steps)


def request_scores(player_id: int) -> bool:
    """Ask for the tree's scores. Returns False if the job is held up, so that no page waits for it."""
    if job := owed.job_for(KIND, player_id):
        return not job.error
    enqueue(KIND, player_id, player_id)
    return True


def score_some(player_id: int, engine: Stockfish) -> bool:
    """Score some moves, the earliest first. Returns whether more may be left."""
    known = scores_of(player_id)
    lines = list(islice(_unscored(player_id, known), BATCH))
    found = {position_after(line): score_after(engine, line, NODES) for line in lines}
    with transaction.atomic():
        lock_games_of(player_id)
        if found and User.objects.filter(pk=player_id).exists():
            encoded = msgspec.json.encode(known | found).decode()
            StoredScores.objects.update_or_create(player_id=player_id, defaults={"encoded": encoded})
    return len(lines) == BATCH


def _wanted(tree: Tree, book: Book, position: str) -> list[str]:
    branches = tree[position].branches if position in tree else ()
    played = [one.move for one in branches if one.results.games >= least_games(tree)]
    return list(dict.fromkeys([*book.moves.get(position, ()), *played]))


def _unscored(player_id: int, known: dict[str, int]) -> Iterator[Line]:
    trees = {white: tree_of(player_id, white) for white in (True, False)}
    books = {white: kept_book(player_id, white) or Book(white) for white in trees}
    waiting: list[tuple[bool, Line]] = [(True, ()), (False, ())]
    seen = set()
    for white, line in waiting:
        position, tree = position_after(line), trees[white]
        if (white, position) in seen or len(line) >= PLIES:
            continue
        seen.add((white, position))
        in_table = {one.move for one in club_table().moves(position, None) if one.centipawns is not None}
        for move in _wanted(tree, books[white], position):
            waiting.append((white, (*line, move)))
            if move not in in_table and position_after((*line, move)) not in known:
                yield (*line, move)
