"""Why a repair's move is better, and the plan after it."""

from collections.abc import Iterator, Sequence

import chess

from engine.drills.problem import Grade
from engine.drills.scoring import Scores, options_of
from engine.phrases import Phrase, template
from engine.wording import notation
from games.notation import board_after, opening_steps
from openings.club.table import ClubTable
from openings.position_keys import position_after
from openings.repairs.choosing import Weighed
from openings.repairs.plans import has_pawn_behind, plan_for
from openings.repairs.suspects import Suspect
from translations import gettext_noop

LEAST_WINNERS = 8

SLIP = template(
    "repair.slip", gettext_noop("{played} gives up about {points:.0f} points of your winning chances.")
)
RECORD = template("repair.record", gettext_noop("won {wins}, drawn {draws} and lost {losses}"))
RECORD_WITHOUT_DRAWS = template("repair.record_without_draws", gettext_noop("won {wins} and lost {losses}"))
WORKS_FOR_YOU = template("repair.works_for_you", gettext_noop("With {better} you have {record}."))
WORKS_FOR_OTHERS = template(
    "repair.works_for_others",
    gettext_noop(
        "Players at about your rating score {score:.0%} with {better}, and {other:.0%} with {played}."
    ),
)
MOVE = template("repair.move", "{move}")
WINNERS = template(
    "repair.winners", gettext_noop("Club players who won from here often went on with {moves}.")
)


def reason_for(board: chess.Board, suspect: Suspect, played: Weighed, better: Weighed) -> tuple[Phrase, ...]:
    options = options_of(board, Scores((better.line, played.line), frozenset()))
    old, new = (notation(board, one.line.moves[0]) for one in (played, better))
    fault = options[played.move].phrases if options[played.move].grade == Grade.WRONG else ()
    return (
        SLIP(played=old, points=played.drop),
        *fault,
        *options[better.move].phrases,
        *_results(suspect, played, better, old, new),
    )


def _results(suspect: Suspect, played: Weighed, better: Weighed, old: str, new: str) -> Iterator[Phrase]:
    own = {one.move: one.results.score or 0 for one in suspect.tried if one.results.wins}
    if own.get(better.move, 0) > (suspect.played.results.score or 0):
        yield WORKS_FOR_YOU(better=new, record=_record(suspect, better.move))
    score, other = (one.club and one.club.score for one in (better, played))
    if score and other and score - other >= 0.01:
        yield WORKS_FOR_OTHERS(score=score, better=new, other=other, played=old)


def _record(suspect: Suspect, move: str) -> Phrase:
    results = next(one.results for one in suspect.tried if one.move == move)
    words = RECORD if results.draws else RECORD_WITHOUT_DRAWS
    return words(wins=results.wins, draws=results.draws, losses=results.losses)


def plan_after(table: ClubTable, line: Sequence[str], start: int, white: bool) -> tuple[Phrase, ...]:
    """The plan after a repair.

    `line` is from the start of the game, and the repair begins `start` plies in.
    """
    board = board_after(chess.STARTING_FEN, line)
    plan = plan_for(board, white)
    made = {step.san.replace("x", "").rstrip("+") for step in opening_steps(line)[start::2]}
    for end in range(len(line), start, -1):
        winners = table.winners(position_after(line[:end]), white)
        moves = [move for move in winners.moves if move not in made and _is_still_to_come(board, move, white)]
        if winners.games >= LEAST_WINNERS and moves:
            return plan, WINNERS(moves=tuple(MOVE(move=move) for move in moves))
    return (plan,)


def _is_still_to_come(board: chess.Board, move: str, side: chess.Color) -> bool:
    """A pawn cannot go back, nor a king castle twice."""
    if move.startswith("O"):
        return (board.has_kingside_castling_rights if move == "O-O" else board.has_queenside_castling_rights)(
            side
        )
    square = chess.parse_square(move[-2:])
    return has_pawn_behind(board, square, side) if move[0].islower() else board.color_at(square) != side
