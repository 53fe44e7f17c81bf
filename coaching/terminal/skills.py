"""A player's skills from games in memory."""

from collections.abc import Sequence

from coaching.reviews.played_game import played_game, usual_effort
from coaching.reviews.worker_engine import worker_engine
from coaching.skills.skill_games import judge, skill_game
from coaching.terminal.archive import OwnGame
from engine.moves.decisions import USUAL_RATING
from engine.review import review_game
from engine.review.findings import Effort
from engine.skills.games import SkillGame, in_sittings
from games.columns import searchable_columns
from games.perspective import ratings
from games.scales import recent_rating

WinChances = Sequence[float | None]


def win_chances(game: OwnGame, *, deep: bool = True) -> WinChances:
    """A game's win chances, as the site finds them. Without `deep`, a loss is only scanned, like a win."""
    effort = usual_effort(game.record, game.as_white) if deep else Effort.SCAN
    return review_game(
        worker_engine(), played_game(game.record), game.as_white, effort=effort, brief=True
    ).win_chances


def skill_games(games: Sequence[OwnGame], chances: Sequence[WinChances]) -> list[SkillGame]:
    """The games as the skills read them. Both arguments come newest first."""
    unrated = recent_rating((game.scale, ratings(game.record, game.as_white)[0]) for game in games)
    scanned = [(game.record, game.as_white, own) for game, own in zip(games, chances, strict=True)]
    return in_sittings(
        [
            skill_game(game.place, game.as_white, searchable_columns(game.record, game.as_white), moves)
            for game, moves in zip(games, judge(scanned, unrated or USUAL_RATING), strict=True)
        ]
    )
