"""Choosing a move for a club player: sound by the engine, and then the one that works at their rating."""

from collections.abc import Iterable
from dataclasses import dataclass

import chess
import numpy as np

from engine.moves import forward
from engine.moves.decisions import USUAL_RATING, Seat, decision_at, move_of
from engine.moves.features import describe
from engine.moves.model import shipped_weights
from engine.uci.protocol import EngineLine
from engine.uci.stockfish import Stockfish
from openings.club.table import ClubMove, ClubTable
from openings.position_keys import position_after

SOUND = 2.0
"""Points of win chance that a recommended move may give up."""
CLUB_CONTENDERS = 3
PER_POINT = 0.01
"""The points a game that one point of the engine's win chance is taken to be worth."""
FAMILIARITY = 0.03
"""Points a game, for a move that everyone plays: it is the easiest to find games and advice on."""
BAD_EDGE = -0.025
"""Points a game against all moves in the position, under which one goes badly in club games."""
ENOUGH_FOR_REPLIES = 20
REPLIES, LEAST_SHARE = 3, 0.08


@dataclass(frozen=True)
class Weighed:
    line: EngineLine
    drop: float
    """Points of win chance below the best move."""
    club: ClubMove | None

    @property
    def move(self) -> str:
        return self.line.moves[0].uci()

    @property
    def promise(self) -> float:
        """Roughly, in points a game."""
        return (self.club.edge + FAMILIARITY * self.club.share if self.club else 0) - PER_POINT * self.drop

    @property
    def goes_badly(self) -> bool:
        return self.club is not None and self.club.edge < BAD_EDGE


@dataclass(frozen=True)
class Adviser:
    engine: Stockfish
    table: ClubTable
    rating: int | None

    def club_moves(self, board: chess.Board) -> list[ClubMove]:
        """The club players' moves on a board that holds its moves from the start."""
        return self.table.moves(position_after([move.uci() for move in board.move_stack]), self.rating)

    def weigh(self, board: chess.Board, also: Iterable[str], nodes: int) -> dict[str, Weighed]:
        """The engine's first choice, the club's commonest moves and `also`, the best by the engine first."""
        club = {one.move: one for one in self.club_moves(board)}
        self.engine.new_game()
        first = self.engine.search(board, nodes // 4)[0].moves[0].uci()
        moves = list(map(chess.Move.from_uci, dict.fromkeys([first, *also, *list(club)[:CLUB_CONTENDERS]])))
        lines = self.engine.search(board, nodes * 3 // 4, multipv=len(moves), searchmoves=moves)
        best = max(line.chance for line in lines)
        weighed = [Weighed(line, best - line.chance, club.get(line.moves[0].uci())) for line in lines]
        return {one.move: one for one in sorted(weighed, key=lambda one: one.drop)}

    def answer(self, board: chess.Board, nodes: int) -> str:
        """The sound move that promises most."""
        sound = [one for one in self.weigh(board, (), nodes).values() if one.drop <= SOUND]
        return max(sound, key=lambda one: (not one.goes_badly, one.promise)).move

    def replies(self, board: chess.Board) -> list[tuple[str, float]]:
        """The usual moves with their shares: the club's, or the move model's where club games are too few."""
        club = self.club_moves(board)
        enough = sum(one.games for one in club) >= ENOUGH_FOR_REPLIES
        shares = [(one.move, one.share) for one in club] if enough else self._modelled(board)
        return shares[:1] + [(move, share) for move, share in shares[1:REPLIES] if share >= LEAST_SHARE]

    def _modelled(self, board: chess.Board) -> list[tuple[str, float]]:
        if board.is_game_over():
            return []
        features = describe(decision_at(board, Seat(self.rating or USUAL_RATING)))
        shares = np.exp(forward.log_softmax(forward.policy_logits(shipped_weights(), features)))[0]
        codes = features.padded(features.moves.codes, 0)[0]
        return [
            (move_of(int(codes[slot]), board.turn).uci(), float(shares[slot])) for slot in np.argsort(-shares)
        ]
