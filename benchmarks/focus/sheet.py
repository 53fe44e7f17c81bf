"""A sheet of tests to judge blind. python -m benchmarks.focus.sheet ARCHIVE... --key KEY.txt

Prints each test with the engine's lines, searched deeper than the site does, and writes the site's marks
to the key. The games get the scan that the site gives a win.
"""

import argparse
import random
from pathlib import Path

import chess
import chess.engine
import numpy as np

from benchmarks.skills.accounts import newest_games
from coaching.terminal.skills import skill_games, win_chances
from engine.skills.focus_tests import Tests
from engine.skills.peers import Peers, shipped_table
from engine.skills.sample import Sample
from games.notation import board_at

FOCUSES = ("checking", "checking", "threat_response", "missed_tactic")
LIMIT = chess.engine.Limit(nodes=120_000)


def described(engine: chess.engine.SimpleEngine, board: chess.Board, played: chess.Move) -> str:
    def line(start: chess.Board, info: chess.engine.InfoDict, plies: int = 4) -> str:
        return f"{start.variation_san(info['pv'][:plies])} ({info['score'].pov(board.turn)})"

    best = [line(board, info, 3) for info in engine.analyse(board, LIMIT, multipv=4)]
    parts = [
        board.fen(),
        f"best: {'; '.join(best)}",
        f"played: {line(board, engine.analyse(board, LIMIT, root_moves=[played]))}",
    ]
    if not board.is_check():
        (passed := board.copy(stack=False)).push(chess.Move.null())
        parts.append(f"if passing: {line(passed, engine.analyse(chess.Board(passed.fen()), LIMIT), 3)}")
    return " | ".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", nargs="+", type=Path)
    parser.add_argument("--key", type=Path, required=True)
    parser.add_argument("--each", type=int, default=10, help="tests from each archive, out of six games")
    parser.add_argument("--stockfish", default="stockfish")
    options, chance, key = parser.parse_args(), random.Random(0), list[str]()
    with chess.engine.SimpleEngine.popen_uci(options.stockfish) as engine:
        for place, path in enumerate(options.archives):
            games, focus = newest_games(path)[:6], FOCUSES[place % len(FOCUSES)]
            sample = Sample(skill_games(games, [win_chances(game) for game in games]))
            tests = Tests(focus, Peers(sample, shipped_table()))
            moves = list(np.flatnonzero(tests.met | tests.missed))
            for move in chance.sample(moves, min(options.each, len(moves))):
                record, ply = games[sample.game[move]].record, int(sample.ply[move])
                board = board_at(record, ply - 1)
                key.append(f"{len(key) + 1} {'met' if tests.met[move] else 'missed'}")
                print(
                    len(key),
                    focus,
                    described(engine, board, board.parse_uci(record.moves[ply - 1])),
                    flush=True,
                )
    options.key.write_text("\n".join(key) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
