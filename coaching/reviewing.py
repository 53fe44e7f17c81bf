"""Reviewing stored games, and keeping their tags in step with corrections."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import msgspec
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusal import Refused
from coaching import tagging
from coaching.models import Correction, Drill, Review
from coaching.played import played_game
from coaching.resident import resident_engine
from engine import findings
from engine.findings import Effort, Tag
from engine.review import REVIEWER_VERSION, review_game
from engine.stockfish import EngineMissing, Stockfish
from games.models import Game
from games.perspective import Outcome
from games.store import lock_games_of
from jobs.models import Job
from jobs.queue import enqueue
from jobs.worker import Postponed

FULL_REVIEW_PRIORITY = DIGEST_PRIORITY = 1
MOST_FULL_REVIEWS = 3
"""Full reviews that one player may have waiting: they go ahead of everyone's ordinary ones."""
MISSING_ENGINE_SECONDS = 120

UP_TO_DATE = Q(review__version=REVIEWER_VERSION, review__game_revision=F("revision"))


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
        yield resident_engine()


def review_stored_game(game_id: int) -> None:
    if game := Game.objects.filter(~UP_TO_DATE, pk=game_id).first():
        effort = Effort.LOSS if game.outcome == Outcome.LOSS else Effort.SCAN
        asked_for_more = Review.objects.filter(game=game, effort=Effort.FULL).exists()
        _review(game, Effort.FULL if asked_for_more else effort)


def review_in_full(game_id: int) -> None:
    if game := Game.objects.filter(~(UP_TO_DATE & Q(review__effort=Effort.FULL)), pk=game_id).first():
        _review(game, Effort.FULL)


def request_full_review(game: Game) -> bool:
    """False if the player has too many waiting."""
    waiting = game.player.jobs.filter(kind="full_review").exclude(target=game.pk).exclude(state="failed")
    if waiting.count() >= MOST_FULL_REVIEWS:
        return False
    enqueue("full_review", game.pk, game.player_id, priority=FULL_REVIEW_PRIORITY)
    return True


@transaction.atomic
def save_review(game: Game, found: findings.Review) -> None:
    lock_games_of(game.player_id)
    stored = Game.objects.filter(pk=game.pk)
    if not stored.exists() or stored.filter(UP_TO_DATE, review__effort=Effort.FULL).exists():
        return
    if not stored.filter(revision=game.revision).exists():
        raise Postponed(0)
    former_slip = Review.objects.filter(game=game).values_list("opening_slip", flat=True).first()
    review = Review(
        game=game,
        encoded=msgspec.json.encode(found).decode(),
        effort=found.effort,
        engine=found.engine[:100],
        version=found.version,
        game_revision=game.revision,
        opening_slip=tagging.opening_slip(game.record, found),
    )
    _save_with_tags(review)
    for slip in {former_slip, review.opening_slip}:
        if slip:
            count_repeats(game.player_id, slip)
    # A waiting digest comes round by itself, so in a backlog only the last review needs to hurry it.
    waiting = Job.objects.filter(player_id=game.player_id, state=Job.State.WAITING)
    if not (waiting.filter(kind="digest").exists() and waiting.filter(kind="review").exists()):
        request_digest(game.player_id)


def request_digest(player_id: int) -> None:
    enqueue("digest", player_id, player_id, priority=DIGEST_PRIORITY)


def count_repeats(player_id: int, slip: str) -> None:
    """Reviews arrive newest first, so an older loss can make a repeat of one that is stored already."""
    same = Review.objects.filter(game__player_id=player_id, opening_slip=slip)
    for repeats, review in enumerate(same.order_by("game__started", "game_id")):
        if review.repeats != repeats:
            review.repeats = repeats
            _save_with_tags(review)


@transaction.atomic
def correct_tags(game: Game, habits: Sequence[str] | None, made_by: User, note: str = "") -> None:
    """Say which habits lost a reviewed game. None goes back to the reviewer's tags."""
    if game.outcome != Outcome.LOSS or not hasattr(game, "review"):
        raise Refused(_("Only a reviewed loss has tags to correct."))
    lock_games_of(game.player_id)
    if habits is None:
        Correction.objects.filter(game=game).delete()
    else:
        Correction(game=game, habits=list(habits), note=note, made_by=made_by).save()
    review = Review.objects.get(game=game)
    before = set(review.positions.split())
    _save_with_tags(review)
    now, drills = set(review.positions.split()), Drill.objects.filter(game=game, quiet=False)
    drills.filter(habit__in=before - now, memory__isnull=True).delete()
    drills.filter(habit__in=before - now).update(due=None)
    drills.filter(habit__in=now - before, memory__isnull=False).update(due=timezone.now())
    request_digest(game.player_id)


def tags_of(review: Review, correction: Correction | None) -> tuple[Tag, ...]:
    return tagging.deciding_tags(review.findings, review.repeats, correction.habits if correction else None)


def _save_with_tags(review: Review) -> None:
    tags = tags_of(review, Correction.objects.filter(game_id=review.game_id).first())
    review.decided_by = " ".join(tag.habit for tag in tags)
    review.positions = " ".join(tagging.habit_positions(review.findings, tags))
    review.save()


def _review(game: Game, effort: Effort) -> None:
    with engine_for_job() as engine:
        found = review_game(engine, played_game(game.record), game.as_white, effort=effort)
    save_review(game, found)
