"""Notes on a game, a move or an answer, which a player and their coaches write and reply to."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import chess
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.access import students_of
from accounts.models import User
from accounts.refusal import Refused
from games.models import Game
from games.notation import steps
from practice.models import Attempt
from teaching.live.questions import past_answers
from teaching.models import Homework, Note

MOST_NOTES = 200
LONGEST = 2000


@dataclass(frozen=True)
class Thread:
    note: Note
    replies: list[Note] = field(default_factory=list)

    @property
    def notes(self) -> list[Note]:
        return [self.note, *self.replies]


def add_note(game: Game, author: User, text: str, ply: int | None, *, question: bool = False) -> Note:
    """A player's own note is not pressed on their coaches, unless they send it as a question."""
    if ply is not None and not 1 <= ply <= game.plies:
        raise Refused(_("The game has no such move."))
    if question and not game.player.coach_links.exists():
        raise Refused(_("You have no coach to ask. A coach can send you a link."))
    last = steps(game.record.start_fen or chess.STARTING_FEN, game.record.moves[: ply or 0])[-1:]
    subject = [game.opponent or "?", game.date, *(step.label for step in last)]
    note = Note(
        player_id=game.player_id,
        game=game,
        ply=ply,
        subject=", ".join(map(str, filter(None, subject))),
        fen=last[0].fen if last else "",
    )
    return _write(note, author, text, is_news=question or author.pk != game.player_id)


def comment_on(answer: Attempt, author: User, text: str) -> Note:
    note = Note(player_id=answer.schedule.player_id, answer=answer, fen=answer.exercise.fen)
    return _write(note, author, text, is_news=True)


def reply(note: Note, author: User, text: str) -> Note:
    """A reply to a reply joins the same thread. Replying marks the thread as read."""
    first = note.reply_to or note
    mark_read(author, _thread_of(first))
    with_others = first.is_news or first.author != author or first.replies.exclude(author=author).exists()
    place = {
        name: getattr(first, name) for name in ("player_id", "game_id", "answer_id", "ply", "subject", "fen")
    }
    return _write(Note(reply_to=first, **place), author, text, is_news=with_others)


def shown_with(note: Note) -> QuerySet[Note]:
    """The notes on the same page: those on its game or answer, or its thread once that has gone."""
    if note.game_id or note.answer_id:
        return Note.objects.filter(game=note.game_id, answer=note.answer_id)
    return _thread_of(note.reply_to or note)


def notes_on(game: Game) -> QuerySet[Note]:
    return game.notes.select_related("author")


def threads_of(notes: Iterable[Note]) -> list[Thread]:
    threads: dict[int, Thread] = {}
    for note in notes:
        if note.reply_to_id in threads:
            threads[note.reply_to_id].replies.append(note)
        else:
            threads[note.pk] = Thread(note)
    return list(threads.values())


def unpin_notes(game_id: int, unchanged_plies: int) -> None:
    """A note on a move that the game no longer has becomes a note on the whole game."""
    Note.objects.filter(game_id=game_id, ply__gt=unchanged_plies).update(ply=None)


def notes_about(players: Iterable[User]) -> QuerySet[Note]:
    return Note.objects.filter(player__in=players).select_related("author", "game")


def notes_open_to(user: User) -> QuerySet[Note]:
    """Any about the user or their students, but for those on answers that are not open to the user."""
    return notes_about(_self_and_students(user)).filter(Q(answer=None) | Q(answer__in=answers_open_to(user)))


def answers_open_to(user: User) -> QuerySet[Attempt]:
    """The user's own answers, and those of their students that were handed in to them or that they wrote on.

    Once the assignment has gone with its coach, an answer with notes is open to the student's other coaches.
    So is any answer in a live lesson, as the lesson log is.
    """
    handed_in = Homework.objects.filter(Q(answers=OuterRef("pk")) | Q(set_again=OuterRef("pk")))
    to_them = handed_in.filter(Q(assignment__coach=user) | Q(assignment__classroom__coaches=user))
    notes = Note.objects.filter(answer=OuterRef("pk"))
    coached = Exists(to_them) | Exists(notes.filter(author=user)) | (~Exists(handed_in) & Exists(notes))
    own = Q(Exists(handed_in) | Exists(notes), schedule__player=user)
    live = Q(pk__in=past_answers(_self_and_students(user)))
    attempts = Attempt.objects.filter(own | live | Q(coached, schedule__player__in=students_of(user)))
    return attempts.select_related("schedule__player", "schedule__exercise")


def logged_notes(viewer: User, student: User) -> QuerySet[Note]:
    """What the student and their coaches told each other, and every note that has no other page."""
    notes = notes_open_to(viewer).filter(Q(is_news=True) | Q(game=None), player=student)
    return notes.reverse()


def removable_by(user: User) -> QuerySet[Note]:
    """Any note about the user, and their own notes about their students."""
    return notes_about([user]) | notes_about(students_of(user)).filter(author=user)


def news_for_student(student: User) -> QuerySet[Note]:
    return _unread(student, notes_about([student]))


def news_for_coach(coach: User, students: QuerySet[User]) -> QuerySet[Note]:
    """The questions and replies of a coach's students."""
    # Who may read a note takes a long query, and most of the time there is none to read.
    if not _unread(coach, Note.objects.filter(player__in=students, author=F("player"))).exists():
        return notes_about([]).none()
    return _unread(coach, notes_open_to(coach).filter(author=F("player"), author__in=students))


def mark_read(user: User, notes: QuerySet[Note]) -> None:
    read = Note.read_by.through
    rows = [read(note_id=pk, user_id=user.pk) for pk in _unread(user, notes).values_list("pk", flat=True)]
    read.objects.bulk_create(rows, ignore_conflicts=True)


def _unread(user: User, notes: QuerySet[Note]) -> QuerySet[Note]:
    return notes.filter(is_news=True).exclude(author=user).exclude(read_by=user).order_by("-pk")


def _self_and_students(user: User) -> QuerySet[User]:
    return User.objects.filter(Q(pk=user.pk) | Q(pk__in=students_of(user)))


def _thread_of(first: Note) -> QuerySet[Note]:
    return Note.objects.filter(Q(pk=first.pk) | Q(reply_to=first))


def _write(note: Note, author: User, text: str, *, is_news: bool) -> Note:
    note.author, note.text, note.is_news = author, text.replace("\r\n", "\n"), is_news
    if len(note.text) > LONGEST:
        raise Refused(_("A note can have at most %(limit)d characters.") % {"limit": LONGEST})
    if shown_with(note).count() >= MOST_NOTES:
        raise Refused(_("A game or an answer can have at most %(limit)d notes.") % {"limit": MOST_NOTES})
    note.save()
    return note
