"""Preparing for an opponent, from the player's games against them and any PGN that is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import BinaryIO

from django.db.models import Count
from django.utils.translation import gettext as _

from games.identity import fingerprint
from games.models import Game
from games.owner import guess_owner, is_anonymous, name_key, side_of
from games.perspective import start_time
from games.pgn import read_games
from games.record import GameRecord
from games.text import fold
from openings.estimates import Results
from openings.game_opening import game_openings
from openings.pages.lines import ShownLine, line_of
from openings.preparing import Plan, Target, prepare
from openings.repertoire import Played
from openings.stored import tree_of

MOST_GAMES = 3000
"""They are read while the player waits."""
RIVALS = 8


@dataclass(frozen=True)
class ShownTarget:
    target: Target
    line: ShownLine


@dataclass(frozen=True)
class ShownPlan:
    white: bool
    theirs: Results
    openings: tuple[Played, ...]
    likely_line: ShownLine
    targets: list[ShownTarget]


@dataclass(frozen=True)
class OpponentPage:
    name: str
    games: int
    cut_short: bool
    """The PGN held more games than were read."""
    plans: list[ShownPlan]


def rivals_of(player_id: int) -> list[tuple[str, int]]:
    """The opponents met most, each with their number of games."""
    games = Game.objects.filter(player_id=player_id, uncounted="").values_list("opponent")
    counts = games.annotate(games=Count("pk")).order_by("-games", "opponent")[:RIVALS]
    return [(name, count) for name, count in counts if not is_anonymous(name_key(name))]


def opponent_page(player_id: int, name: str, pgn: BinaryIO | None) -> OpponentPage:
    """Raises ValueError, with a sentence for the user. Nothing is stored."""
    items = list(islice(read_games(pgn), MOST_GAMES + 1)) if pgn else []
    given = [item for item in items[:MOST_GAMES] if isinstance(item, GameRecord)]
    if items and not given:
        raise ValueError(_("No game in that PGN could be read."))
    name = name or _main_player(given)
    key = name_key(name)
    if given and all(side_of(record, [key]) is None for record in given):
        raise ValueError(_("%(name)s is in none of the games in that PGN.") % {"name": name})
    sides = {fingerprint(record): (record, side_of(record, [key])) for record in given}
    sides |= {game.fingerprint: (game.record, not game.as_white) for game in _games_against(player_id, key)}
    outings = [
        outing
        for record, white in sorted(sides.values(), key=lambda pair: start_time(pair[0]))
        if white is not None
        for outing in game_openings(record, [white])
    ]
    if not outings:
        raise ValueError(
            _("There is no counted game of %(name)s here. Add a PGN of their games.") % {"name": name}
        )
    plans = prepare({white: tree_of(player_id, white) for white in (True, False)}, outings)
    return OpponentPage(name, len(outings), len(items) > MOST_GAMES, list(map(_shown, plans)))


def _main_player(records: Sequence[GameRecord]) -> str:
    if name := guess_owner((record.white, record.black) for record in records).name:
        return name
    raise ValueError(_("Give the opponent's name, as it stands in the games."))


def _games_against(player_id: int, key: str) -> list[Game]:
    games = Game.objects.filter(player_id=player_id)
    names = games.order_by().values_list("opponent", flat=True).distinct()
    word = key.partition(" ")[0]
    spellings = [name for name in names if word in fold(name) and name_key(name) == key]
    return list(games.filter(opponent__in=spellings)[:MOST_GAMES])


def _shown(plan: Plan) -> ShownPlan:
    targets = [ShownTarget(target, line_of(target.line)) for target in plan.targets]
    return ShownPlan(plan.white, plan.theirs, plan.openings, line_of(plan.likely_line), targets)
