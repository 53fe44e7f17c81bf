"""A lesson as the PGN of a Lichess study, one game for each chapter. A file is taken whole or not at all."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

import chess.pgn
from django.utils.translation import gettext as _

from accounts.refusal import Refused
from games.pgn.limits import MB
from games.pgn.text_stream import Text
from games.pgn.unpacking import Damaged, chunks_of, plain_files
from games.record import Unreadable
from teaching.lessons.chapter_tree import tree_of
from teaching.models import Lesson

MOST_CHAPTERS = 64
MOST_CHARS = 1 * MB
PLAY_OUT = "PlayOut"
"""A tag of our own, which Lichess ignores."""

# python-chess passes over a word that it does not know, and would read the German Sf3 as the pawn move f3.
_TOKEN = re.compile(
    r"""(?P<tag>\[[ \t]*(?P<name>\w+)[ \t]*["“](?P<value>(?:[^\n](?!\][ \t]*\[))*?)["”][ \t]*\])
    |(?P<comment>\{[^}]*\})
    |(?:;|^%)(?P<remark>[^\n]*)
    |(?P<result>1-0|0-1|1/2-1/2|\*)
    |(?P<move>(?:[NBKRQ]?[a-h]?[1-8]?[-x]?[a-h][1-8](?:=?[NBRQ])?|[O0]-[O0](?:-[O0])?|--)[+\#]?(?!\w)
        |\d+[ ]?[.…]+|\$\d{1,3}|[?!]{1,2}|[()])
    |(?P<unknown>\S+)""",
    re.VERBOSE | re.MULTILINE,
)


@dataclass(frozen=True)
class NewChapter:
    title: str
    pgn: str
    play_out: bool = False


@dataclass(frozen=True)
class Study:
    title: str
    chapters: list[NewChapter]
    assumed_western: bool


def read_study(file: BinaryIO, encoding: str = "") -> Study:
    text, assumed_western = _text_of(file, encoding)
    title, chapters = "", []
    for place, game in enumerate(_games(text), 1):
        if place > MOST_CHAPTERS:
            raise Refused(_("A lesson can have at most %(limit)d chapters.") % {"limit": MOST_CHAPTERS})
        try:
            tree = _tree(game)
        except Refused as error:
            raise Refused(_("Chapter %(place)d: %(fault)s") % {"place": place, "fault": error}) from None
        study, chapter = _names(tree.headers)
        title = title or study
        chapters.append(NewChapter(chapter, str(tree), tree.headers.get(PLAY_OUT) == "1"))
    if not chapters:
        raise Refused(_("That file holds no position and no game."))
    return Study(title, chapters, assumed_western)


def checked_pgn(text: str) -> str:
    """Of one chapter, in standard form."""
    games = list(_games(text))
    if len(games) != 1:
        raise Refused(_("A chapter is one game of PGN."))
    return str(_tree(games[0]))


def study_pgn(lesson: Lesson) -> str:
    games = []
    for chapter in lesson.chapters.all():
        tree = tree_of(chapter.pgn)
        tags, event = tree.headers, f"{lesson.title}: {chapter.title}"
        if tags["Event"] in ("?", ": ".join(_names(tags))):
            tags["Event"] = event
        tags.update(StudyName=lesson.title, ChapterName=chapter.title)
        tags.pop(PLAY_OUT, None)
        if chapter.play_out:
            tags[PLAY_OUT] = "1"
        games.append(f"{tree}\n\n\n")
    return "".join(games)


def _text_of(file: BinaryIO, encoding: str) -> tuple[str, bool]:
    whole, assumed_western = "", False
    try:
        for plain in plain_files(file):
            text = Text(chunks_of(plain), encoding)
            for piece in text:
                if len(whole := whole + piece) > MOST_CHARS:
                    raise Refused(_("A lesson's file can be at most 1 MB."))
            whole += "\n"
            assumed_western |= text.assumed_western
    except Damaged:
        raise Refused(_("The file is damaged or cut short.")) from None
    except Unreadable as error:
        raise Refused(str(error)) from None
    return whole, assumed_western


def _games(text: str) -> Iterator[list[re.Match[str]]]:
    """A game ends where tags begin again, or where a move follows its result."""
    game: list[re.Match[str]] = []
    for token in _TOKEN.finditer(text):
        last = game[-1].lastgroup if game else "tag"
        if (token["tag"] and last != "tag") or (token["move"] and last == "result"):
            if any(not one["remark"] for one in game):
                yield game
            game = []
        game.append(token)
    if game:
        yield game


def _tree(game: list[re.Match[str]]) -> chess.pgn.Game:
    tags, moves, depth = [], [], 0
    for token in game:
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if token["unknown"] or depth < 0:
            text = _("“%(word)s” is not PGN. Moves need English piece letters, and comments braces.")
            raise Refused(text % {"word": token[0][:30]})
        if token["tag"]:
            tags.append(f'[{token["name"]} "{token["value"]}"]')
        else:
            remark = token["remark"]
            moves.append(token[0] if remark is None else "{" + remark.replace("}", ")").strip() + "}")
    if depth:
        raise Refused(_("A variation is never closed."))
    return tree_of("\n".join([*tags, "", " ".join(moves) or "*"]))


def _names(tags: chess.pgn.Headers) -> tuple[str, str]:
    """Of the study and the chapter. Lichess's older exports have them only in the event."""
    known = {name: value for name, value in tags.items() if value != "?"}
    study, _colon, chapter = known.get("Event", "").rpartition(": ")
    players = " – ".join(known[side] for side in ("White", "Black") if side in known)
    chapter = chapter if study else players or chapter
    return known.get("StudyName", study), known.get("ChapterName", chapter)
