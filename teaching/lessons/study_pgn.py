"""A lesson as the PGN of a Lichess study, one game for each chapter. A file is taken whole or not at all."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import BinaryIO

import chess
import chess.pgn
from django.utils.translation import gettext as _

from accounts.refusal import Refused
from games.pgn.headers import as_spelled, read_tags
from games.pgn.limits import MAX_TREE_MOVES
from games.pgn.tree import walk
from games.pgn.tree_file import TreeFile, only_game, open_file, whole
from games.pgn.tree_writing import with_tags, write_tree
from games.record import Unreadable
from games.standard_chess import white_starts
from teaching.lessons.chapter_tree import LONGEST_LINE, SIDES, student_side, tree_of
from teaching.models import Lesson

MOST_CHAPTERS = 64
PLAY_OUT = "PlayOut"
"""A tag of our own, which Lichess ignores."""


@dataclass(frozen=True)
class NewChapter:
    title: str
    pgn: str
    play_out: bool = False


def open_study(source: BinaryIO, encoding: str = "") -> TreeFile:
    """A study's chapters, found but not yet played through."""
    try:
        file = open_file(source, encoding)
    except Unreadable as error:
        raise Refused(str(error)) from None
    if len(file.games) > MOST_CHAPTERS:
        raise Refused(_("A lesson can have at most %(limit)d chapters.") % {"limit": MOST_CHAPTERS})
    return file


def title_of(file: TreeFile) -> str:
    return next(filter(None, (_names(as_spelled(raw.tags, raw.text))[0] for raw in file.games)), "")


def chapters_in(file: TreeFile) -> list[NewChapter]:
    chapters = []
    for place, tree in enumerate(file.trees(most_moves=MAX_TREE_MOVES), 1):
        try:
            pgn = _chapter_pgn(game := whole(tree))
        except ValueError as error:
            raise Refused(_("Chapter %(place)d: %(fault)s") % {"place": place, "fault": error}) from None
        chapters.append(NewChapter(_names(game.headers)[1], pgn, game.headers.get(PLAY_OUT) == "1"))
    return chapters


def checked_pgn(text: str, before: str) -> str:
    """An edited chapter in standard PGN. From the same position, the student keeps their side unless told."""
    try:
        game, old = only_game(text, MAX_TREE_MOVES), tree_of(before, 0)
        if game.board() == old.board():
            game.headers.setdefault("Orientation", student_side(old))
        return _chapter_pgn(game)
    except ValueError as error:
        raise Refused(str(error)) from None


def study_pgn(lesson: Lesson) -> str:
    """The whole lesson as PGN. Only the tags are read and written again, since the moves are standard."""
    games = []
    for chapter in lesson.chapters.all():
        read, body = read_tags(chapter.pgn, 0, len(chapter.pgn))
        tags = as_spelled(read, chapter.pgn[:body])
        if tags.get("Event", "?") in ("?", ": ".join(_names(tags))):
            tags["Event"] = f"{lesson.title}: {chapter.title}"
        tags.update(StudyName=lesson.title, ChapterName=chapter.title)
        tags.setdefault("Orientation", chess.COLOR_NAMES[white_starts(tags.get("FEN", ""))])
        tags.pop(PLAY_OUT, None)
        if chapter.play_out:
            tags[PLAY_OUT] = "1"
        games.append(f"{with_tags(tags, chapter.pgn[body:].strip())}\n\n\n")
    return "".join(games)


def _chapter_pgn(game: chess.pgn.Game) -> str:
    """A tree as a chapter stores it: in standard PGN, with the student's side as its Orientation."""
    plies: dict[chess.pgn.GameNode, int] = {game: 0}
    for node in walk(game):
        plies[node] = plies[node.parent] + 1
    if max(plies.values()) > LONGEST_LINE:
        raise Refused(_("One line of a chapter can have %(limit)d moves at most.") % {"limit": LONGEST_LINE})
    # Lichess's download leaves the tag out. A solution ends with a move of the student's.
    last = [node for node in game.mainline() if node.move][-1:]
    if last and game.headers.get("Orientation", "").lower() not in SIDES:
        game.headers["Orientation"] = chess.COLOR_NAMES[not last[0].turn()]
    game.headers["Orientation"] = student_side(game)
    return write_tree(game)


def _names(tags: Mapping[str, str]) -> tuple[str, str]:
    """The titles of the study and the chapter. Lichess's older exports have them only in the event."""
    known = {name: value for name, value in tags.items() if value != "?"}
    study, _colon, chapter = known.get("Event", "").rpartition(": ")
    players = " – ".join(known[side] for side in ("White", "Black") if side in known)
    chapter = chapter if study else players or chapter
    return known.get("StudyName", study), known.get("ChapterName", chapter)
