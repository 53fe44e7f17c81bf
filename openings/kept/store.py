"""Reading and changing the repertoire that a player keeps."""

from collections.abc import Callable

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from accounts.events import announce
from accounts.refusal import Refused
from accounts.versions import check_version, version_of
from engine.chances import MISTAKE, win_chance
from games.models import Game
from games.store import lock_games_of
from openings.club.table import club_table
from openings.kept.book import Book
from openings.kept.departures import departure_of
from openings.kept.pgn import MOST_LINES, too_many_lines
from openings.models import KeptLine, KeptRepertoire, RepertoireChange
from openings.position_keys import START, position_after, positions_after
from openings.stored import repairs_of, repertoire_of
from openings.usual_lines import Line
from translations import _

MOST_CHECKED = 100
"""How many new games are set against the repertoire after one sync."""
MOST_UNDONE = 50
"""How many changes in a row can be taken back."""


def kept_book(player_id: int, white: bool) -> Book | None:
    """The player's repertoire with one colour; None until they have begun one."""
    kept = KeptRepertoire.objects.filter(player_id=player_id, white=white).first()
    return _book(kept) if kept else None


def starting_book(player_id: int, white: bool) -> Book:
    """What the player usually plays, stopping short of any move that is known to be a mistake."""
    repertoire = repertoire_of(player_id)
    book = Book(white).with_lines(repertoire.usual[white] if repertoire else ())
    mistakes = [(*one.suspect.line, one.played) for one in repairs_of(player_id, white)]
    for line in [*mistakes, *filter(None, (_first_mistake(book, line) for line in book.lines))]:
        book = book.without(line)
    return book


def can_undo(player_id: int, white: bool) -> bool:
    return _changes(player_id, white).exists()


@transaction.atomic
def change_book(
    player_id: int, white: bool, change: Callable[[Book], Book], version: str = ""
) -> tuple[Book, Book]:
    """Change the repertoire as it now stands, and give it before and after."""
    lock_games_of(player_id)
    before = kept_book(player_id, white) or Book(white)
    check_version(version, version_of(before.lines))
    after = change(before)
    if len(after.lines) > MOST_LINES:
        raise Refused(too_many_lines())
    if after != before:
        kept, _is_new = KeptRepertoire.objects.get_or_create(
            player_id=player_id, white=white, defaults={"checked_game": _last_game(player_id)}
        )
        old, new = ({" ".join(line) for line in book.lines} for book in (before, after))
        kept.changes.create(added=sorted(new - old), removed=sorted(old - new))
        kept.changes.exclude(pk__in=kept.changes.values("pk")[:MOST_UNDONE]).delete()
        _store(kept, after)
    return before, after


@transaction.atomic
def undo(player_id: int, white: bool, version: str = "") -> None:
    """Take back the last change that still stands. The lines come back with their schedules."""
    lock_games_of(player_id)
    if (last := _changes(player_id, white).first()) is None:
        raise Refused(_("There is no change to undo. The last {most} are kept.").format(most=MOST_UNDONE))
    kept = last.repertoire
    check_version(version, version_of(_book(kept).lines))
    lines = set(kept.lines.values_list("moves", flat=True)).difference(last.added).union(last.removed)
    _store(kept, Book(white, tuple(sorted(tuple(moves.split()) for moves in lines))))
    last.delete()
    if not (lines or kept.changes.exists()):
        kept.delete()


@transaction.atomic
def follow_new_games(player_id: int) -> None:
    """Make each line that the player left in a new game due today, whatever its schedule said.

    A game is new by when it was stored, since one that was entered has a day and no time.
    """
    lock_games_of(player_id)
    repertoires = KeptRepertoire.objects.filter(player_id=player_id)
    for kept in repertoires.select_related("player"):
        new = Game.objects.filter(player_id=player_id, as_white=kept.white, pk__gt=kept.checked_game)
        since = Q(started__gt=kept.begun) | Q(date__gte=timezone.localdate(kept.begun, kept.player.zone))
        games, book = new.filter(since), _book(kept)
        records = (game.record for game in games[:MOST_CHECKED])
        departures = (departure_of(book, record.moves) for record in records if not record.start_fen)
        left = {position_after(one.line[:-1]) for one in departures if one and one.by == "player"}
        announce("repertoire_left", player_id, kept.white, left)
    repertoires.update(checked_game=_last_game(player_id))


def _changes(player_id: int, white: bool) -> QuerySet[RepertoireChange]:
    return RepertoireChange.objects.filter(repertoire__player_id=player_id, repertoire__white=white)


def _last_game(player_id: int) -> int:
    return Game.objects.filter(player_id=player_id).aggregate(last=Max("pk"))["last"] or 0


def _turns(line: Line) -> list[str]:
    return [START, *positions_after(line[:-1])]


def _book(kept: KeptRepertoire) -> Book:
    lines = kept.lines.values_list("moves", flat=True)
    return Book(kept.white, tuple(sorted(tuple(moves.split()) for moves in lines)))


def _store(kept: KeptRepertoire, book: Book) -> None:
    present, wanted = {row.line: row.pk for row in kept.lines.all()}, dict.fromkeys(book.lines)
    removed = [line for line in present if line not in wanted]
    kept.lines.filter(pk__in=[present[line] for line in removed]).delete()
    KeptLine.objects.bulk_create(
        KeptLine(repertoire=kept, moves=" ".join(line), drilled=book.is_own(len(line) - 1))
        for line in wanted
        if line not in present
    )
    announce("repertoire_changed", kept.player_id, removed)


def _first_mistake(book: Book, line: Line) -> Line | None:
    """The line up to the player's first mistake in it, by the evals of the club's games, or None."""
    sign = 1 if book.white else -1
    for ply, position in enumerate(_turns(line)):
        moves = club_table().moves(position, None) if book.is_own(ply) else []
        chances = {one.move: win_chance(sign * one.centipawns) for one in moves if one.centipawns is not None}
        if line[ply] in chances and max(chances.values()) - chances[line[ply]] >= MISTAKE:
            return line[: ply + 1]
    return None
