"""A game's positions, and what is known so far about each."""

from dataclasses import dataclass

import chess

from engine.chances import CAP, MATE, mate_distance, win_chance
from engine.game import PlayedGame
from engine.uci.protocol import EngineLine
from engine.uci.stockfish import Stockfish

DEEP = 24_000
"""Nodes from which a look counts as deep."""
HINT_NODES = 1_000_000
"""What Lichess spends on each eval that it exports."""
CERTAIN = 10**9
FIRST_PLIES = 8
"""The plies at a game's start in which a glance may stand in for a look."""
DECIDED = 38
"""The points of win chance from level beyond which a glance may stand in for a look."""
UNCHANGED = 3
"""The points by which a glance may differ from the next position's score."""


@dataclass(frozen=True)
class Look:
    """One search of one position."""

    line: EngineLine
    nodes: int
    """The nodes that were asked for, before the engine's own budget scaled them."""


class Timeline:
    """Position 0 is the start, and ply n leads to position n. Scores and chances are the player's."""

    def __init__(self, engine: Stockfish, game: PlayedGame, side: chess.Color, *, use_hints: bool) -> None:
        self.engine = engine
        self.side = side
        self.moves = [chess.Move.from_uci(move) for move in game.moves]
        self.boards = _replay(game.start_fen, self.moves)
        self.moves_first = self.boards[0].turn == side
        self.last = len(self.moves)
        self.looks: dict[int, Look] = {}
        self.forced = {ply for ply in range(1, self.last + 1) if _has_one_move(self.boards[ply - 1])}
        self.ruled: dict[int, int] = {}
        """The score of a final position that the rules of chess have settled."""
        final = self.boards[-1]
        if final.is_checkmate():
            self.ruled[self.last] = -MATE if final.turn == side else MATE
        elif final.is_stalemate() or final.is_insufficient_material():
            self.ruled[self.last] = 0
        hints = game.hints[: self.last] if use_hints else ()
        self.hints = {
            ply: hint if side == chess.WHITE else -hint
            for ply, hint in enumerate(hints, start=1)
            if hint is not None and ply not in self.ruled
        }

    def look(self, position: int, nodes: int) -> None:
        """Search a position, unless it has already had a look as deep."""
        if position not in self.ruled and self.searched(position) < nodes:
            self.looks[position] = Look(self._search(position, nodes), nodes)

    def scan(self, nodes: int, glance: int = 0) -> None:
        """Look at every unknown position, last first: what happened next is then already in the hash.

        Where slips are rare or cost little, a `glance` that finds nothing stands in for the look.
        """
        for position in range(self.last, -1, -1):
            if position in self.hints:
                continue
            if glance and position + 1 in self.looks and (line := self._uneventful(position, glance)):
                self.looks[position] = Look(line, nodes)
            self.look(position, nodes)

    def _uneventful(self, position: int, nodes: int) -> EngineLine | None:
        later = 100 - self.line(position + 1).chance
        if position > FIRST_PLIES and abs(later - 50) < DECIDED:
            return None
        line = self._search(position, nodes)
        return line if abs(line.chance - later) <= UNCHANGED else None

    def _search(self, position: int, nodes: int) -> EngineLine:
        return self.engine.search(self.boards[position], round(nodes * self.engine.fit.budget))[0]

    def searched(self, position: int) -> int:
        return self.looks[position].nodes if position in self.looks else 0

    def weight(self, position: int) -> int:
        """The nodes behind a position's score, whoever searched them."""
        if position in self.ruled:
            return CERTAIN
        return HINT_NODES if position in self.hints else self.searched(position)

    def line(self, position: int) -> EngineLine:
        """Best play from a position that has had a look."""
        if position in self.ruled:
            return EngineLine(-abs(self.ruled[position]), ())
        return self.looks[position].line

    def own_score(self, position: int) -> int:
        """The score by our own engine, whatever the file says."""
        score = self.line(position).score
        return score if self.boards[position].turn == self.side else -score

    def own_chance(self, position: int) -> float:
        return win_chance(self.own_score(position))

    def is_blameless(self, ply: int) -> bool:
        """Whether a move was the only one, or the engine's own first choice."""
        look = self.looks.get(ply - 1)
        return ply in self.forced or (look is not None and look.line.moves[0] == self.moves[ply - 1])

    def blameless(self) -> set[int]:
        return {
            ply for ply in range(1 if self.moves_first else 2, self.last + 1, 2) if self.is_blameless(ply)
        }

    def scores(self) -> list[float]:
        """Centipawns for every position, corrected with hindsight.

        A position is worth what its best move leads to. So where the move played was the best, or turned
        out better than the best, the next position is a second opinion that is one ply deeper.
        """
        scores = [0.0] * (self.last + 1)
        behind = 0.0
        for position in range(self.last, -1, -1):
            known = self._known(position - 1 if self._lost_sight_of_mate(position) else position)
            score, weight = float(max(-CAP, min(CAP, known))), float(self.weight(position))
            if position < self.last and position not in self.hints:
                later = scores[position + 1]
                better = later > score if self.boards[position].turn == self.side else later < score
                if better or self.is_blameless(position + 1):
                    score = (score * weight + later * behind) / (weight + behind)
                    weight = max(weight, behind / 2)
            scores[position], behind = score, min(weight, HINT_NODES)
        return scores

    def chances(self) -> list[float]:
        return [win_chance(score) for score in self.scores()]

    def sources(self) -> str:
        """One letter for each position, as `Review.eval_sources` has them."""
        return "".join(self._source(position) for position in range(self.last + 1))

    def _known(self, position: int) -> int:
        return self.hints[position] if position in self.hints else self.own_score(position)

    def _lost_sight_of_mate(self, position: int) -> bool:
        """Whether a position lies between two forced mates, and the move into it cannot have spoilt one."""
        if not 0 < position < self.last or mate_distance(before := self._known(position - 1)) is None:
            return False
        later = self._known(position + 1)
        if mate_distance(later) is None or (later > 0) != (before > 0):
            return False
        defender_moved = (self.boards[position - 1].turn == self.side) == (before < 0)
        own_mate = position - 1 in self.looks and self.line(position - 1).mates_in is not None
        return defender_moved or (own_mate and self.is_blameless(position))

    def _source(self, position: int) -> str:
        if position in self.ruled:
            return "r"
        if position in self.hints:
            return "f"
        return "d" if self.searched(position) >= DEEP else "s"


def _replay(start_fen: str, moves: list[chess.Move]) -> list[chess.Board]:
    board = chess.Board(start_fen)
    boards = [board.copy()]
    for move in moves:
        board.push(move)
        # Nothing before the last capture or pawn move can be repeated.
        boards.append(board.copy(stack=min(board.halfmove_clock, 24)))
    return boards


def _has_one_move(board: chess.Board) -> bool:
    moves = board.generate_legal_moves()
    return next(moves, None) is not None and next(moves, None) is None
