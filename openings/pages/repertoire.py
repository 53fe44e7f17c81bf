"""The repertoire with one colour: its repairs, its leaks, its tree and its openings."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import chess

from engine.phrases import say
from games.notation import Step, board_after, play, step_from
from openings.club.table import club_table
from openings.diagnosis import Diagnosis
from openings.estimates import Results
from openings.kept.book import Book
from openings.kept.store import kept_book
from openings.leaks import Leak
from openings.naming import catalogue, name_of
from openings.pages.lines import GameLink, ShownLine, game_links, line_of
from openings.pages.repairs import RepairCard, repair_card
from openings.position_keys import PLIES, position_after, positions_after
from openings.repairs.reasons import plan_after
from openings.repairs.repair import Repair, repair_in
from openings.repertoire import Played, Repertoire
from openings.scoring import least_games, request_scores, scores_of, will_be_scored
from openings.stored import diagnoses_of, repairs_of, tree_of, unrepaired_colours

CLUB_MOVES, LEAST_CLUB_SHARE = 5, 0.03


@dataclass(frozen=True)
class TreeMove:
    step: Step
    name: str
    results: Results
    by_other_orders: int
    """Games that reached the position after it without this move."""
    path: str
    game: int
    line: str = ""
    """The move's `path`, even where the player's games go no further."""
    centipawns: int | None = None
    """The engine's score after it, for White."""
    club_share: float | None = None
    """Its share of the moves that club players at the rating choose here."""
    club_score: float | None = None
    """The score after it of the club players who had the player's colour."""
    kept: bool = False


@dataclass(frozen=True)
class TreePage:
    white: bool
    line: ShownLine
    name: str
    own_turn: bool
    results: Results
    moves: list[TreeMove]
    games: list[GameLink]
    others: list[TreeMove] = field(default_factory=list)
    """Moves that are kept, or usual in club games, and are in none of the player's games here."""
    kept: bool = False
    """Whether the repertoire holds the whole line."""
    scoring: bool = False
    """The engine is still at some of the scores."""

    @property
    def rows(self) -> list[TreeMove]:
        return sorted([*self.moves, *self.others], key=lambda one: not one.kept)

    @property
    def goes_on(self) -> bool:
        return len(self.line.moves) < PLIES


@dataclass(frozen=True)
class Trouble:
    position: ShownLine
    played: Step
    better: Step | None
    diagnosis: Diagnosis


@dataclass(frozen=True)
class LeakCard:
    name: str
    line: ShownLine
    results: Results
    par: float
    points_lost: float
    firm: bool
    last_played: dt.date | None
    games: list[GameLink]
    examined: bool
    trouble: Trouble | None
    repaired: bool = False
    """A repair stands for it."""
    plan: str = ""


@dataclass(frozen=True)
class RepertoirePage:
    white: bool
    results: Results
    leaks: list[LeakCard]
    openings: list[Played]
    repairs: list[RepairCard] = field(default_factory=list)
    repairing: bool = False
    costlier_with_other_colour: bool = False

    @property
    def other_leaks(self) -> list[LeakCard]:
        return [] if self.repairing else [leak for leak in self.leaks if not leak.repaired]

    @property
    def has_firm_leak(self) -> bool:
        return any(leak.firm for leak in self.leaks)

    @property
    def examining(self) -> bool:
        return self.repairing or not all(leak.examined for leak in self.leaks)


