"""From games to the table of club games."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median_low

import chess

from engine.chances import CAP
from games.owner import name_key
from games.record import GameRecord
from openings.club.table import ClubTable, Entry, StoredMove, Winners
from openings.network.bands import RATING_BANDS, band_of
from openings.position_keys import PLIES, START, positions_after

TABLE_PLIES = 20
LEAST_GAMES, LEAST_OF_A_MOVE = 12, 2
MOST_GAMES = 500_000
"""The most games that are read, since all are held in memory."""
MOST_OF_A_PLAYER, MOST_IN_A_POSITION = 300, 3
"""Caps on one player's games and on their moves in one position, so that no archive stands for everyone."""
FOLLOWED_PLIES = 12
SHOWN_MOVES, LEAST_SHARE = 4, 0.25
"""How many of the winners' later moves are kept, and the least share that one needs."""
LEAST_SECONDS = 180

_WHITES_HALF_POINTS = {"1-0": 2, "1/2-1/2": 1, "0-1": 0}

Scorer = Callable[[Sequence[str]], int | None]
"""A function that gives White's centipawns after a line."""


@dataclass(frozen=True, slots=True)
class ClubGame:
    players: tuple[str, str]
    """White, then Black; so are the ratings."""
    ratings: tuple[int, int]
    half_points: int
    """White's score, in half points."""
    moves: Sequence[str]
    evals: Sequence[int | None]


@dataclass
class _MoveTotals:
    line: Sequence[str]
    games: list[int] = field(default_factory=lambda: [0] * len(RATING_BANDS))
    half_points: list[int] = field(default_factory=lambda: [0] * len(RATING_BANDS))
    evals: list[int] = field(default_factory=list)


@dataclass
class _Totals:
    moves: dict[str, _MoveTotals] = field(default_factory=dict)
    movers: Counter[str] = field(default_factory=Counter)
    wins: Counter[bool] = field(default_factory=Counter)
    later: dict[tuple[bool, str], list[int]] = field(default_factory=lambda: defaultdict(list))
    """How many plies later a winner's move came in each game, by colour and move."""


def club_games(records: Iterable[GameRecord]) -> list[ClubGame]:
    """The finished games between two rated people from the usual start, without bullet."""
    games: list[ClubGame] = []
    seen: Counter[str] = Counter()
    for record in records:
        control = record.time_control
        if record.uncounted or record.start_fen or record.result not in _WHITES_HALF_POINTS:
            continue
        if not record.white_elo or not record.black_elo or (control and 0 < control.base < LEAST_SECONDS):
            continue
        white, black = (f"{record.site} {name_key(name)}" for name in (record.white, record.black))
        seen.update((white, black))
        if max(seen[white], seen[black]) <= MOST_OF_A_PLAYER:
            ratings, half_points = (record.white_elo, record.black_elo), _WHITES_HALF_POINTS[record.result]
            games.append(
                ClubGame(
                    (white, black), ratings, half_points, record.moves[:PLIES], record.evals[:TABLE_PLIES]
                )
            )
        if len(games) == MOST_GAMES:
            break
    return games


def build_table(games: Sequence[ClubGame], scorer: Scorer) -> ClubTable:
    """Build the table. `scorer` is asked only about moves that have no eval in any of the games."""
    # Hashes, because nearly all positions are met once and then never needed.
    met = Counter(hash(position) for game in games for position in positions_after(game.moves[:TABLE_PLIES]))
    totals: dict[str, _Totals] = defaultdict(_Totals)
    for game in games:
        positions = [START, *positions_after(game.moves)]
        quiet = list(_winners_quiet_moves(game, positions))
        for ply, position in enumerate(positions[: min(TABLE_PLIES, len(game.moves))]):
            if position == START or met[hash(position)] >= LEAST_GAMES:
                _add(totals[position], game, ply, quiet)
    kept = {position: one for position, one in totals.items() if len(one.movers) >= LEAST_GAMES / 2}
    return ClubTable.of({position: _entry(kept[position], scorer) for position in sorted(kept)})


def _winners_quiet_moves(game: ClubGame, positions: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Captures are left out, since they mostly answer what the opponent has just done."""
    for ply in range(game.half_points == 0, len(game.moves), 2) if game.half_points != 1 else ():
        move = chess.Move.from_uci(game.moves[ply])
        piece, target = positions[ply][move.from_square].upper(), chess.square_name(move.to_square)
        if piece == "K" and abs(move.to_square - move.from_square) == 2:
            yield ply, "O-O" if target[0] == "g" else "O-O-O"
        elif positions[ply][move.to_square] == ".":
            yield ply, piece.replace("P", "") + target


def _add(totals: _Totals, game: ClubGame, ply: int, quiet: Sequence[tuple[int, str]]) -> None:
    side = ply % 2
    totals.movers[game.players[side]] += 1
    if totals.movers[game.players[side]] > MOST_IN_A_POSITION:
        return
    if game.moves[ply] not in totals.moves:
        totals.moves[game.moves[ply]] = _MoveTotals(game.moves[: ply + 1])
    move, band = totals.moves[game.moves[ply]], band_of(game.ratings[side])
    move.games[band] += 1
    move.half_points[band] += 2 - game.half_points if side else game.half_points
    if ply < len(game.evals) and (centipawns := game.evals[ply]) is not None:
        move.evals.append(centipawns)
    if game.half_points != 1:
        winner = game.half_points == 2
        totals.wins[winner] += 1
        for name, delay in {name: at - ply for at, name in quiet if 0 <= at - ply < FOLLOWED_PLIES}.items():
            totals.later[winner, name].append(delay)


def _entry(totals: _Totals, scorer: Scorer) -> Entry:
    moves = []
    for move, one in sorted(totals.moves.items()):
        if sum(one.games) >= LEAST_OF_A_MOVE:
            found = median_low(one.evals) if one.evals else scorer(one.line)
            centipawns = None if found is None else max(-CAP, min(CAP, found))
            moves.append(StoredMove(move, centipawns, tuple(one.games), tuple(one.half_points)))
    games = tuple(map(sum, zip(*(one.games for one in totals.moves.values()), strict=True)))
    return Entry(games, tuple(moves), (_winners(totals, False), _winners(totals, True)))


def _winners(totals: _Totals, white: bool) -> Winners:
    least = max(3, LEAST_SHARE * totals.wins[white])
    delays = {
        name: each for (side, name), each in totals.later.items() if side == white and len(each) >= least
    }
    commonest = sorted(delays, key=lambda name: (-len(delays[name]), name))[:SHOWN_MOVES]
    return Winners(totals.wins[white], tuple(sorted(commonest, key=lambda name: median_low(delays[name]))))
