"""Each archive's newest games, scanned and judged once and kept on disk for every benchmark."""

import argparse
import hashlib
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from coaching.cards.game_facts import GameFacts
from coaching.reviews import tagging
from coaching.reviews.played_game import played_game
from coaching.reviews.worker_engine import worker_engine
from coaching.terminal.archive import OwnGame, facts_of
from coaching.terminal.bulk_review import read_archive
from coaching.terminal.parallel import across_workers, cores
from coaching.terminal.skills import skill_games
from engine.moves.shape import WEIGHTS
from engine.review import reviewer
from engine.review.findings import Effort
from engine.skills.games import SkillGame
from engine.skills.habit_slips import habit_slips
from engine.skills.sample import Sample
from games.perspective import Outcome
from games.scales import count_scales, most_played_first

STRETCH = 150
"""Games. An account's newest two stretches are used."""
LIGHT = {"scan": 800, "decisive": 5_000, "turning_point": 2_500}
"""Nodes, for about a seventh of the cost of the site's reviews. Ten thousand games then take 40 minutes."""


@dataclass(frozen=True)
class Scan:
    key: str
    chances: tuple[float | None, ...]
    decided_by: tuple[str, ...]
    positions: tuple[str, ...]


@dataclass(frozen=True)
class Account:
    name: str
    games: list[SkillGame]
    """The games, newest first."""
    facts: list[GameFacts]
    """The facts of the same games."""
    person: str = ""
    """The same for the accounts of one person."""

    @property
    def is_long(self) -> bool:
        return len(self.games) == 2 * STRETCH

    @property
    def is_timed(self) -> bool:
        return sum(game.is_timed for game in self.games) > len(self.games) / 2


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("archives", nargs="+", type=Path, help="each holds one player's games")
    parser.add_argument("--work", type=Path, default=Path("scans"), help="where scans are kept between runs")
    parser.add_argument(
        "--same", nargs=2, action="append", default=[], metavar="NAME", help="two archives of one person"
    )
    parser.add_argument("--workers", type=int, default=cores())
    return parser


def accounts_of(options: argparse.Namespace) -> list[Account]:
    options.work.mkdir(parents=True, exist_ok=True)
    accounts = [_account(path, options.work, options.workers) for path in sorted(options.archives)]
    return [replace(one, person=dict(options.same).get(one.name, one.name)) for one in accounts]


def newest_games(path: Path) -> list[OwnGame]:
    archive = read_archive(path)
    scale = most_played_first(count_scales(game.scale for game in archive))[0]
    return [game for game in archive if game.scale == scale][: 2 * STRETCH]


def loss_facts(path: Path, work: Path, workers: int) -> list[GameFacts]:
    """An archive's newest games with only the losses scanned, which is all that the cards need."""
    games = newest_games(path)
    return _facts(
        games, _scans([one for one in games if one.outcome == Outcome.LOSS], work / "scan.jsonl", workers)
    )


def _facts(games: Sequence[OwnGame], scans: Sequence[Scan]) -> list[GameFacts]:
    known = {scan.key: scan for scan in scans}
    return [
        replace(facts, reviewed=True, decided_by=scan.decided_by, positions=scan.positions)
        if (scan := known.get(_key(game)))
        else facts
        for game, facts in zip(games, facts_of(games, []), strict=True)
    ]


def _account(path: Path, work: Path, workers: int) -> Account:
    name = path.name.partition(".")[0]
    kept = work / f"{name}.{hashlib.sha256(WEIGHTS.read_bytes()).hexdigest()[:16]}.json"
    if not kept.exists():
        games = newest_games(path)
        scans = _scans(games, work / "scan.jsonl", workers)
        facts = _facts(games, scans)
        kept.write_bytes(
            msgspec.json.encode(Account(name, skill_games(games, [one.chances for one in scans]), facts))
        )
    account = msgspec.json.decode(kept.read_bytes(), type=Account)
    counted = zip(account.facts, habit_slips(Sample(account.games)), strict=True)
    return replace(account, facts=[replace(one, slips=slips) for one, slips in counted])


def _scans(games: Sequence[OwnGame], checkpoint: Path, workers: int) -> list[Scan]:
    lines = checkpoint.read_bytes().splitlines(keepends=True) if checkpoint.exists() else []
    known = {
        scan.key: scan
        for scan in (msgspec.json.decode(line, type=Scan) for line in lines if line.endswith(b"\n"))
    }
    owed = [game for game in games if _key(game) not in known]
    print(f"Scanning {len(owed)} of {len(games)} games", file=sys.stderr)
    with checkpoint.open("ab") as file:
        file.truncate(sum(len(line) for line in lines if line.endswith(b"\n")))
        for scan in across_workers(_scan, owed, workers):
            known[scan.key] = scan
            file.write(msgspec.json.encode(scan) + b"\n")
    return [known[_key(game)] for game in games]


def _key(game: OwnGame) -> str:
    return f"{game.as_white} {game.fingerprint}"


def _scan(game: OwnGame) -> Scan:
    usual = reviewer.BUDGETS[Effort.SCAN]
    reviewer.BUDGETS[Effort.SCAN] = replace(usual, **LIGHT)
    try:
        found = reviewer.review_game(
            worker_engine(), played_game(game.record), game.as_white, effort=Effort.SCAN, brief=True
        )
    finally:
        reviewer.BUDGETS[Effort.SCAN] = usual
    habits = tuple(tag.habit for tag in found.tags)
    return Scan(_key(game), found.win_chances, habits, tagging.habit_positions(found, found.tags))
