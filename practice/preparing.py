"""The job that scores positions ahead of time for the habit that a player is working on."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from coaching.models import Commitment, HabitTag
from coaching.reviews.practice_positions import Position, quiet_position
from coaching.reviews.running import engine_for_job
from coaching.reviews.stored_tags import decided_by, positions_of
from coaching.reviews.tagging import UNTAGGED
from engine.drills.composing import kind_for
from engine.drills.problem import Kind
from games.models import Game
from games.store import lock_games_of
from jobs.queue import enqueue
from jobs.worker import MoreToDo
from practice.drills import drills_of, fresh_drills
from practice.goal_positions import goal_positions
from practice.library.choosing import level_of, library_exercise, near_level
from practice.models import Exercise, Schedule
from practice.own_positions import note_unfair, store_own

FRESH_DRILLS, QUIET_DRILLS, LIBRARY_DRILLS = 12, 3, 4
"""How many drills of each sort are kept ready."""
NEWEST_GAMES = 500
Source = Exercise.Source


def request_drills(player_id: int) -> None:
    if Commitment.objects.filter(player_id=player_id).exists():
        enqueue("drills", player_id, player_id)


def prepare_next_drill(player_id: int) -> MoreToDo | None:
    """Score one more position, then go back in line."""
    habit = Commitment.objects.filter(player_id=player_id).values_list("habit", flat=True).first()
    if habit is None:
        return None
    ready = list(fresh_drills(player_id, habit).values_list("exercise__source", "exercise__quiet"))
    fresh, quiet = ready.count((Source.GAME, False)), ready.count((Source.GAME, True))
    borrowed = len(ready) - fresh - quiet
    wanted = [_showing(player_id, habit)] if fresh < FRESH_DRILLS else []
    if fresh and quiet < QUIET_DRILLS and kind_for(habit) != Kind.PLAYOUT:
        wanted.insert(0 if fresh > 3 * quiet + 1 else 1, _quiet(player_id, habit))
    scored = Exercise.objects.filter(owner=player_id, habit=habit, game__isnull=False)
    known = set(scored.values_list("fen", flat=True))
    for source in [] if borrowed < min(LIBRARY_DRILLS, fresh // 3) else wanted:
        for game, position in source:
            if position.fen not in known:
                _score(game, position)
                return MoreToDo(turn=len(ready))
    return MoreToDo(turn=len(ready)) if borrowed < LIBRARY_DRILLS and _borrow(player_id, habit) else None


def _score(game: Game, position: Position) -> None:
    with engine_for_job() as engine:
        problem = position.set_with(engine)
    with transaction.atomic():
        lock_games_of(game.player_id)
        if not Game.objects.filter(pk=game.pk, revision=game.revision).exists():
            return
        if problem:
            store_own(game, position.ply, position.habit, problem)
        else:
            note_unfair(game, position.ply, position.habit, position.fen, quiet=position.quiet)


def _borrow(player_id: int, habit: str) -> bool:
    """Add the library's next position at the player's level. False if they have had them all.

    A library position is scored once for each habit, and all players share the exercise.
    """
    shared = Exercise.objects.filter(source=Source.LIBRARY, habit=habit)
    had = drills_of(player_id).filter(Q(exercise__habit=habit) | Q(answered_on__isnull=False))
    known = {
        *had.values_list("exercise__fen", flat=True),
        *shared.filter(kind="").values_list("fen", flat=True),
    }
    position = next(near_level(habit, level_of(player_id), player_id, known), None)
    if position is None:
        return False
    if (exercise := shared.filter(fen=position.fen).first()) is None:
        with engine_for_job() as engine:
            exercise = library_exercise(engine, position, habit)
        exercise.habit = habit
        exercise.save()
    with transaction.atomic():
        lock_games_of(player_id)
        if exercise.kind and Commitment.objects.filter(player_id=player_id).exists():
            Schedule.objects.get_or_create(player_id=player_id, exercise=exercise)
    return True


def _reviewed(player_id: int) -> QuerySet[Game]:
    games = Game.objects.filter(player_id=player_id, review__isnull=False)
    return games.select_related("review", "correction")


def _showing(player_id: int, habit: str) -> Iterator[tuple[Game, Position]]:
    yield from goal_positions(player_id, habit)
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
