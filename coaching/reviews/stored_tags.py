"""Keeping a game's HabitTag rows in step with its review, its repeats and any correction."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusal import Refused
from coaching.models import Correction, HabitTag, Review
from coaching.reviews import tagging
from coaching.reviews.practice_positions import Position, practice_positions
from engine.habits.tag import Tag
from games.models import Game
from games.perspective import Outcome
from games.store import forget_tallies, lock_games_of


@dataclass(frozen=True)
class Retagging:
    """The positions that a game offered for practice before and after its tags changed."""

    game_id: int
    before: Sequence[Position]
    now: Sequence[Position]


def decided_by(habit: str) -> Q:
    """Narrows games to the losses that a habit decided, or for UNTAGGED to those that none did."""
    if habit == tagging.UNTAGGED.key:
        deciding = HabitTag.objects.filter(review=OuterRef("pk"), decided=True)
        return Q(~Exists(deciding), outcome=Outcome.LOSS, review__isnull=False)
    return Q(review__habit_tags__habit=habit, review__habit_tags__decided=True)


def correction_of(game: Game) -> Correction | None:
    return getattr(game, "correction", None)


def tags_of(review: Review, correction: Correction | None) -> tuple[Tag, ...]:
    return tagging.deciding_tags(review.findings, review.repeats, correction.habits if correction else None)


def explanation_of(game: Game) -> str:
    """The reviewer's own, unless a repeat or a correction has changed the tags."""
    review, correction = game.review, correction_of(game)
    changed = tags_of(review, correction) if correction or review.repeats else ()
    return " ".join(tag.sentence for tag in changed if tag.sentence) or review.findings.explanation


def positions_of(game: Game) -> list[Position]:
    if not hasattr(game, "review"):
        return []
    tags = tags_of(game.review, correction_of(game))
    return practice_positions(game.record, game.as_white, game.review.findings, tags)


def save_with_tags(review: Review) -> Retagging:
    """Save a review with its tags, within a transaction that holds the player's games."""
    before = _stored_positions(review.game_id)
    review.save()
    return _retag(review, before)


@transaction.atomic
def save_correction(game: Game, habits: Sequence[str] | None, made_by: User, note: str = "") -> Retagging:
    """Say which habits lost a reviewed game. None goes back to the reviewer's tags."""
    if game.outcome != Outcome.LOSS or not hasattr(game, "review"):
        raise Refused(_("Only a reviewed loss has tags to correct."))
    lock_games_of(game.player_id)
    before = _stored_positions(game.pk)
    if habits is None:
        Correction.objects.filter(game=game).delete()
    else:
        Correction(game=game, habits=list(habits), note=note, made_by=made_by).save()
    review = Review.objects.get(game=game)
    review.save(update_fields=["reviewed_at"])
    return _retag(review, before)


def count_repeats(player_id: int, slip: str) -> list[Retagging]:
    """Reviews arrive newest first, so an older loss can make a repeat of one that is stored already."""
    same = Review.objects.filter(game__player_id=player_id, opening_slip=slip)
    reviews = list(same.order_by("game__started", "game_id"))
    changes = []
    for review, repeats in zip(reviews, tagging.repeat_counts(slip for _one in reviews), strict=True):
        if review.repeats != repeats:
            review.repeats = repeats
            changes.append(save_with_tags(review))
    return changes


@transaction.atomic
def recount_repeats(player_id: int) -> list[Retagging]:
    """A deleted import may have held the earlier loss that made a later one a repeat."""
    lock_games_of(player_id)
    repeated = Review.objects.filter(game__player_id=player_id, repeats__gt=0)
    slips = set(repeated.values_list("opening_slip", flat=True))
    return [change for slip in slips for change in count_repeats(player_id, slip)]


def _retag(review: Review, before: Sequence[Position]) -> Retagging:
    tags = tags_of(review, Correction.objects.filter(game_id=review.game_id).first())
    forget_tallies(review.game.player_id)
    HabitTag.objects.filter(review=review).delete()
    HabitTag.objects.bulk_create(
        HabitTag(review=review, **one._asdict()) for one in tagging.sightings(review.findings, tags)
    )
    return Retagging(review.game_id, before, _stored_positions(review.game_id))


def _stored_positions(game_id: int) -> list[Position]:
    return positions_of(Game.objects.select_related("review", "correction").get(pk=game_id))
