"""A stored style profile, made ready for the Style page and the API."""

from dataclasses import dataclass, field

import chess

from accounts.models import User
from coaching.forecasts.odds import in_a_hundred
from coaching.forecasts.rating import rounded
from coaching.models import StyleProfile
from coaching.style.neighbours import Neighbour, neighbours_of
from coaching.style.profiles import TraitFinding, findings_of, unread_games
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
class StylePosition:
    """A position in which the player showed a trait."""

    game: int
    url: str
    opponent: str
    fen: str
    white: bool
    played: str
    usual: str
    """The likeliest move of the other kind."""
    arrows: str
    share: float
    """Of players at the rating, those who would have gone the player's way."""

    @property
    def share_text(self) -> str:
        return in_a_hundred(self.share)


@dataclass(frozen=True)
class CostlyMove:
    """One that showed a trait, and lost win chance."""

    game: int
    url: str
    fen: str
    white: bool
    played: str
    arrows: str
    chance_lost: float


@dataclass(frozen=True)
class StyleTrait:
    key: str
    title: str
    verdict: str
    """Empty unless the difference is at least a hint."""
    clear: bool
    """Whether chance is an unlikely explanation."""
    played: int
    expected: float
    """What a typical player of the rating would have played in the same positions."""
    difference: float
    """0.2 is a fifth more often than that."""
    low: float
    high: float
    """The difference's 95% interval."""
    positions: list[StylePosition]
    cost: Cost | None = None
    """None unless the difference is at least a hint, and enough games have been reviewed."""
    costly_moves: list[CostlyMove] = field(default_factory=list)
    habit: str = ""
    """The one to practise, where the trait costs points."""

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
    """The clearest first."""
    listed: bool
    neighbours: list[Neighbour]

    @property
    def featured(self) -> list[StyleTrait]:
        """Those that cost points and the clear ones, with hints to fill their last row."""
        rows = 2 if sum(trait.clear or trait.costs for trait in self.traits) > CARDS_A_ROW else 1
        notable = [trait for trait in self.traits if trait.verdict]
        return sorted(notable, key=lambda trait: not trait.costs)[: rows * CARDS_A_ROW]


def portrait_of(player: User) -> Portrait:
    profile = StyleProfile.objects.filter(player=player).first() or StyleProfile(player=player)
    enough = profile.decisions >= ENOUGH_DECISIONS
    findings = [each for each in findings_of(profile) if enough and each.tendency.is_measured]
    findings.sort(key=lambda each: -each.tendency.strength)
    games = player.games.in_bulk(
        [pk for each in findings if each.tendency.is_notable for pk, _ in each.examples]
        + [pk for each in findings if each.cost for pk, *_ in each.cost.costliest]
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
        traits=[_trait(finding, games) for finding in findings if finding.trait in _TRAITS],
        listed=profile.listed,
        neighbours=neighbours_of(profile),
    )


def _trait(finding: TraitFinding, games: dict[int, Game]) -> StyleTrait:
    trait, tendency = _TRAITS[finding.trait], finding.tendency
    margin = 1.96 * tendency.error / tendency.expected
    examples = finding.examples if tendency.is_notable else []
    cost = finding.cost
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
        positions=[_position(games[pk], example) for pk, example in examples if pk in games],
        cost=cost,
        costly_moves=[
            _costly(games[pk], ply, lost)
            for pk, ply, lost in costliest
            if pk in games and ply <= games[pk].plies
        ],
        habit=HABITS[trait.key] if cost and cost.verdict == "costs" else "",
    )


def _costly(game: Game, ply: int, chance_lost: float) -> CostlyMove:
    board, move = board_at(game.record, ply - 1), game.record.moves[ply - 1]
    url, played = f"{game.get_absolute_url()}?ply={ply - 1}", notation(board, chess.Move.from_uci(move))
    return CostlyMove(game.pk, url, board.fen(), game.as_white, played, f"played:{move}", chance_lost)


def _position(game: Game, example: Example) -> StylePosition:
    before = example.ply - 1
    board = board_at(game.record, before)
    return StylePosition(
        game=game.pk,
        url=f"{game.get_absolute_url()}?ply={before}",
        opponent=game.opponent,
        fen=board.fen(),
        white=game.as_white,
        played=notation(board, chess.Move.from_uci(example.played)),
        usual=notation(board, chess.Move.from_uci(example.usual)),
        arrows=f"threat:{example.usual} better:{example.played}",
        share=example.share,
    )
