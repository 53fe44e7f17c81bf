"""The slow half of building the library: searching the mistakes of games that carry evals."""

import math
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

import chess
import msgspec

from engine.chances import BLUNDER, win_chance
from engine.drills.composing import WORTH_PLAYING_OUT
from engine.drills.point import mates_in_one
from engine.drills.puzzle_rating import difficulty_of
from engine.drills.scoring import GOOD_ENOUGH
from engine.drills.solving import Task
from engine.material import SERIOUS, VALUE, after, exchange_gain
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
MOST_GOOD, MOST_GOOD_IF_EASY = 5, 15
"""With more good moves than this, finding one shows little."""
WINNING, WINNING_PLIES = 75, 8
PLAIN_PART = 0.25
"""The most of the finds in which a piece can simply be taken. Left alone, they would be half."""
EASY_PART, EASY = 0.03, 700
"""The last part of the finds is kept for positions under that difficulty, which are rare."""
KEPT_PLIES = 12


class Sought(Enum):
    ANY = auto()
    NOT_PLAIN = auto()
    EASY = auto()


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
    plain = sum(one.plain for one in found)
    checkpoint.write_bytes(b"".join(lines))
    with checkpoint.open("ab") as file:
        for place, game in enumerate(game for game in games if game.evals and not game.start_fen):
            if len(found) >= wanted:
                break
            if place >= len(lines):
                if len(found) >= (1 - EASY_PART) * wanted:
                    sought = Sought.EASY
                else:
                    sought = Sought.ANY if plain <= PLAIN_PART * len(found) else Sought.NOT_PLAIN
                found += (new := list(_in_game(engine, game, sought)))
                plain += sum(one.plain for one in new)
                file.write(msgspec.json.encode(new) + b"\n")
                file.flush()
                if place % 500 == 0:
                    print(f"{len(found):,} mistakes in {place:,} games", file=sys.stderr)
    return found


def _in_game(engine: Stockfish, game: GameRecord, sought: Sought) -> Iterator[Found]:
    board, last_found, searched = chess.Board(), -2, False
    for ply, move in enumerate(map(chess.Move.from_uci, game.moves)):
        before, now = _chance(game, ply, ply - 1), _chance(game, ply, ply)
        # The position after one mistake would give away the answer to the next.
        is_fall = before >= STILL_IN_IT and before - now >= LEAST_FALL and ply > last_found + 1
        if is_fall and _is_sought(after(board, move), sought):
            if not searched:
                engine.new_game()
            searched = True
            if one := _searched(engine, game, after(board), sought):
                last_found = ply
                yield one
        board.push(move)


def _chance(game: GameRecord, ply: int, at: int) -> float:
    """The win chance of the player of move `ply`, after move `at`. Both count from 0. NaN where unknown."""
    score = game.evals[at] if 0 <= at < len(game.evals) else None
    return math.nan if score is None else win_chance(-score if ply % 2 else score)


def _free_capture(board: chess.Board, least: int) -> chess.Move | None:
    return next(
        (move for move in board.generate_legal_captures() if exchange_gain(board, move) >= least), None
    )


def _is_sought(result: chess.Board, sought: Sought) -> bool:
    if sought == Sought.EASY:
        capture = _free_capture(result, VALUE[chess.ROOK])
        return capture is not None and difficulty_of(Task(result.fen(), [capture.uci()])) < EASY
    return not result.is_game_over() and (sought == Sought.ANY or not _free_capture(result, SERIOUS))


def _searched(engine: Stockfish, game: GameRecord, board: chess.Board, sought: Sought) -> Found | None:
    """A punishment if there is just one, or else the choice before the mistake if few moves are good."""
    ply = board.ply()
    move, before = chess.Move.from_uci(game.moves[ply]), _chance(game, ply, ply - 1)
    result, decisive = after(board, move), 100 - _chance(game, ply, ply) >= PUNISHING
    may_ask_choice = before >= WORTH_PLAYING_OUT and board.fullmove_number % CHOICE_EVERY == 0
    if not (decisive or may_ask_choice):
        return None
    reply, *others = engine.search(result, REPLY_NODES, multipv=2 if decisive else 1)
    mates = mates_in_one(result)
    is_sole = bool(mates or (others and reply.chance - others[0].chance >= BLUNDER))
    # Half of those that could be either are asked as a danger to see in time.
    punish = is_sole and reply.chance >= PUNISHING and not (may_ask_choice and board.fullmove_number % 2)
    if punish:
        best, good = engine.search(board, GLANCE_NODES)[0], mates or [reply.moves[0].uci()]
    elif may_ask_choice and before - (100 - reply.chance) >= BLUNDER:
        best, good = _choice(engine, board, MOST_GOOD_IF_EASY if sought == Sought.EASY else MOST_GOOD)
    else:
        return None
    if not good or best.moves[0] == move or best.chance - (100 - reply.chance) < BLUNDER:
        return None
    was_winning = (
        min(before, *(_chance(game, ply, at) for at in range(ply - WINNING_PLIES, ply - 1))) >= WINNING
    )
    lines, plain = (Line.of(best), Line.of(reply)), _free_capture(result, SERIOUS) is not None
    return Found(
        board.fen(), game.moves[ply - 1], move.uci(), *lines, punish, tuple(good), was_winning, plain
    )


def _choice(engine: Stockfish, board: chess.Board, most: int) -> tuple[EngineLine, list[str]]:
    """The best line, and the good moves. None is given if they are too many, or save too little."""
    lines = engine.search(board, CHOICE_NODES, multipv=most + 1)
    near = [line.moves[0].uci() for line in lines if line.chance >= lines[0].chance - GOOD_ENOUGH]
    good = mates_in_one(board) or near
    is_fair = len(good) <= min(most, board.legal_moves.count() / 2) and lines[0].chance >= WORTH_PLAYING_OUT
    return lines[0], good if is_fair else []
