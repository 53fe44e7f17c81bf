"""The job that judges every move of a player's reviewed games."""

from django.db import transaction
from django.db.models import F, Q

from coaching.forecasts.rating import usual_rating
from coaching.forecasts.worker_model import model_version
from coaching.models import HabitSlips, JudgedGame
from coaching.skills.skill_games import judge
from engine.skills.games import SkillGame
from engine.skills.habit_slips import habit_slips
from engine.skills.sample import Sample
from games.models import Game
from games.store import lock_games_of
from jobs.worker import MoreToDo
from schemas.stored import to_json

GAMES_A_BATCH = 96


def judge_next_games(player_id: int) -> MoreToDo | None:
    """Judge the moves of one batch of the newest reviewed games that have not been judged."""
    done = Q(judged__version=model_version(), judged__reviewed_at=F("review__reviewed_at"))
    reviewed = Game.objects.filter(player_id=player_id, review__isnull=False)
    owed = reviewed.exclude(pk__in=reviewed.filter(done).values("pk"))
    games = list(owed.select_related("review")[:GAMES_A_BATCH])
    if not games:
        return None
    scanned = [(game.record, game.as_white, game.review.findings.win_chances) for game in games]
    judged = list(judge(scanned, usual_rating(player_id)))
    slips = habit_slips(Sample([SkillGame(0, moves, white=True, points=0) for moves in judged]))
    with transaction.atomic():
        lock_games_of(player_id)
        left = set(reviewed.filter(pk__in=[game.pk for game in games]).values_list("pk", flat=True))
        JudgedGame.objects.filter(game__in=left).delete()
        JudgedGame.objects.bulk_create(
            JudgedGame(
                game=game,
                version=model_version(),
                reviewed_at=game.review.reviewed_at,
                decisive_ply=decisive.ply if (decisive := game.review.findings.decisive) else None,
                encoded=to_json(moves),
            )
            for game, moves in zip(games, judged, strict=True)
            if game.pk in left
        )
        HabitSlips.objects.bulk_create(
            HabitSlips(judged_id=game.pk, habit=habit, slips=count.slips, moves=count.moves)
            for game, counts in zip(games, slips, strict=True)
            if game.pk in left
            for habit, count in counts.items()
        )
    if len(games) == GAMES_A_BATCH:
        return MoreToDo(turn=reviewed.filter(done).count() // GAMES_A_BATCH)
    return None
