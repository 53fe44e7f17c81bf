"""The job that scores positions ahead of time for the habit that a player is working on."""

from collections.abc import Iterator

import msgspec
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from coaching.models import Commitment, HabitTag
from coaching.reviews.practice_positions import Position, quiet_position
from coaching.reviews.running import engine_for_job
from coaching.reviews.stored_tags import decided_by, positions_of
from coaching.reviews.tagging import UNTAGGED
from engine.drills.composing import kind_for
from engine.drills.problem import Kind, Problem
from games.models import Game
from games.store import lock_games_of
from jobs.queue import enqueue
from jobs.worker import MoreToDo
from practice.export import drill_pgn
from practice.goal_positions import goal_positions
from practice.library.choosing import level_of, near_level, set_from_library
from practice.models import Drill

FRESH_DRILLS, QUIET_DRILLS, LIBRARY_DRILLS = 12, 3, 4
"""So many of each are kept ready."""
DRILL_VERSION = 2
"""Of a stored Problem. In version 1 each wrong move's reason is text; both are read."""
NEWEST_GAMES = 500


def request_drills(player_id: int) -> None:
    if Commitment.objects.filter(player_id=player_id).exists():
        enqueue("drills", player_id, player_id)


def fresh_drills(player_id: int) -> QuerySet[Drill]:
    return Drill.objects.filter(player_id=player_id, memory__isnull=True).exclude(kind="")


def prepare_next_drill(player_id: int) -> MoreToDo | None:
    """Score one more position, then go back in line."""
    habit = Commitment.objects.filter(player_id=player_id).values_list("habit", flat=True).first()
    if habit is None:
        return None
    ready = fresh_drills(player_id).filter(habit=habit)
    fresh, quiet = ready.filter(quiet=False, from_library=False).count(), ready.filter(quiet=True).count()
    borrowed = ready.filter(from_library=True).count()
    wanted = [_showing(player_id, habit)] if fresh < FRESH_DRILLS else []
    if fresh and quiet < QUIET_DRILLS and kind_for(habit) != Kind.PLAYOUT:
        wanted.insert(0 if fresh > 3 * quiet + 1 else 1, _quiet(player_id, habit))
    known = set(Drill.objects.filter(player_id=player_id, habit=habit).values_list("fen", flat=True))
    for source in [] if borrowed < min(LIBRARY_DRILLS, fresh // 3) else wanted:
        for game, position in source:
            if position.fen not in known:
                _score(game, position)
                return MoreToDo(turn=fresh + quiet + borrowed)
    if borrowed < LIBRARY_DRILLS and _borrow(player_id, habit, known):
        return MoreToDo(turn=fresh + quiet + borrowed)
    return None


def practice_pgn(player_id: int) -> str:
    drills = Drill.objects.filter(player_id=player_id, quiet=False).exclude(kind="").select_related("game")
    return "".join(
        drill_pgn(one.habit, one.problem, one.game.record if one.game else None)
        for one in drills.order_by("pk")
    )


def problem_columns(problem: Problem | None) -> dict[str, str | int]:
    if problem is None:
        return {}
    return {"kind": problem.kind, "encoded": msgspec.json.encode(problem).decode(), "version": DRILL_VERSION}


def _score(game: Game, position: Position) -> None:
    with engine_for_job() as engine:
        problem = position.set_with(engine)
    columns = {"game": game, "ply": position.ply, "quiet": position.quiet, **problem_columns(problem)}
    with transaction.atomic():
        lock_games_of(game.player_id)
        if Game.objects.filter(pk=game.pk).exists():
            Drill.objects.get_or_create(
                player_id=game.player_id, habit=position.habit, fen=position.fen, defaults=columns
            )


def _borrow(player_id: int, habit: str, known: set[str]) -> bool:
    """Score the library's next position at the player's level. False if they have seen them all."""
    position = next(near_level(habit, level_of(player_id), player_id, known), None)
    if position is None:
        return False
    with engine_for_job() as engine:
        columns = {"from_library": True, **problem_columns(set_from_library(engine, position, habit))}
    with transaction.atomic():
        lock_games_of(player_id)
        if Commitment.objects.filter(player_id=player_id).exists():
            Drill.objects.get_or_create(player_id=player_id, habit=habit, fen=position.fen, defaults=columns)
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
    used = Drill.objects.filter(player_id=player_id, habit=habit, quiet=True).values("game")
    for game in _reviewed(player_id).exclude(pk__in=used)[:NEWEST_GAMES]:
        if position := quiet_position(game.record, game.as_white, game.review.findings, habit):
            yield game, position
