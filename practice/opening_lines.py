"""Drilling the lines of a player's repertoire, on the same schedule as the positions."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

import chess
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from fsrs import Card, Rating

from games.notation import Step, steps
from openings.kept.book import Book
from openings.kept.store import kept_book
from openings.models import KeptLine
from openings.naming import name_of
from openings.position_keys import START, positions_after
from practice.day import Day, lines_answered_today, start_of_today
from practice.scheduling import SCHEDULER

LINES_FIRST = 6
"""A day begins with so many at most. More come only when there is no position to practise."""


@dataclass(frozen=True)
class LineQuestion:
    name: str
    white: bool
    start: str
    steps: list[Step]
    also: list[list[str]]
    """For each ply, the repertoire's moves there. Another of them is no mistake."""


@dataclass(frozen=True)
class LineMark:
    correct: bool
    counts: bool
    text: str


def own_lines(player_id: int) -> QuerySet[KeptLine]:
    return KeptLine.objects.filter(repertoire__player_id=player_id, drilled=True).select_related("repertoire")


def next_line(player_id: int) -> KeptLine | None:
    """Those that are due come first, and then the newest additions."""
    waiting = own_lines(player_id).filter(Q(due=None) | Q(due__lt=start_of_today() + dt.timedelta(days=1)))
    today = Q(answered_at__gte=start_of_today(), due__gt=timezone.now())
    return waiting.exclude(today).order_by(F("due").asc(nulls_last=True), "-pk").first()


def line_for(player_id: int, day: Day, *, more: bool = False) -> KeptLine | None:
    """The line that the day's practice goes on with, if it is a line's turn."""
    has_turn = day.next is None or lines_answered_today(player_id).count() < LINES_FIRST
    return next_line(player_id) if has_turn and (more or not day.is_full) else None


def question_of(kept: KeptLine) -> LineQuestion:
    white, positions = kept.repertoire.white, positions_after(kept.line)
    book, named = kept_book(kept.repertoire.player_id, white) or Book(white), name_of(positions)
    also = [book.moves.get(position, []) for position in (START, *positions[:-1])]
    return LineQuestion(
        named.name if named else "", white, chess.STARTING_FEN, steps(chess.STARTING_FEN, kept.line), also
    )


@transaction.atomic
def answer_line(line_id: int, moves: Sequence[str]) -> LineMark:
    """`moves` are the player's own, up to their first miss. Only the first answer while it is due counts."""
    kept = KeptLine.objects.select_for_update().get(pk=line_id)
    correct, now = (
        tuple(moves) == kept.line[not kept.repertoire.white :: 2],
        timezone.now().astimezone(dt.UTC),
    )
    answered_today = kept.answered_at is not None and kept.answered_at >= start_of_today()
    latest = now if answered_today else start_of_today() + dt.timedelta(days=1)
    if counts := kept.due is None or kept.due <= latest:
        card = Card.from_dict(kept.memory) if kept.memory else Card(card_id=kept.pk)
        card = SCHEDULER.review_card(card, Rating.Good if correct else Rating.Again, now)[0]
        kept.memory, kept.due, kept.answered_at, kept.correct = card.to_dict(), card.due, now, correct
        kept.save()
    said = _("You know this line.") if correct else _("That is the whole line.")
    back = _("It comes back on %(day)s.") % {"day": date_format(timezone.localtime(kept.due), "j M")}
    return LineMark(correct, counts, f"{said} {back}")
