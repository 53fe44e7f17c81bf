"""The repertoire with one colour: its leaks, its tree and its openings."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

import chess

from games.notation import Step, board_after, play
from openings.diagnosis import Diagnosis
from openings.estimates import Results
from openings.leaks import Leak
from openings.naming import catalogue, name_of
from openings.pages.lines import GameLink, ShownLine, game_links, line_of
from openings.position_keys import START, positions_after
from openings.repertoire import Played, Repertoire
from openings.stored import diagnoses_of, tree_of


@dataclass(frozen=True)
class TreeMove:
    step: Step
    name: str
    results: Results
    by_other_orders: int
    """Games that reached the position after it without this move."""
    path: str
    game: int


@dataclass(frozen=True)
class TreePage:
    white: bool
    line: ShownLine
    name: str
    own_turn: bool
    results: Results
    moves: list[TreeMove]
    games: list[GameLink]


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


@dataclass(frozen=True)
class RepertoirePage:
    white: bool
    results: Results
    leaks: list[LeakCard]
    openings: list[Played]

    @property
    def has_firm_leak(self) -> bool:
        return any(leak.firm for leak in self.leaks)

    @property
    def examining(self) -> bool:
        return not all(leak.examined for leak in self.leaks)


def repertoire_page(player_id: int, repertoire: Repertoire, white: bool) -> RepertoirePage:
    diagnoses = diagnoses_of(player_id)
    leaks = [_card(player_id, leak, diagnoses) for leak in repertoire.leaks if leak.white == white]
    return RepertoirePage(white, repertoire.results(white), leaks, repertoire.played_as(white))


def tree_page(player_id: int, white: bool, moves: Sequence[str]) -> TreePage:
    """`moves` must be legal."""
    tree, board, positions = (
        tree_of(player_id, white),
        board_after(chess.STARTING_FEN, moves),
        positions_after(moves),
    )
    fork, named = tree.get(positions[-1] if moves else START), name_of(positions)
    rows = []
    for branch in fork.branches if fork else ():
        line = [*moves, branch.move]
        after = positions_after(line)[-1]
        rows.append(
            TreeMove(
                step=play(board.copy(stack=False), chess.Move.from_uci(branch.move)),
                name=catalogue()[after].name if after in catalogue() else "",
                results=branch.results,
                by_other_orders=tree[after].results.games - branch.results.games if after in tree else 0,
                path=",".join(line) if after in tree else "",
                game=branch.game,
            )
        )
    return TreePage(
        white=white,
        line=line_of(moves),
        name=named.name if named else "",
        own_turn=board.turn == white,
        results=fork.results if fork else Results(),
        moves=rows,
        games=game_links(player_id, fork.games if fork else ()),
    )


def _card(player_id: int, leak: Leak, diagnoses: dict[str, Diagnosis | None]) -> LeakCard:
    diagnosis = diagnoses.get(leak.key)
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
    )


def _trouble(diagnosis: Diagnosis) -> Trouble:
    position = line_of(diagnosis.line)

    def step(move: str) -> Step:
        return play(chess.Board(position.fen), chess.Move.from_uci(move))

    return Trouble(
        position, step(diagnosis.played), step(diagnosis.better) if diagnosis.better else None, diagnosis
    )
