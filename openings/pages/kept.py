"""The repertoire that a player keeps: its size, its gaps, and where their games left it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from django.db.models import Count, Q

from accounts.models import User
from accounts.versions import version_of
from games.models import Game
from games.notation import Step, step_from
from openings.club.table import club_table
from openings.kept.book import Book
from openings.kept.departures import departure_of
from openings.kept.gaps import gaps_in
from openings.kept.importing import file_outcome
from openings.kept.store import can_undo, kept_book, starting_book
from openings.models import KeptLine
from openings.naming import name_of
from openings.pages.lines import GameLink, ShownLine, line_of
from openings.position_keys import positions_after
from openings.shares import reply_shares
from openings.stored import tree_of

GAPS, GAMES = 6, 6


@dataclass(frozen=True)
class ShownGap:
    name: str
    line: ShownLine
    share: float


@dataclass(frozen=True)
class ShownDeparture:
    game: GameLink
    white: bool
    by: str
    """player, opponent, nobody where the repertoire ends there, or empty if the game ended inside it."""
    move: Step | None
    kept: list[Step]
    path: str
    """The path of the position to look at in the tree: the one in which the player has to choose."""


@dataclass(frozen=True)
class KeptPage:
    white: bool
    started: bool
    """Whether the player has begun one. Until then, the figures are of the lines that it would start from."""
    lines: list[str]
    """Each in UCI, with commas."""
    drilled: int
    waiting: int
    """Lines that are new or due."""
    can_undo: bool
    version: str
    gaps: list[ShownGap]
    departures: list[ShownDeparture]
    """Where games left the repertoire, the newest first."""
    file_outcome: str | None
    """What came of a large file: empty while it is read."""


def kept_page(player_id: int, white: bool, rating: int | None) -> KeptPage:
    kept = kept_book(player_id, white)
    book = kept or starting_book(player_id, white)
    shares = partial(reply_shares, club_table(), tree_of(player_id, white), rating=rating)
    rows = KeptLine.objects.filter(repertoire__player_id=player_id, repertoire__white=white, drilled=True)
    new_or_due = Q(schedule__answered_on=None) | Q(schedule__due__lte=User.objects.get(pk=player_id).today)
    counts = rows.aggregate(all=Count("pk"), waiting=Count("pk", filter=new_or_due))
    return KeptPage(
        white=white,
        started=kept is not None,
        lines=[",".join(line) for line in book.lines],
        drilled=counts["all"],
        waiting=counts["waiting"],
        can_undo=can_undo(player_id, white),
        version=version_of(kept.lines if kept else ()),
        gaps=[
            ShownGap(_name(gap.line), line_of(gap.line), gap.share) for gap in gaps_in(book, shares)[:GAPS]
        ],
        departures=latest_departures(player_id, kept) if kept else [],
        file_outcome=file_outcome(player_id, white),
    )


def latest_departures(player_id: int, book: Book, most: int = GAMES) -> list[ShownDeparture]:
    games = Game.objects.filter(player_id=player_id, as_white=book.white)[:GAMES]
    return list(islice(filter(None, (departure_in(game, book) for game in games)), most))


def departure_in(game: Game, book: Book) -> ShownDeparture | None:
    """Where a game left the repertoire, or None where there is nothing to set it against."""
    if game.record.start_fen or not book.lines or not game.record.moves:
        return None
    link = GameLink(game.pk, game.get_absolute_url(), game.opponent, game.outcome, game.date)
    if (found := departure_of(book, game.record.moves)) is None:
        return ShownDeparture(link, book.white, "", None, [], "")
    before, line = line_of(found.line[:-1]), line_of(found.line)
    kept = [step_from(before.fen, move) for move in found.kept]
    path = before.path if book.is_own(len(before.moves)) else line.path
    return ShownDeparture(link, book.white, found.by, line.moves[-1].step, kept, path)


def _name(line: Sequence[str]) -> str:
    return named.name if (named := name_of(positions_after(line))) else ""
