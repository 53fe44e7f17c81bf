"""Reviewing thousands of games for a table or a benchmark, with a checkpoint after each."""

import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from coaching.cards.game_facts import GameFacts
from coaching.reviews import tagging
from coaching.reviews.played_game import played_game, usual_effort
from coaching.reviews.worker_engine import worker_engine
from coaching.terminal.archive import OwnGame, facts_of, own_games
from coaching.terminal.parallel import across_workers
from engine.review import REVIEWER_VERSION, review_game
from games.identity import fingerprint
from games.owner import guess_owner
from games.pgn import read_games
from games.record import GameRecord


def read_archive(path: Path) -> list[OwnGame]:
    """One player's file, newest first."""
    records = [item for item in read_games(path) if isinstance(item, GameRecord)]
    owner = guess_owner(((record.white, record.black) for record in records), []).name
    if owner is None:
        sys.exit(f"{path} is not one player's archive.")
    return own_games(records, owner)


def reviewed_facts(games: Sequence[OwnGame], checkpoint: Path, workers: int) -> list[GameFacts]:
    """Losses are reviewed and other games scanned, as on the site. Those in the checkpoint are not redone."""
    lines = checkpoint.read_text().splitlines(keepends=True) if checkpoint.exists() else []
    lines = [line for line in lines if line.endswith("\n")]
    known = dict(map(json.loads, lines))
    owed = [game for game in games if _key(game) not in known]
    checkpoint.write_text("".join(lines))
    with checkpoint.open("a") as file:
        for done, (game, found) in enumerate(zip(owed, across_workers(_habits, owed, workers), strict=True)):
            known[_key(game)] = found
            print(json.dumps([_key(game), found]), file=file, flush=True)
            if done % 100 == 0:
                print(f"Reviewed {done} of {len(owed)}", file=sys.stderr)
    return [
        replace(facts, reviewed=True, decided_by=tuple(decided_by), positions=tuple(positions))
        for facts, (decided_by, positions) in zip(
            facts_of(games, []), (known[_key(game)] for game in games), strict=True
        )
    ]


def _key(game: OwnGame) -> str:
    return f"{REVIEWER_VERSION} {game.as_white} {fingerprint(game.record)}"


def _habits(game: OwnGame) -> tuple[tuple[str, ...], tuple[str, ...]]:
    effort = usual_effort(game.record, game.as_white)
    review = review_game(worker_engine(), played_game(game.record), game.as_white, effort=effort, brief=True)
    return tuple(tag.habit for tag in review.tags), tagging.habit_positions(review, review.tags)
