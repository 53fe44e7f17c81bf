"""Which of a colour's suspects are its costliest mistakes, by the engine."""

from collections.abc import Sequence
from dataclasses import dataclass

import chess

from engine.uci.stockfish import Stockfish
from games.notation import board_after
from openings.position_keys import position_after
from openings.repairs.choosing import SOUND, Adviser, Weighed
from openings.repairs.suspects import Suspect

MOST_REPAIRS, MOST_CONFIRMED = 3, 8
SCREENING_NODES, CONFIRMING_NODES = 15_000, 400_000
MISTAKE, INACCURACY = 10, 5
"""Points of win chance. An inaccuracy is the player's own choice, unless it also scores badly."""
DOUBT = 1.4
"""How many times its screened drop a move may turn out to give away."""
OWN_PRIOR_GAMES = 20

Cost = tuple[bool, float]


@dataclass(frozen=True)
class Mistake:
    suspect: Suspect
    played: Weighed
    better: Weighed

    @property
    def cost(self) -> Cost:
        return cost_of(self.suspect, self.played.drop)


def cost_of(suspect: Suspect, drop: float) -> Cost:
    """Puts mistakes above inaccuracies, and orders each by how often times how much."""
    return drop >= MISTAKE, suspect.played.results.games * drop


def costliest_mistakes(adviser: Adviser, suspects: Sequence[Suspect]) -> list[Mistake]:
    """The costliest first, and one for a position."""
    at_most = {one: DOUBT * _screened_drop(adviser.engine, one) for one in suspects}
    likely = [one for one in suspects if _needs_repair(one, at_most[one])]
    found: list[Mistake] = []
    for suspect in sorted(likely, key=lambda one: cost_of(one, at_most[one]), reverse=True)[:MOST_CONFIRMED]:
        if len(found) == MOST_REPAIRS and cost_of(suspect, at_most[suspect]) <= found[-1].cost:
            break
        if mistake := _confirmed(adviser, suspect):
            by_position: dict[str, Mistake] = {}
            for one in sorted([*found, mistake], key=lambda one: one.cost, reverse=True):
                by_position.setdefault(position_after(one.suspect.line), one)
            found = list(by_position.values())[:MOST_REPAIRS]
    return found


def _needs_repair(suspect: Suspect, drop: float) -> bool:
    return drop >= (INACCURACY if suspect.scores_badly else MISTAKE)


def _screened_drop(engine: Stockfish, suspect: Suspect) -> float:
    board, move = board_after(chess.STARTING_FEN, suspect.line), chess.Move.from_uci(suspect.played.move)
    engine.new_game()
    best = engine.search(board, SCREENING_NODES)[0]
    if best.moves[0] == move:
        return 0
    return best.chance - engine.search(board, SCREENING_NODES, searchmoves=[move])[0].chance


def _confirmed(adviser: Adviser, suspect: Suspect) -> Mistake | None:
    own = {one.move: one.results for one in suspect.tried}
    weighed = adviser.weigh(board_after(chess.STARTING_FEN, suspect.line), list(own)[:3], CONFIRMING_NODES)
    played = weighed[suspect.played.move]
    if not _needs_repair(suspect, played.drop):
        return None

    def promise(one: Weighed) -> float:
        """What has worked for the player counts too, shrunk as a club move's score is."""
        results = own.get(one.move)
        points = results.games * ((results.score or 0) - (suspect.results.score or 0)) if results else 0
        return one.promise + points / ((results.games if results else 0) + OWN_PRIOR_GAMES)

    sound = [one for one in weighed.values() if one.drop <= SOUND]
    return Mistake(suspect, played, max(sound, key=lambda one: (not one.goes_badly, promise(one))))
