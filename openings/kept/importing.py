"""Adding a file's lines to a repertoire: at once if it is small, and otherwise in a job."""

from io import BytesIO

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.refusal import Refused
from games.pgn.limits import READ_AT_ONCE
from games.pgn.tree_file import TreeFile, open_file, open_text
from games.record import Unreadable
from games.store import lock_games_of
from jobs.queue import enqueue
from openings.kept.book import Book
from openings.kept.pgn import ReadLines, read_lines
from openings.kept.store import change_book, kept_book
from openings.models import WaitingLines
from openings.position_keys import PLIES

SHOWN_FAULTS = 3


def import_lines(player_id: int, white: bool, pgn: bytes) -> str:
    if not pgn:
        raise Refused(_("Choose a PGN file, or paste some."))
    try:
        file = open_file(BytesIO(pgn))
    except Unreadable as error:
        raise Refused(str(error)) from error
    if len(file.text) <= READ_AT_ONCE:
        return _keep(player_id, white, _read(player_id, white, file))
    with transaction.atomic():
        lock_games_of(player_id)
        forget_outcome(player_id, white)
        waiting, is_new = WaitingLines.objects.get_or_create(
            player_id=player_id, white=white, defaults={"text": file.text.replace("\0", "")}
        )
        enqueue("repertoire_file", waiting.pk, player_id)
    if not is_new:
        raise Refused(_("Your last file is still being read. Try again in a moment."))
    return _("The file has arrived, and is read in the background.")


def read_waiting_lines(pk: int) -> None:
    """The job."""
    row = WaitingLines.objects.filter(pk=pk, outcome="")
    if (waiting := row.first()) is None:
        return
    try:
        found = _read(waiting.player_id, waiting.white, open_text(waiting.text))
        with transaction.atomic():
            row.update(text="", outcome=_keep(waiting.player_id, waiting.white, found))
    except (Refused, Unreadable) as error:
        row.update(text="", outcome=_("The file was refused. %(fault)s") % {"fault": error})


def file_outcome(player_id: int, white: bool) -> str | None:
    """What came of a large file: empty while it is read, and None if there is no such file."""
    return (
        WaitingLines.objects.filter(player_id=player_id, white=white)
        .values_list("outcome", flat=True)
        .first()
    )


def forget_outcome(player_id: int, white: bool) -> None:
    WaitingLines.objects.filter(player_id=player_id, white=white).exclude(outcome="").delete()


def added_in_words(before: Book, after: Book) -> str:
    if not (count := len(set(after.lines) - set(before.lines))):
        return _("Your repertoire has all of those lines already.")
    return ngettext(
        "%(count)d line was added to your repertoire.",
        "%(count)d lines were added to your repertoire.",
        count,
    ) % {"count": count}


def _read(player_id: int, white: bool, file: TreeFile) -> ReadLines:
    try:
        return read_lines(file, kept_book(player_id, white) or Book(white))
    except ValueError as error:
        raise Refused(str(error)) from error


def _keep(player_id: int, white: bool, found: ReadLines) -> str:
    before, after = change_book(player_id, white, lambda book: book.with_lines(found.lines))
    said = [added_in_words(before, after)]
    if choices := len(after.choices - before.choices):
        words = ngettext(
            "You now keep more than one move of your own in %(count)d position.",
            "You now keep more than one move of your own in %(count)d positions.",
            choices,
        )
        said += [words % {"count": choices}, _("If the PGN was for the other colour, undo this.")]
    if found.shortened:
        said.append(_("Lines are kept as far as move %(move)d.") % {"move": PLIES // 2})
    if found.mistakes:
        words = ngettext(
            "%(count)d move of your own is marked as a mistake, and was left out.",
            "%(count)d moves of your own are marked as mistakes, and were left out.",
            found.mistakes,
        )
        said.append(words % {"count": found.mistakes})
    if found.passes:
        said.append(_("Lines with a pass (--) are kept as far as the pass."))
    said += found.faults[:SHOWN_FAULTS]
    if (more := len(found.faults) - SHOWN_FAULTS) > 0:
        said.append(
            ngettext("There is %(more)d more fault.", "There are %(more)d more faults.", more)
            % {"more": more}
        )
    return " ".join(said)
