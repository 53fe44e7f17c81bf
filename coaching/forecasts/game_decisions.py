"""A game's moves as decisions for the move model, each with who made it and at what rating."""

from collections.abc import Sequence

import chess

from engine.chances import win_chance
from engine.moves.clock import Allowance
from engine.moves.decisions import USUAL_RATING, Decisions, Seat, game_decisions
from engine.pace import shows_only_minutes
from games.owner import name_key
from games.record import GameRecord, Site, Speed


def person(name: str) -> str:
    """One key for `Carlsen,M` and `Carlsen, Magnus`. Namesakes share it, which never leaks across a split."""
    surname, comma, given = name.partition(",")
    return f"{name_key(surname)} {name_key(given)[:1]}" if comma else name.casefold()


def seat(record: GameRecord, white: bool, unrated: int = USUAL_RATING) -> Seat:
    """An unrated player is taken to be as strong as the opponent."""
    own, other = (record.white_elo, record.black_elo) if white else (record.black_elo, record.white_elo)
    return Seat(
        own or other or unrated,
        Site(record.site).rating_pool,
        Speed(record.speed).nearest_modelled,
        person(record.white if white else record.black),
    )


def decisions_of(
    record: GameRecord, unrated: int = USUAL_RATING, chances: Sequence[float | None] = ()
) -> Decisions:
    """One row for each move of a game. `chances` are White's, by default from the game's own evals."""
    control = record.time_control
    return game_decisions(
        chess.Board(record.start_fen or chess.STARTING_FEN),
        [chess.Move.from_uci(move) for move in record.moves],
        seat(record, True, unrated),
        seat(record, False, unrated),
        _telling_clocks(record),
        Allowance(control.base, control.increment + control.delay) if control else None,
        chances or [None if cp is None else win_chance(cp) for cp in (None, *record.evals)],
    )[:-1]


def _telling_clocks(record: GameRecord) -> Sequence[float | None]:
    """A game's clocks, less those from which a move's time would be worked out wrongly."""
    if record.speed == Speed.DAILY or shows_only_minutes(record.clocks):
        return ()
    if not any(record.berserk):
        return record.clocks
    return [None if record.berserk[ply % 2] else clock for ply, clock in enumerate(record.clocks)]


def own_decisions(record: GameRecord, white: bool, unrated: int = USUAL_RATING) -> Decisions:
    """The player's own decisions. A set-up position gives none, since they did not choose to reach it."""
    rows = decisions_of(record, unrated)
    own: Decisions = rows[(rows["white"] == white) & (not record.start_fen)]
    return own
