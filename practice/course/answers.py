"""The engine's answers to the course, worked out beforehand by `elocoach course build`."""

import gzip
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import chess
import msgspec

from engine.drills.scoring import CONTENDING
from engine.material import after
from engine.uci.protocol import EngineLine
from engine.uci.stockfish import Stockfish
from practice.course.lone_king import defence
from practice.course.sights import passed_turn
from practice.course.units import Entry

FILE_NAME = "answers.json.gz"
GLANCE_NODES, DEEP_NODES, MOST_CONTENDERS = 60_000, 120_000, 8
KEPT_PLIES, LONGEST_MATE = 8, 59
ENGINE_KINDS = ("solve", "defend", "finish")


@dataclass(frozen=True)
class Scored:
    score: int
    """Centipawns for the side that starts the line."""
    moves: str
    """In UCI, separated by spaces."""

    @property
    def line(self) -> EngineLine:
        return EngineLine(self.score, tuple(map(chess.Move.from_uci, self.moves.split())))


@dataclass(frozen=True)
class Answers:
    turns: tuple[tuple[Scored, ...], ...] = ()
    """For each of the pupil's turns, every legal move, the best first."""
    line: Scored | None = None
    """What the opponent threatens, or a whole mate of a lone king."""


def key_of(entry: Entry) -> str:
    return f"{entry.kind}|{entry.fen}|{entry.moves}"


@cache
def table_in(folder: Path) -> dict[str, Answers]:
    if not (path := folder / FILE_NAME).exists():
        return {}
    return msgspec.json.decode(gzip.decompress(path.read_bytes()), type=dict[str, Answers])


def write_table(folder: Path, table: dict[str, Answers]) -> None:
    (folder / FILE_NAME).write_bytes(gzip.compress(msgspec.json.encode(table, order="sorted"), mtime=0))
    table_in.cache_clear()


def work_out(engine: Stockfish, kind: str, board: chess.Board, moves: Sequence[chess.Move]) -> Answers:
    """`moves` are an answer to follow or, in a defence, the move to be warned of."""
    engine.new_game()
    if kind == "finish":
        return Answers(line=_mate_of_lone_king(engine, board))
    if kind == "solve":
        turns = range(0, len(moves), 2)
        return Answers(tuple(_every_move(engine, after(board, *moves[:ply]), moves[ply]) for ply in turns))
    if moves:
        return Answers((_every_move(engine, board, moves[0]),))
    threat = engine.search(passed_turn(board), DEEP_NODES)[0]
    return Answers((_every_move(engine, board),), _scored(threat))


def _every_move(engine: Stockfish, board: chess.Board, *also: chess.Move) -> tuple[Scored, ...]:
    shallow = engine.search(board, GLANCE_NODES, multipv=board.legal_moves.count())
    near = [
        line.moves[0] for line in shallow[:MOST_CONTENDERS] if line.chance >= shallow[0].chance - CONTENDING
    ]
    contenders = list(dict.fromkeys([*also, *near, *(line.moves[0] for line in shallow[:2])]))
    deep = engine.search(board, DEEP_NODES, multipv=len(contenders), searchmoves=contenders)
    lines = {line.moves[0]: line for line in (*shallow, *deep)}
    return tuple(map(_scored, sorted(lines.values(), key=lambda line: -line.score)))


def _scored(line: EngineLine) -> Scored:
    return Scored(line.score, " ".join(move.uci() for move in line.moves[:KEPT_PLIES]))


def _mate_of_lone_king(engine: Stockfish, board: chess.Board) -> Scored:
    played, own = board.copy(stack=False), board.turn
    while not played.is_game_over() and len(played.move_stack) < LONGEST_MATE:
        played.push(
            engine.search(played, GLANCE_NODES)[0].moves[0] if played.turn == own else defence(played)
        )
    return Scored(0, " ".join(move.uci() for move in played.move_stack))
