"""One player's games and reviews held in memory, for commands that have no database."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from coaching.cards.game_facts import GameFacts, game_facts
from coaching.reviews import tagging
from engine.habits.tag import Tag
from engine.review.findings import Review
from games import perspective
from games.columns import searchable_columns
from games.duplicates import merged, with_first_copies
from games.identity import fingerprint, likeness
from games.owner import name_key, side_of
from games.perspective import Outcome
from games.record import GameRecord
from games.scales import Scale, scale_of

Reviewer = Callable[[Sequence[GameRecord]], Iterable[Review]]


@dataclass(frozen=True)
class OwnGame:
    place: int
    """The game's place among the player's, in the order that they were read."""
    record: GameRecord
    as_white: bool

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.record)

    @property
    def likeness(self) -> str:
        return likeness(self.record)

    @property
    def scale(self) -> Scale | None:
        return scale_of(self.record.site, self.record.speed, self.record.uncounted)

    @property
    def outcome(self) -> Outcome | None:
        return perspective.outcome(self.record, self.as_white)


@dataclass(frozen=True)
class ReviewedLoss:
    game: OwnGame
    review: Review
    tags: tuple[Tag, ...]


def own_games(records: Iterable[GameRecord], player: str) -> list[OwnGame]:
    """The player's games, each once, newest first."""
    keys = {name_key(player)}
    own = (
        OwnGame(0, record, as_white) for record in records if (as_white := side_of(record, keys)) is not None
    )
    games: list[OwnGame] = []
    places: dict[str, int] = {}
    for game, first in with_first_copies(own):
        if first:
            kept = games[places[first.fingerprint]]
            games[kept.place] = replace(kept, record=merged(kept.record, game.record))
        else:
            places[game.fingerprint] = len(games)
            games.append(replace(game, place=len(games)))
    return sorted(games, key=_age, reverse=True)


def review_losses(
    window: Sequence[OwnGame], archive: Sequence[OwnGame], reviewer: Reviewer
) -> list[ReviewedLoss]:
    """The window's losses, newest first. Losses outside it are looked at only for repeated opening slips."""
    losses = [game for game in window if game.outcome == Outcome.LOSS]
    reviews = dict(
        zip((game.place for game in losses), reviewer([game.record for game in losses]), strict=True)
    )
    lines = [
        game.record.moves[: decisive.ply]
        for game in losses
        if (decisive := reviews[game.place].decisive)
        and tagging.opening_slip(game.record, reviews[game.place])
    ]
    alike = [
        game
        for game in archive
        if game.outcome == Outcome.LOSS
        and game.place not in reviews
        and any(game.record.moves[: len(line)] == line for line in lines)
    ]
    reviews |= zip((game.place for game in alike), reviewer([game.record for game in alike]), strict=True)

    oldest_first = sorted([*losses, *alike], key=_age)
    repeats = tagging.repeat_counts(
        tagging.opening_slip(one.record, reviews[one.place]) for one in oldest_first
    )
    tags = {
        game.place: tagging.deciding_tags(reviews[game.place], count)
        for game, count in zip(oldest_first, repeats, strict=True)
    }
    return [ReviewedLoss(game, reviews[game.place], tags[game.place]) for game in losses]


def facts_of(window: Sequence[OwnGame], losses: Sequence[ReviewedLoss]) -> list[GameFacts]:
    sightings = {loss.game.place: tagging.sightings(loss.review, loss.tags) for loss in losses}
    return [
        game_facts(game.place, searchable_columns(game.record, game.as_white), sightings.get(game.place))
        for game in window
    ]


def _age(game: OwnGame) -> tuple[float, int]:
    return perspective.start_time(game.record).timestamp(), game.place
