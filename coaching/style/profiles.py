"""The job that reads a player's newest games for style, and sums them into a profile."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_low

import msgspec
import numpy as np
from django.db import transaction
from django.db.models import F, QuerySet

from accounts.models import User
from coaching.forecasts.game_decisions import own_decisions
from coaching.forecasts.rating import usual_rating
from coaching.forecasts.worker_model import model_for_job, model_version
from coaching.models import GameStyle, Review, StyleProfile
from engine.style.costs import Cost, ReviewedGame, cost_of
from engine.style.embedding import Leaning
from engine.style.reading import NEWEST_GAMES, Reading, read_styles
from engine.style.traits import TRAITS, Count, Example, Tendency
from games.models import Game
from games.record import Uncounted
from games.scales import on_main_scale, scale_of
from games.store import lock_games_of
from jobs.worker import MoreToDo
from schemas.stored import from_json, to_json

GAMES_A_BATCH = 25
EXAMPLES = 3
REVIEWED_SHARE = 0.9


class _Chances(msgspec.Struct):
    """The one field of a stored review that style needs."""

    win_chances: tuple[float | None, ...]


@dataclass(frozen=True)
class StoredTrait:
    trait: str
    tendency: Tendency
    examples: list[tuple[int, Example]]
    """Each example with its game's id, the most striking first."""
    cost: Cost | None = None


def refresh_style(player_id: int) -> MoreToDo | None:
    """Read the style of one batch of unread games, and sum the player's profile again."""
    owed = list(Game.objects.filter(pk__in=unread_games(player_id)[:GAMES_A_BATCH]))
    unrated = usual_rating(player_id)
    rows = [own_decisions(game.record, game.as_white, unrated) for game in owed]
    readings = list(read_styles(model_for_job(), rows)) if owed else []
    with transaction.atomic():
        lock_games_of(player_id)
        if not User.objects.filter(pk=player_id).exists():
            return None
        newest = _newest(player_id)
        for game, reading in zip(owed, readings, strict=True):
            if game.pk in newest:
                _stored(game, reading).save()
        GameStyle.objects.filter(game__player_id=player_id).exclude(game__in=newest).delete()
        read = _current(newest).filter(decisions__gt=0).select_related("game").defer("game__encoded")
        StyleProfile.objects.update_or_create(
            player_id=player_id, defaults=_summed(list(read.order_by("pk")))
        )
    if left := unread_games(player_id):
        return MoreToDo(turn=(len(newest) - len(left)) // GAMES_A_BATCH)
    return None


def unread_games(player_id: int) -> list[int]:
    newest = _newest(player_id)
    read = set(_current(newest).values_list("pk", flat=True))
    return [pk for pk in newest if pk not in read]


def stored_traits(profile: StyleProfile) -> list[StoredTrait]:
    return from_json(profile.encoded, list[StoredTrait])


def _newest(player_id: int) -> list[int]:
    games = Game.objects.filter(player_id=player_id).exclude(
        uncounted__in=[Uncounted.ABORTED, Uncounted.COMPUTER, Uncounted.COACHED]
    )
    return list(games.values_list("pk", flat=True)[:NEWEST_GAMES])


def _current(games: Sequence[int]) -> QuerySet[GameStyle]:
    return GameStyle.objects.filter(
        game__in=games, version=model_version(), game_revision=F("game__revision")
    )


def _stored(game: Game, reading: Reading) -> GameStyle:
    leaning = reading.leaning
    return GameStyle(
        game=game,
        version=model_version(),
        game_revision=game.revision,
        decisions=leaning.decisions,
        sums=np.vstack([leaning.gradient, leaning.curvature]).round(6).tolist(),
        encoded=to_json(reading.counts, dict[str, Count]),
    )


def _summed(games: Sequence[GameStyle]) -> dict[str, object]:
    leaning = Leaning.none()
    for game in games:
        sums = np.array(game.sums)
        leaning += Leaning(game.decisions, sums[0], sums[1:])
    counts = {game.pk: from_json(game.encoded, dict[str, Count]) for game in games}
    reviews = Review.objects.filter(game__in=counts, game_revision=F("game__revision"))
    chances = {
        pk: msgspec.json.decode(encoded, type=_Chances).win_chances
        for pk, encoded in reviews.values_list("pk", "encoded")
    }
    traits = [
        _summed_trait(trait.key, {pk: each[trait.key] for pk, each in counts.items()}, chances)
        for trait in TRAITS
    ]
    played = (one.game for one in games)
    ratings = on_main_scale((scale_of(one.site, one.speed, one.uncounted), one.rating) for one in played)
    return {
        "version": model_version(),
        "games": len(games),
        "decisions": leaning.decisions,
        "rating": median_low(ratings) if ratings else None,
        "vector": leaning.vector.round(5).tolist(),
        "encoded": to_json(traits, list[StoredTrait]),
    }


def _summed_trait(
    trait: str, counts: dict[int, Count], chances: dict[int, tuple[float | None, ...]]
) -> StoredTrait:
    tendency = Tendency.over(list(counts.values()))
    shown = ((pk, count.taken if tendency.difference > 0 else count.declined) for pk, count in counts.items())
    examples = sorted(((pk, example) for pk, example in shown if example), key=lambda pair: pair[1].share)
    reviewed = {pk: ReviewedGame(count, chances[pk]) for pk, count in counts.items() if pk in chances}
    # Losses are reviewed first, and alone they would make every trait look costly.
    is_fair = tendency.is_notable and len(reviewed) >= REVIEWED_SHARE * len(counts)
    return StoredTrait(trait, tendency, examples[:EXAMPLES], cost_of(reviewed) if is_fair else None)