def repertoire_page(player_id: int, repertoire: Repertoire, white: bool | None) -> RepertoirePage:
    """With no colour given, it is of the one that has the costliest repair."""
    by_colour = {colour: repairs_of(player_id, colour) for colour in (True, False)}
    costs = {
        colour: max((one.cost for one in own), default=(False, 0.0)) for colour, own in by_colour.items()
    }
    white = costs[True] >= costs[False] if white is None else white
    diagnoses, repairs, book = diagnoses_of(player_id), by_colour[white], kept_book(player_id, white)
    return RepertoirePage(
        white=white,
        results=repertoire.results(white),
        leaks=[
            _card(player_id, leak, diagnoses, repairs) for leak in repertoire.leaks if leak.white == white
        ],
        openings=repertoire.played_as(white),
        repairs=[repair_card(player_id, one, repertoire.leaks, book) for one in repairs],
        repairing=bool(unrepaired_colours(player_id, repertoire)),
        costlier_with_other_colour=costs[not white] > costs[white],
    )


def tree_page(player_id: int, white: bool, moves: Sequence[str], rating: int | None = None) -> TreePage:
    """One position of the move tree. `moves` must be legal."""
    tree, board, position = (
        tree_of(player_id, white),
        board_after(chess.STARTING_FEN, moves),
        position_after(moves),
    )
    fork, named = tree.get(position), name_of(positions_after(moves))
    book, scores = kept_book(player_id, white) or Book(white), scores_of(player_id)
    played = {branch.move: branch for branch in fork.branches} if fork else {}
    club, kept = {one.move: one for one in club_table().moves(position, rating)}, book.moves.get(position, [])

    def row(move: str) -> TreeMove:
        line, branch, usual = [*moves, move], played.get(move), club.get(move)
        after, results = position_after(line), branch.results if branch else Results()
        known, score = (usual.centipawns, usual.score) if usual else (None, None)
        return TreeMove(
            step=play(board.copy(stack=False), chess.Move.from_uci(move)),
            name=catalogue()[after].name if after in catalogue() else "",
            results=results,
            by_other_orders=tree[after].results.games - results.games if after in tree else 0,
            path=",".join(line) if after in tree else "",
            game=branch.game if branch else 0,
            line=",".join(line),
            centipawns=scores.get(after) if known is None else known,
            club_share=usual.share if usual else None,
            club_score=score if score is None or board.turn == white else 1 - score,
            kept=move in kept,
        )

    common = [move for move, one in club.items() if one.share >= LEAST_CLUB_SHARE][:CLUB_MOVES]
    rows, others = (
        list(map(row, played)),
        [row(move) for move in dict.fromkeys([*kept, *common]) if move not in played],
    )
    unscored = [one for one in (*rows, *others) if one.centipawns is None]
    owed = any(one.kept or one.results.games >= least_games(tree) for one in unscored)
    return TreePage(
        white=white,
        line=line_of(moves),
        name=named.name if named else "",
        own_turn=board.turn == white,
        results=fork.results if fork else Results(),
        moves=rows,
        games=game_links(player_id, fork.games if fork else ()),
        others=others,
        kept=bool(moves) and book.holds(tuple(moves)),
        scoring=owed and will_be_scored(tree, book, moves) and request_scores(player_id),
    )


def _card(
    player_id: int, leak: Leak, diagnoses: dict[str, Diagnosis | None], repairs: Sequence[Repair]
) -> LeakCard:
    diagnosis = diagnoses.get(leak.key)
    line = (*diagnosis.line, diagnosis.better or diagnosis.played) if diagnosis else leak.line
    return LeakCard(
        name=leak.name,
        line=line_of(leak.line),
        results=leak.results,
        par=leak.par,
        points_lost=leak.points_lost,
        firm=leak.firm,
        last_played=leak.last_played,
        games=game_links(player_id, leak.games),
        examined=leak.key in diagnoses,
        trouble=_trouble(diagnosis) if diagnosis else None,
        repaired=repair_in(leak, repairs) is not None,
        plan=say(plan_after(club_table(), line, len(line) - 1, leak.white)),
    )


def _trouble(diagnosis: Diagnosis) -> Trouble:
    position = line_of(diagnosis.line)
    step = partial(step_from, position.fen)
    return Trouble(
        position, step(diagnosis.played), step(diagnosis.better) if diagnosis.better else None, diagnosis
    )
