"""Slips a move and their causes: real players', and the computer's in the same positions at their rating.

The players are the opponents in Chess.com archives, with a few moves of one game each. Their names split them
into a part to tune on and one to report. One search judges the real move and all of the computer's choices.
"""

import random
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import chess
import click
import numpy as np

from coaching.forecasts.opponent import reply_chances, seat_at
from engine.chances import MISTAKE
from engine.habits import cause_of
from engine.material import after
from engine.review.mistake import explain_lines
from engine.uci.protocol import EngineLine
from engine.uci.stockfish import Stockfish
from games.notation import board_at
from games.pgn import read_games
from games.record import GameRecord, Site, Speed

BAND, LOWEST, HIGHEST = 400, 400, 2000
MOVES_A_PLAYER, FIRST_PLY, HURRIED_SECONDS = 4, 10, 30
NODES = 30_000
TUNED_EVERY = 4
CAUSES = ("threat_response", "hanging_piece", "allowed_tactic", "king_safety", "missed_tactic")


@dataclass(frozen=True)
class Turn:
    game: GameRecord
    ply: int
    rating: int


@dataclass
class Tally:
    real: list[float] = field(default_factory=list)
    computer: list[float] = field(default_factory=list)
    real_causes: Counter[str] = field(default_factory=Counter)
    computer_causes: Counter[str] = field(default_factory=Counter)


@click.command(help=__doc__)
@click.argument("archives", nargs=-1, required=True, type=Path)
@click.option("--moves", default=1200, show_default=True, help="In each band.")
@click.option("--tune", is_flag=True)
def slips(archives: Sequence[Path], moves: int, tune: bool) -> None:
    dice = random.Random(0)
    with Stockfish() as engine:
        for band, turns in sorted(turns_by_band(archives, dice, tune=tune).items()):
            tally = Tally()
            for turn in turns[:moves]:
                _count(engine, turn, tally, dice)
            _report(band, tally)


def turns_by_band(archives: Sequence[Path], dice: random.Random, *, tune: bool) -> dict[int, list[Turn]]:
    players = {name: (game, white) for archive in archives for name, game, white in _opponents(archive)}
    bands: dict[int, list[Turn]] = defaultdict(list)
    for name, (game, white) in dice.sample(sorted(players.items()), len(players)):
        rating = (game.white_elo if white else game.black_elo) or 0
        plies = [
            ply
            for ply in range(FIRST_PLY + (not white), len(game.moves), 2)
            if not game.clocks or (game.clocks[ply] or 0) >= HURRIED_SECONDS
        ]
        if LOWEST <= rating < HIGHEST + BAND and (zlib.crc32(name.encode()) % TUNED_EVERY == 0) == tune:
            # As many from each game as its length warrants, so that short games weigh no more than they did.
            chosen = [ply for ply in plies if dice.random() < MOVES_A_PLAYER / 25]
            bands[rating // BAND * BAND] += [Turn(game, ply, rating) for ply in chosen]
    return bands


def judged(engine: Stockfish, board: chess.Board, moves: Sequence[str]) -> dict[str, EngineLine]:
    """A line for each of the moves, the best first."""
    tried = list(map(chess.Move.from_uci, dict.fromkeys(moves)))
    lines = engine.search(board, NODES, multipv=len(tried), searchmoves=tried)
    return {line.moves[0].uci(): line for line in lines}


def _opponents(archive: Path) -> Iterator[tuple[str, GameRecord, bool]]:
    owner = archive.name.partition(".")[0]
    for game in (one for one in read_games(archive) if isinstance(one, GameRecord)):
        is_fair = game.site == Site.CHESSCOM and not game.uncounted and not game.start_fen
        if is_fair and game.speed in (Speed.BLITZ, Speed.RAPID):
            white = game.black == owner
            yield game.white if white else game.black, game, white


def _count(engine: Stockfish, turn: Turn, tally: Tally, dice: random.Random) -> None:
    board, played = board_at(turn.game, turn.ply), turn.game.moves[turn.ply]
    chances = reply_chances(board, seat_at(turn.rating, turn.game.speed))
    lines = judged(engine, board, [*chances, played])
    best = next(iter(lines.values()))
    bad = [move for move, line in lines.items() if best.chance - line.chance >= MISTAKE]
    tally.real.append(played in bad)
    tally.computer.append(risk := sum(chances.get(move, 0) for move in bad))
    if played in bad:
        tally.real_causes[_cause(board, best, lines[played])] += 1
    if dice.random() < risk:
        (move,) = dice.choices(bad, [chances.get(move, 0) for move in bad])
        tally.computer_causes[_cause(board, best, lines[move])] += 1


def _cause(board: chess.Board, best: EngineLine, line: EngineLine) -> str:
    move, *replies = line.moves
    if not replies and not after(board, move).is_game_over():
        return "other"
    cause = cause_of(explain_lines(board, move, best, EngineLine(-line.score, tuple(replies))).tags)
    return cause.habit if cause and cause.habit in CAUSES else "other"


def _report(band: int, tally: Tally) -> None:
    real, computer = np.mean(tally.real), np.mean(tally.computer)
    error = np.std(np.subtract(tally.real, tally.computer)) / len(tally.real) ** 0.5 / real
    print(
        f"{band}-{band + BAND - 1}: {len(tally.real):,} moves. People slip on {real:.1%} and the computer on "
        f"{computer:.1%}: {computer / real - 1:+.0%}, give or take {error:.0%}"
    )
    for name, causes in (("people", tally.real_causes), ("computer", tally.computer_causes)):
        shares = ", ".join(f"{cause} {causes[cause] / causes.total():.0%}" for cause in (*CAUSES, "other"))
        print(f"  {name} ({causes.total()}): {shares}", flush=True)
