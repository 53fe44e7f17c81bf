"""Storing exercises from a player's own games. The caller holds the lock on the player's games."""

from engine.drills.problem import Kind, Problem
from games.models import Game
from practice.models import Exercise, Schedule


def store_own(game: Game, ply: int, habit: str, problem: Problem) -> Schedule:
    """An exercise that the player has already keeps its schedule, and takes this game if it has none."""
    known = Exercise.objects.filter(owner=game.player_id, habit=habit, fen=problem.fen).exclude(kind="")
    asked = problem.played, problem.quiet, problem.candidate
    same = (one for one in known if (one.problem.played, one.quiet, one.problem.candidate) == asked)
    if (exercise := next(same, None)) is None:
        exercise = Exercise.posing(problem, Exercise.Source.GAME, owner_id=game.player_id, habit=habit)
        exercise.last_move = game.record.moves[ply - 1] if 0 < ply <= game.plies else ""
        if problem.kind == Kind.PUNISH and problem.reason:
            exercise.last_move = problem.reason.mistake
    if exercise.game_id is None:
        exercise.game, exercise.ply = game, ply
        exercise.save()
    return Schedule.objects.get_or_create(player_id=game.player_id, exercise=exercise)[0]


def note_unfair(game: Game, ply: int, habit: str, fen: str, *, quiet: bool) -> None:
    """Remember a position with no fair answer, so that it is not scored again."""
    Exercise.objects.update_or_create(
        source=Exercise.Source.GAME,
        owner_id=game.player_id,
        kind="",
        habit=habit,
        fen=fen,
        defaults={"game": game, "ply": ply, "quiet": quiet},
    )
