"""Reviewing a stored game, and storing what was found."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F, Q

from coaching.models import Review
from coaching.reviews import tagging
from coaching.reviews.played_game import played_game, usual_effort
from coaching.reviews.stored_tags import Retagging, count_repeats, save_with_tags
from coaching.reviews.worker_engine import worker_engine
from engine.review import REVIEWER_VERSION, findings, review_game
from engine.review.findings import Effort
from engine.uci.stockfish import EngineMissing, Stockfish
from games.models import Game
from games.store import lock_games_of
from jobs.owed import job_for, targets_under_way
from jobs.queue import enqueue
from jobs.worker import Postponed
from schemas.stored import to_json

MOST_FULL_REVIEWS = 3
"""Full reviews that one player may have waiting: they go ahead of everyone's ordinary ones."""
MOST_CLOSER_LOOKS = 3
"""Brief reviews that one player may have waiting to be made whole."""
NEWEST_WHOLE = 10
"""So many of a player's newest games get a whole review at once. Older ones get it when they are opened."""
MISSING_ENGINE_SECONDS = 120

UP_TO_DATE = Q(review__version=REVIEWER_VERSION, review__game_revision=F("revision"))


@dataclass(frozen=True)
class CloserLook:
    """The whole review that a game with a brief one is owed."""

    error: str = ""
    """Why it is held up, if it is."""


@contextmanager
def waiting_for_stockfish() -> Iterator[None]:
    """While there is no Stockfish the job waits, and says why, instead of using up its attempts."""
    try:
        yield
    except EngineMissing as error:
        raise Postponed(MISSING_ENGINE_SECONDS, str(error)) from error


@contextmanager
def engine_for_job() -> Iterator[Stockfish]:
    with waiting_for_stockfish():
        yield worker_engine()


def run_review(game_id: int, *, in_full: bool = False) -> tuple[Game, findings.Review] | None:
    """Review a game. None if it is gone or has that review already. One that had a full review keeps it."""
    done = UP_TO_DATE & Q(review__effort=Effort.FULL) if in_full else UP_TO_DATE
    game = Game.objects.filter(~done, pk=game_id).first()
    if game is None:
        return None
    in_full = in_full or Review.objects.filter(game=game, effort=Effort.FULL).exists()
    newest = Game.objects.filter(player_id=game.player_id).values_list("pk", flat=True)[:NEWEST_WHOLE]
    return game, _reviewed(game, in_full=in_full, brief=not in_full and game.pk not in newest)


def run_closer_look(game_id: int) -> tuple[Game, findings.Review] | None:
    """Make a game's brief review whole. None if it has none."""
    game = Game.objects.filter(pk=game_id).select_related("review").first()
    return (game, _reviewed(game, in_full=False, brief=False)) if game and _is_brief(game) else None


def _reviewed(game: Game, *, in_full: bool, brief: bool) -> findings.Review:
    effort = Effort.FULL if in_full else usual_effort(game.record, game.as_white)
    with engine_for_job() as engine:
        return review_game(engine, played_game(game.record), game.as_white, effort=effort, brief=brief)


def _is_brief(game: Game) -> bool:
    return hasattr(game, "review") and game.review.findings.brief


def request_closer_look(game: Game) -> CloserLook | None:
    """Somebody has opened a game. None unless its review is brief.

    With too many waiting it is not queued yet. Its page asks again as each of those ends.
    """
    if not _is_brief(game):
        return None
    if job := job_for("closer_look", game.pk):
        return CloserLook(job.error)
    if len(targets_under_way(game.player_id, "closer_look")) < MOST_CLOSER_LOOKS:
        enqueue("closer_look", game.pk, game.player_id)
    return CloserLook()


def request_full_review(game: Game) -> bool:
    """Queue a full review. Returns False if the player has too many waiting."""
    if len(targets_under_way(game.player_id, "full_review") - {game.pk}) >= MOST_FULL_REVIEWS:
        return False
    enqueue("full_review", game.pk, game.player_id)
    return True


def edited_since_read(game: Game) -> bool:
    """Whether the stored game has changed. Inside a transaction, the answer holds until that ends."""
    lock_games_of(game.player_id)
    return Game.objects.filter(pk=game.pk).exclude(revision=game.revision).exists()


@transaction.atomic
def store_review(game: Game, found: findings.Review) -> list[Retagging]:
    """Returns a change for this game and for each that it makes a repeat; none if it was not stored."""
    lock_games_of(game.player_id)
    stored = Game.objects.filter(pk=game.pk, revision=game.revision)
    if not stored.exists() or stored.filter(UP_TO_DATE, review__effort=Effort.FULL).exists():
        return []
    former = Review.objects.filter(game=game).values_list("opening_slip", "repeats").first() or ("", 0)
    slip = tagging.opening_slip(game.record, found)
    review = Review(
        game=game,
        encoded=to_json(found),
        effort=found.effort,
        engine=found.engine[:100],
        version=found.version,
        game_revision=game.revision,
        opening_slip=slip,
        repeats=former[1] if former[0] == slip else 0,
    )
    changes = [save_with_tags(review)]
    for one in {former[0], slip} - {""}:
        changes += count_repeats(game.player_id, one)
    return changes
