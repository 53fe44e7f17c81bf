"""A stored style profile, made ready for the Style page and the API."""

from dataclasses import dataclass, field
from functools import cached_property

import chess

from accounts.models import User
from coaching.forecasts.rating import rounded
from coaching.models import StyleProfile
from coaching.style.neighbours import Neighbour, neighbours_of
from coaching.style.profiles import StoredTrait, stored_traits, unread_games
from engine.style.costs import HABITS, Cost
from engine.style.embedding import ENOUGH_DECISIONS
from engine.style.traits import TRAITS, Example
from engine.wording import notation
from games.models import Game
from games.notation import board_at
from jobs.owed import job_for

CARDS_A_ROW = 3
_TRAITS = {trait.key: trait for trait in TRAITS}


@dataclass(frozen=True)
class TraitMove:
    """A move with which the player showed a trait."""

    game: Game
    ply: int
    usual_uci: str = ""
    """The likeliest move of the other kind."""
    share: float = 0.0
    """The part of the players at the rating who would have gone the player's way."""
    chance_lost: float = 0.0

    @cached_property
    def fen(self) -> str:
        return board_at(self.game.record, self.ply - 1).fen()

    @property
    def played_uci(self) -> str:
        return self.game.record.moves[self.ply - 1]

    @property
    def played(self) -> str:
        return self._written(self.played_uci)

    @property
    def usual(self) -> str:
        return self.usual_uci and self._written(self.usual_uci)

    def _written(self, uci: str) -> str:
        return notation(chess.Board(self.fen), chess.Move.from_uci(uci))


@dataclass(frozen=True)
class StyleTrait:
    key: str
    title: str
    verdict: str
    """The trait in a sentence. Empty unless the difference is at least a hint."""
    clear: bool
    """Whether chance is an unlikely explanation."""
    played: int
    expected: float
    """What a typical player of the rating would have played in the same positions."""
    difference: float
    """How far `played` is above `expected`: 0.2 is a fifth more often."""
    low: float
    high: float
    """The difference's 95% interval."""
    positions: list[TraitMove]
    cost: Cost | None = None
    """What the trait costs. None unless it is at least a hint, and enough games have been reviewed."""
    costly_moves: list[TraitMove] = field(default_factory=list)
    habit: str = ""
    """The habit to practise, where the trait costs points."""

    @property
    def costs(self) -> bool:
        return self.cost is not None and self.cost.verdict == "costs"


@dataclass(frozen=True)
class Portrait:
    games: int
    decisions: int
    enough: bool
    """Whether the decisions are enough to say anything."""
    unread_games: int
    error: str
    """Why the reading has stopped, if it has."""
    rating: int | None
    vector: list[float]
    traits: list[StyleTrait]
    """The measured traits, the clearest first."""
    listed: bool
    neighbours: list[Neighbour]

    @property
    def featured(self) -> list[StyleTrait]:
        """The traits that cost points and the clear ones, with hints to fill their last row."""
        rows = 2 if sum(trait.clear or trait.costs for trait in self.traits) > CARDS_A_ROW else 1
        notable = [trait for trait in self.traits if trait.verdict]
        return sorted(notable, key=lambda trait: not trait.costs)[: rows * CARDS_A_ROW]


def portrait_of(player: User) -> Portrait:
    profile = StyleProfile.objects.filter(player=player).first() or StyleProfile(player=player)
    enough = profile.decisions >= ENOUGH_DECISIONS
    stored = [each for each in stored_traits(profile) if enough and each.tendency.is_measured]
    stored.sort(key=lambda each: -each.tendency.strength)
    games = player.games.in_bulk(
        [pk for each in stored if each.tendency.is_notable for pk, _ in each.examples]
        + [pk for each in stored if each.cost for pk, *_ in each.cost.costliest]
    )
    job = job_for("style", player.pk)
    return Portrait(
        games=profile.games,
        decisions=profile.decisions,
        enough=enough,
        unread_games=len(unread_games(player.pk)),
        error=job.error if job else "",
        rating=profile.rating and rounded(profile.rating),
        vector=profile.vector,
        traits=[_trait(found, games) for found in stored if found.trait in _TRAITS],
        listed=profile.listed,
        neighbours=neighbours_of(profile),
    )


def _trait(found: StoredTrait, games: dict[int, Game]) -> StyleTrait:
    trait, tendency = _TRAITS[found.trait], found.tendency
    margin = 1.96 * tendency.error / tendency.expected
    examples = found.examples if tendency.is_notable else []
    cost = found.cost
    costliest = cost.costliest if cost and cost.verdict == "costs" else ()
    return StyleTrait(
        key=trait.key,
        title=trait.title,
        verdict=trait.verdict(tendency) if tendency.is_notable else "",
        clear=tendency.is_clear,
        played=tendency.played,
        expected=round(tendency.expected, 1),
        difference=round(tendency.difference, 3),
        low=round(max(-1, tendency.difference - margin), 3),
        high=round(tendency.difference + margin, 3),
        positions=[
            TraitMove(games[pk], one.ply, one.usual, one.share)
            for pk, one in examples
            if _is_in(games.get(pk), one)
        ],
        cost=cost,
        costly_moves=[
            TraitMove(games[pk], ply, chance_lost=lost)
            for pk, ply, lost in costliest
            if pk in games and ply <= games[pk].plies
        ],
        habit=HABITS[trait.key] if cost and cost.verdict == "costs" else "",
    )


def _is_in(game: Game | None, example: Example) -> bool:
    """Whether the game still has the example's move. It may have been edited or deleted since it was read."""
    return game is not None and game.record.moves[example.ply - 1 : example.ply] == (example.played,)
