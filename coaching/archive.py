"""One player's games held in memory: what the site does with a database, for commands that have none."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from coaching import tagging
from coaching.history import GameFacts
from coaching.played import has_clocks
from coaching.window import Scale, scale_of
from engine.findings import Review, Tag
from games import perspective
from games.duplicates import Seen, merged
from games.identity import fingerprint, likeness
from games.owner import name_key, side_of
from games.perspective import Outcome
from games.record import GameRecord

Reviewer = Callable[[Sequence[GameRecord]], Iterable[Review]]


@dataclass(frozen=True)
class OwnGame:
    place: int
    """Among the player's games, in the order that they were read."""
    record: GameRecord
    as_white: bool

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
    games: list[OwnGame] = []
    by_fingerprint: dict[str, int] = {}
    seen: Seen[int] = Seen()
    for record in records:
        if (as_white := side_of(record, keys)) is None:
            continue
        exact, alike = fingerprint(record), likeness(record)
        place = by_fingerprint.get(exact, seen.find(record, alike))
        if place is None:
            by_fingerprint[exact] = len(games)
            seen.add(record, alike, len(games))
            games.append(OwnGame(len(games), record, as_white))
        else:
            games[place] = OwnGame(place, merged(games[place].record, record), as_white)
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

    slips: Counter[str] = Counter()
    tags = {}
    for game in sorted([*losses, *alike], key=_age):
        slip = tagging.opening_slip(game.record, reviews[game.place])
        tags[game.place] = tagging.deciding_tags(reviews[game.place], slips[slip] if slip else 0)
        slips[slip] += 1
    return [ReviewedLoss(game, reviews[game.place], tags[game.place]) for game in losses]


def facts_of(window: Sequence[OwnGame], losses: Sequence[ReviewedLoss]) -> list[GameFacts]:
    by_place = {loss.game.place: loss for loss in losses}
    facts = []
    for game in window:
        loss = by_place.get(game.place)
        facts.append(
            GameFacts(
                id=game.place,
                started=perspective.start_time(game.record),
                outcome=Outcome(game.outcome or ""),
                has_clocks=has_clocks(game.record),
                rating=perspective.ratings(game.record, game.as_white)[0],
                reviewed=loss is not None,
                decided_by=tuple(tag.habit for tag in loss.tags) if loss else (),
                positions=tagging.habit_positions(loss.review, loss.tags) if loss else (),
            )
        )
    return facts


def _age(game: OwnGame) -> tuple[float, int]:
    return perspective.start_time(game.record).timestamp(), game.place
