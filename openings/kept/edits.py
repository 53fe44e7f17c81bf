"""What a player can do to their repertoire. Each edit gives the sentences that say what came of it."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.refusal import Refused
from openings.kept.book import Book
from openings.kept.importing import added_in_words, forget_outcome, import_lines
from openings.kept.store import change_book, starting_book, undo
from openings.pages.lines import line_of
from openings.position_keys import PLIES, position_after
from openings.repairs.repair import Repair
from openings.stored import repairs_of
from openings.usual_lines import Line

ACTIONS = ("start", "add", "remove", "accept", "import", "undo", "clear")


def edit(
    player_id: int,
    white: bool,
    action: str,
    moves: Sequence[str] = (),
    pgn: bytes = b"",
    version: str = "",
) -> str:
    """Do one of ACTIONS, and say what came of it. `moves` are legal; for `accept` they lead to the repair.

    Only `undo` and `clear` check `version`. The others name their lines, and so merge with other changes.
    """
    if action in ("add", "remove") and not moves:
        raise Refused(_("Play a move on the board first."))
    forget_outcome(player_id, white)
    match action:
        case "start":
            return _start(player_id, white)
        case "add":
            return _add(player_id, white, tuple(moves))
        case "remove":
            return _remove(player_id, white, tuple(moves))
        case "accept":
            return _accept(player_id, white, tuple(moves))
        case "import":
            return import_lines(player_id, white, pgn)
        case "clear":
            change_book(player_id, white, lambda _book: Book(white), version)
            return _("Your repertoire with this colour is empty now. You can undo that.")
    undo(player_id, white, version)
    return _("The last change is undone.")


def _start(player_id: int, white: bool) -> str:
    usual = starting_book(player_id, white)
    if not usual.lines:
        raise Refused(
            _("No line recurs in your games yet. Play moves on the board and keep them, or import PGN.")
        )
    return added_in_words(*change_book(player_id, white, lambda book: book.with_lines(usual.lines)))


def _add(player_id: int, white: bool, line: Line) -> str:
    before, after = change_book(player_id, white, lambda book: book.with_lines([line]))
    said = _("%(line)s is in your repertoire.") % {"line": line_of(line).text}
    if not after.is_own(len(line) - 1) and not after.moves[position_after(line)]:
        return f"{said} {_('Now play your answer, and keep that too.')}"
    if after.is_own(len(line) - 1) and len(after.moves[position_after(line[:-1])]) > 1 and before != after:
        return f"{said} {_('You now keep more than one move there. Remove any that you no longer want.')}"
    return said


def _remove(player_id: int, white: bool, line: Line) -> str:
    change_book(player_id, white, lambda book: book.without(line))
    move = line_of(line).moves[-1].step.label
    return _("%(move)s is out of your repertoire, with all that followed it.") % {"move": move}


def _accept(player_id: int, white: bool, line: Line) -> str:
    repairs = repairs_of(player_id, white)
    repair = next((one for one in repairs if position_after(one.suspect.line) == position_after(line)), None)
    if repair is None:
        raise Refused(_("That repair is no longer on offer: your games have changed. Look at the new ones."))
    change_book(player_id, white, lambda book: repaired(book, repair))
    move = line_of((*repair.suspect.line, repair.better)).moves[-1].step.label
    return _("%(move)s and its lines are in your repertoire, and will come up in your practice.") % {
        "move": move
    }


def repaired(book: Book, repair: Repair) -> Book:
    for line in repair.lines:
        book = book.preferring(line[:PLIES], len(repair.suspect.line))
    return book
