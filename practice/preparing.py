"""The job that scores positions ahead of time for the habits that a player is working on."""

import math
from collections.abc import Iterator

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from coaching.cards.overview import focus_of
from coaching.models import HabitTag
from coaching.reviews.practice_positions import Position, quiet_position
from coaching.reviews.running import engine_for_job
from coaching.reviews.stored_tags import decided_by, positions_of
from coaching.reviews.tagging import UNTAGGED
from engine.drills.composing import kind_for
from engine.drills.forms import kinds_for
from engine.drills.problem import Kind
from engine.habits.routines import habits_of
from games.models import Game
from games.store import lock_games_of
from jobs.queue import enqueue
from jobs.worker import MoreToDo
from practice.drills import drills_of, fresh_drills, fresh_on_theme
from practice.library.choosing import near_level, on_theme
from practice.library.lending import lend_next, positions_had
from practice.missed_tests import missed_tests
from practice.models import Exercise, Schedule, SideTopic
from practice.own_positions import note_unfair, store_own
from practice.rating import suitable_difficulty

FRESH_DRILLS, QUIET_DRILLS, LIBRARY_DRILLS, THEME_DRILLS = 12, 3, 4, 3
"""How many drills of each sort are kept ready."""
NEWEST_GAMES = 500
Source = Exercise.Source


def request_drills(player_id: int) -> None:
    if _topics(player_id) or _theme(player_id) or _misses(player_id).exists():
        enqueue("drills", player_id, player_id)


def prepare_next_drill(player_id: int) -> MoreToDo | None:
    """Score one more position, then go back in line.

    A miss's follow-up comes first, then the chosen theme, then the habit that has fewest ready.
    """
    if _follow_a_miss(player_id) or _stock_theme(player_id):
        return MoreToDo()
    habits = {habit: len(habits_of(topic)) for topic in _topics(player_id) for habit in habits_of(topic)}
    for habit in sorted(habits, key=lambda habit: fresh_drills(player_id, [habit]).count()):
        if more := _prepare(player_id, habit, habits[habit]):
            return more
    return None


def _topics(player_id: int) -> list[str]:
    """No engine time goes to a focus until the player has begun on it."""
    focus, side = focus_of(player_id), SideTopic.objects.filter(pk=player_id).first()
    return [one.habit for one in (focus if focus and focus.begun else None, side) if one and one.habit]


def _prepare(player_id: int, habit: str, among: int) -> MoreToDo | None:
    """The habits of a routine share the drills that are kept ready, so each is one `among` several."""
    most_fresh, most_quiet, most_borrowed = (
        math.ceil(most / among) for most in (FRESH_DRILLS, QUIET_DRILLS, LIBRARY_DRILLS)
    )
    ready = list(fresh_drills(player_id, [habit]).values_list("exercise__source", "exercise__quiet"))
    fresh, quiet = ready.count((Source.GAME, False)), ready.count((Source.GAME, True))
    borrowed = len(ready) - fresh - quiet
    wanted = [_showing(player_id, habit)] if fresh < most_fresh else []
    if fresh and quiet < most_quiet and kind_for(habit) != Kind.PLAYOUT:
        wanted.insert(0 if fresh > 3 * quiet + 1 else 1, _quiet(player_id, habit))
    scored = Exercise.objects.filter(owner=player_id, habit=habit, game__isnull=False)
    # A mistake that is set to be punished has the position after it.
    known = {*scored.values_list("fen", flat=True), *scored.filter(quiet=False).values_list("game", "ply")}
    for source in [] if borrowed < min(most_borrowed, fresh // 3) else wanted:
        for game, position in source:
            if not known & {position.fen, (game.pk, position.ply)}:
                _score(game, position, turn=scored.filter(quiet=False).exclude(kind="").count())
                return MoreToDo(turn=len(ready))
    return MoreToDo(turn=len(ready)) if borrowed < most_borrowed and _borrow(player_id, habit) else None


def _score(game: Game, position: Position, turn: int) -> None:
    """The habit's kinds take turns, and a position that does not suit its turn gets the first."""
    usual, *_others = kinds = kinds_for(position.habit)
    with engine_for_job() as engine:
        tried = dict.fromkeys([usual if position.quiet else kinds[turn % len(kinds)], usual])
        problem = next(filter(None, (position.set_with(engine, kind) for kind in tried)), None)
    with transaction.atomic():
        lock_games_of(game.player_id)
        if not Game.objects.filter(pk=game.pk, revision=game.revision).exists():
            return
        if problem:
            store_own(game, position.ply, position.habit, problem)
        else:
            note_unfair(game, position.ply, position.habit, position.fen, quiet=position.quiet)


def _borrow(player_id: int, habit: str) -> bool:
    """Add the library's next position that suits the player. False if they have had them all."""
    positions = near_level(habit, suitable_difficulty(player_id), player_id, positions_had(player_id))
    kinds = [kind for kind in kinds_for(habit) if kind != Kind.PUNISH]
    had = drills_of(player_id).filter(exercise__habit=habit, exercise__source=Source.LIBRARY).count()
    return lend_next(player_id, positions, kinds[had % len(kinds)], habit=habit)


def _borrow_on(player_id: int, pattern: str, follows: Schedule | None = None) -> bool:
    had = positions_had(player_id)
    positions = on_theme(pattern, suitable_difficulty(player_id, pattern), player_id, had)
    kind = Kind.SAFE if len(had) % 2 else Kind.MOVE
    return lend_next(player_id, positions, kind, pattern=pattern, follows=follows)


def _follow_a_miss(player_id: int) -> bool:
    if (missed := _misses(player_id).select_related("exercise").first()) is None:
        return False
    if not _borrow_on(player_id, missed.exercise.pattern, missed):
        _misses(player_id).filter(pk=missed.pk).update(wants_follow_up=False)
    return True


def _stock_theme(player_id: int) -> bool:
    theme = _theme(player_id)
    return (
        bool(theme)
        and fresh_on_theme(player_id, theme).count() < THEME_DRILLS
        and _borrow_on(player_id, theme)
    )


def _misses(player_id: int) -> QuerySet[Schedule]:
    return Schedule.objects.filter(player_id=player_id, wants_follow_up=True)


def _theme(player_id: int) -> str:
    return SideTopic.objects.filter(pk=player_id).values_list("theme", flat=True).first() or ""


def _reviewed(player_id: int) -> QuerySet[Game]:
    games = Game.objects.filter(player_id=player_id, review__isnull=False)
    return games.select_related("review", "correction")


def _showing(player_id: int, habit: str) -> Iterator[tuple[Game, Position]]:
    yield from missed_tests(player_id, habit)
    shown = HabitTag.objects.filter(review=OuterRef("pk"), habit=habit, has_position=True)
    games = _reviewed(player_id).filter(decided_by(habit) if habit == UNTAGGED.key else Exists(shown))
    for game in games[:NEWEST_GAMES]:
        for position in positions_of(game):
            if position.habit == habit:
                yield game, position


def _quiet(player_id: int, habit: str) -> Iterator[tuple[Game, Position]]:
    used = Exercise.objects.filter(owner=player_id, habit=habit, quiet=True, game__isnull=False).values(
        "game"
    )
    for game in _reviewed(player_id).exclude(pk__in=used)[:NEWEST_GAMES]:
        if position := quiet_position(game.record, game.as_white, game.review.findings, habit):
            yield game, position
