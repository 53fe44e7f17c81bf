"""Notes on a game or a move, which its player and their coaches write and read."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.access import students_of
from accounts.models import User
from accounts.refusal import Refused
from coaching.models import Note
from games.models import Game

MOST_NOTES = 200
LONGEST = 2000


def add_note(game: Game, author: User, text: str, ply: int | None) -> Note:
    text = text.replace("\r\n", "\n")
    if len(text) > LONGEST:
        raise Refused(_("A note can have at most %(limit)d characters.") % {"limit": LONGEST})
    if ply is not None and not 1 <= ply <= game.plies:
        raise Refused(_("The game has no such move."))
    if game.notes.count() >= MOST_NOTES:
        raise Refused(_("A game can have at most %(limit)d notes.") % {"limit": MOST_NOTES})
    return Note.objects.create(game=game, author=author, text=text, ply=ply)


def notes_on(game: Game) -> QuerySet[Note]:
    return game.notes.select_related("author")


def removable_by(user: User) -> QuerySet[Note]:
    """Any on their own games, and their own on their students'."""
    return Note.objects.filter(Q(game__player=user) | Q(author=user, game__player__in=students_of(user)))
