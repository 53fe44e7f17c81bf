"""A colour's repairs, ready for their cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.notation import Step, step_from
from openings.estimates import Results
from openings.kept.book import Book
from openings.leaks import Leak
from openings.pages.lines import GameLink, ShownLine, ShownMove, game_links, line_of
from openings.repairs.repair import Repair, repair_in


@dataclass(frozen=True)
class Exchange:
    """A move of the opponent's, and the player's answer."""

    move: Step
    answer: Step | None
    path: str
    share: float = 0.0
    """The share of opponents at the player's rating who reply so."""


@dataclass(frozen=True)
class RepairCard:
    name: str
    position: ShownLine
    results: Results
    par: float
    firm: bool
    """Whether it lies in a line whose score is no accident."""
    played: Step
    times: int
    chance_lost: float
    """The points of win chance that the move played gives away each time."""
    better: Step
    reason: str
    line: ShownLine
    """The moves from the start of the game to the end of the recommended line."""
    replies: list[Exchange]
    plan: str
    games: list[GameLink]
    accepted: bool
    practice_url: str

    @property
    def arrows(self) -> str:
        return f"played:{self.played.uci} better:{self.better.uci}"

    @property
    def new_moves(self) -> Sequence[ShownMove]:
        return self.line.moves[len(self.position.moves) :]


def repair_card(player_id: int, repair: Repair, leaks: Sequence[Leak], book: Book | None) -> RepairCard:
    suspect, start = repair.suspect, repair.suspect.line
    position = line_of(start)

    return RepairCard(
        name=suspect.name,
        position=position,
        results=suspect.results,
        par=suspect.par,
        firm=any(leak.firm and leak.white == suspect.white and repair_in(leak, [repair]) for leak in leaks),
        chance_lost=repair.chance_lost,
        played=step_from(position.fen, repair.played),
        times=suspect.played.results.games,
        better=step_from(position.fen, repair.better),
        reason=repair.reason,
        line=line_of((*start, *repair.line)),
        replies=[
            replace(_exchange((*start, repair.better, one.move), one.answer), share=one.share)
            for one in repair.replies
        ],
        plan=repair.plan,
        games=game_links(player_id, suspect.games),
        accepted=bool(
            book and book.holds((*start, repair.better)) and not book.holds((*start, repair.played))
        ),
        practice_url=repair.practice_url,
    )


def _exchange(line: Sequence[str], answer: str | None) -> Exchange:
    shown = line_of([*line, answer] if answer else line)
    return Exchange(shown.moves[len(line) - 1].step, shown.moves[-1].step if answer else None, shown.path)
