"""The slow half of building the library: searching the mistakes of games that carry evals."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import chess
import msgspec

from engine.chances import BLUNDER, win_chance
from engine.drills.composing import WORTH_PLAYING_OUT
from engine.drills.point import mates_in_one
from engine.drills.scoring import GOOD_ENOUGH
from engine.material import SERIOUS, after, exchange_gain
from engine.uci.protocol import EngineLine
from engine.uci.stockfish import Stockfish
from games.record import GameRecord

LEAST_FALL = 20
"""Points of win chance that a move must lose, by the file's evals, to be searched."""
PUNISHING, STILL_IN_IT = 70, 30
"""Win chances: the least that a punishment reaches, and the least that the mistake threw away."""
REPLY_NODES, GLANCE_NODES, CHOICE_NODES = 12_000, 3_000, 18_000
CHOICE_EVERY = 3
"""The choice before a mistake is searched on one move in so many. It is dearer, and mostly hard."""
MOST_GOOD = 5
"""With more good moves than this, finding one shows little."""
WINNING, WINNING_PLIES = 75, 8
PLAIN_PART = 0.25
"""The most of the finds in which a piece can simply be taken. Left alone, they would be half."""
KEPT_PLIES = 12


@dataclass(frozen=True)
class Line:
    score: int
    moves: str

    @classmethod
    def of(cls, line: EngineLine) -> "Line":
        return cls(line.score, " ".join(move.uci() for move in line.moves[:KEPT_PLIES]))

    def read(self) -> EngineLine:
        return EngineLine(self.score, tuple(map(chess.Move.from_uci, self.moves.split())))


@dataclass(frozen=True)
class Found:
    """A mistake with the engine's lines, before anything is said about it."""

    fen: str
    last_move: str
    played: str
    best: Line
    reply: Line
    punish: bool
    """Whether it is asked from the opponent's side, after the mistake."""
    good: tuple[str, ...]
    """The first moves that answer it."""
    was_winning: bool
    plain: bool
    """Whether the mistake left a piece to be simply taken."""


def mine(engine: Stockfish, games: Iterable[GameRecord], wanted: int, checkpoint: Path) -> list[Found]:
    """Goes on from the checkpoint, which has a line for each game that has been read."""
    written = checkpoint.read_bytes().splitlines(True) if checkpoint.exists() else []
    lines = [line for line in written if line.endswith(b"\n")]
    found = [one for line in lines for one in msgspec.json.decode(line, type=list[Found])]
    plain = Counter(one.plain for one in found)
    checkpoint.write_bytes(b"".join(lines))
    with checkpoint.open("ab") as file:
        for place, game in enumerate(game for game in games if game.evals and not game.start_fen):
            if len(found) >= wanted:
                break
            if place >= len(lines):
                new = list(_in_game(engine, game, takes_plain=plain[True] <= PLAIN_PART * len(found)))
                found += new
                plain.update(one.plain for one in new)
                file.write(msgspec.json.encode(new) + b"\n")
                file.flush()
                if place % 500 == 0:
                    print(f"{len(found):,} mistakes in {place:,} games", file=sys.stderr)
    return found


def _in_game(engine: Stockfish, game: GameRecord, *, takes_plain: bool) -> Iterator[Found]:
    engine.new_game()
    board, last_found = chess.Board(), -2
    for ply, move in enumerate(map(chess.Move.from_uci, game.moves)):
        *earlier, before, now = _chances(game, ply)
        # The position after one mistake would give away the answer to the next.
        if before >= STILL_IN_IT and before - now >= LEAST_FALL and ply > last_found + 1:
            result = after(board, move)
            plain = any(exchange_gain(result, one) >= SERIOUS for one in result.generate_legal_captures())
            if (takes_plain or not plain) and not result.is_game_over():
                facts = {"plain": plain, "was_winning": min(before, *earlier) >= WINNING}
                if one := _searched(engine, after(board), move, game.moves[ply - 1], (before, now), facts):
                    last_found = ply
                    yield one
        board.push(move)


def _chances(game: GameRecord, ply: int) -> list[float]:
    """The mover's win chance over the last plies, ending with the one after the move. NaN where unknown."""
    scores = (
        game.evals[at] if 0 <= at < len(game.evals) else None for at in range(ply - WINNING_PLIES, ply + 1)
    )
    sign = -1 if ply % 2 else 1
    return [float("nan") if score is None else win_chance(sign * score) for score in scores]


def _searched(
    engine: Stockfish,
    board: chess.Board,
    move: chess.Move,
    last_move: str,
    chances: tuple[float, float],
    facts: dict[str, bool],
) -> Found | None:
    """A punishment if there is just one, or else the choice before the mistake if few moves are good."""
    before, now = chances
    result, decisive = after(board, move), 100 - now >= PUNISHING
    may_ask_choice = before >= WORTH_PLAYING_OUT and board.fullmove_number % CHOICE_EVERY == 0
    if not (decisive or may_ask_choice):
        return None
    reply, *others = engine.search(result, REPLY_NODES, multipv=2 if decisive else 1)
    mates = mates_in_one(result)
    is_sole = bool(mates or (others and reply.chance - others[0].chance >= BLUNDER))
    # Half of those that could be either are asked as a danger to see in time.
    punish = is_sole and reply.chance >= PUNISHING and not (may_ask_choice and board.fullmove_number % 2)
    if punish:
        best = engine.search(board, GLANCE_NODES)[0]
        good = mates or [reply.moves[0].uci()]
    elif may_ask_choice and before - (100 - reply.chance) >= BLUNDER:
        best, *others = engine.search(board, CHOICE_NODES, multipv=MOST_GOOD + 1)
        near = [line for line in (best, *others) if line.chance >= best.chance - GOOD_ENOUGH]
        good = mates_in_one(board) or [line.moves[0].uci() for line in near]
        if len(good) > min(MOST_GOOD, board.legal_moves.count() / 2) or best.chance < WORTH_PLAYING_OUT:
            return None
    else:
        return None
    if best.moves[0] == move or best.chance - (100 - reply.chance) < BLUNDER:
        return None
    return Found(
        board.fen(), last_move, move.uci(), Line.of(best), Line.of(reply), punish, tuple(good), **facts
    )
