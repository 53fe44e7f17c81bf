"""Preparing for an opponent, from the player's games against them and any PGN that is given."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.db.models import Count
from django.utils.translation import gettext as _

from games.identity import fingerprint
from games.models import Game
from games.owner import guess_owner, is_anonymous, name_key, side_of
from games.perspective import start_time
from games.record import GameRecord
from games.text import fold
from openings.estimates import Results
from openings.game_opening import game_openings
from openings.kept.store import kept_book
from openings.models import OpponentGames
from openings.opponents.fetching import MOST_GAMES, read_file, records_of
from openings.pages.lines import ShownLine, line_of
from openings.preparing import Plan, Target, prepare
from openings.repertoire import Played
from openings.searching import matching
from openings.stored import tree_of

RIVALS = 8
OFFERED = 6


@dataclass(frozen=True)
class ShownTarget:
    target: Target
    line: ShownLine


@dataclass(frozen=True)
class ShownHomework:
    name: str
    line: ShownLine
    why: str
    theirs: Results


@dataclass(frozen=True)
class ShownPlan:
    white: bool
    theirs: Results
    openings: tuple[Played, ...]
    likely_line: ShownLine
    targets: list[ShownTarget]
    to_look_at: list[ShownHomework] = field(default_factory=list)


@dataclass(frozen=True)
class OpponentPage:
    name: str
    games: int
    cut_short: bool
    """The PGN held more games than were read."""
    plans: list[ShownPlan]


class SeveralNames(ValueError):
    """What was typed fits more than one person."""

    def __init__(self, typed: str, names: Sequence[tuple[str, int]]) -> None:
        self.names = list(names[:OFFERED])
        """Each name with its number of games, the most first."""
        listed = "; ".join(name for name, _games in self.names)
        asked = (
            _("More than one name fits %(typed)s: %(names)s.")
            if typed
            else _("Give the opponent's name. These games have: %(names)s.")
        )
        super().__init__(asked % {"typed": typed, "names": listed})


def rivals_of(player_id: int) -> list[tuple[str, int]]:
    """The opponents met most, each with their number of games."""
    games = Game.objects.filter(player_id=player_id, uncounted="").values_list("opponent")
    counts = games.annotate(games=Count("pk")).order_by("-games", "opponent")[:RIVALS]
    return [(name, count) for name, count in counts if not is_anonymous(name_key(name))]


def opponent_page(player_id: int, name: str, pgn: bytes = b"") -> OpponentPage:
    """The page about an opponent, from the player's games and a small PGN, which is not stored.

    Raises ValueError, with a sentence for the user.
    """
    if not pgn:
        return _page_from(player_id, _name_in_own_games(player_id, name), [])
    given, cut_short = read_file(pgn)
    return replace(_page_from(player_id, _name_in_file(name, given), given), cut_short=cut_short)


def held_page(player_id: int, name: str, held: OpponentGames) -> OpponentPage | None:
    """The page from games that a job fetches or reads; None until it has. Raises as `opponent_page` does."""
    if held.error:
        raise ValueError(held.error)
    if not held.encoded:
        return None
    given = records_of(held)
    page = _page_from(player_id, held.name or _name_in_file(name, given), given, held.site)
    return replace(page, cut_short=held.cut_short)


def _page_from(player_id: int, name: str, given: Sequence[GameRecord], site: str = "") -> OpponentPage:
    """The page about an opponent whose games are given. `name` is as the games spell it.

    If they are from a site, the same name elsewhere may be someone else.
    """
    key = name_key(name)
    sides = {fingerprint(record): (record, side_of(record, [key])) for record in given}
    sides |= {
        game.fingerprint: (game.record, not game.as_white) for game in _games_against(player_id, key, site)
    }
    played_games = [
        played_game
        for record, white in sorted(sides.values(), key=lambda pair: start_time(pair[0]))
        if white is not None
        for played_game in game_openings(record, [white])
    ]
    if not played_games:
        raise ValueError(
            _("There is no counted game of %(name)s here. Fetch their games, or add a PGN of them.")
            % {"name": name}
        )
    kept = {white: kept_book(player_id, white) for white in (True, False)}
    plans = prepare({white: tree_of(player_id, white) for white in (True, False)}, played_games, kept)
    return OpponentPage(name, len(played_games), False, list(map(_shown, plans)))


def _name_in_file(typed: str, records: Sequence[GameRecord]) -> str:
    guess = guess_owner((record.white, record.black) for record in records)
    if not typed and guess.name:
        return guess.name
    if name := _chosen(typed, guess.candidates):
        return name
    commonest = "; ".join(name for name, _games in guess.candidates[:OFFERED])
    said = _("%(name)s is in none of the games in that PGN. Most of them name: %(names)s.")
    raise ValueError(said % {"name": typed, "names": commonest})


def _name_in_own_games(player_id: int, typed: str) -> str:
    if not typed:
        raise ValueError(_("Give the opponent's name, as it stands in the games."))
    games = Game.objects.filter(player_id=player_id).values_list("opponent")
    return _chosen(typed, list(games.annotate(games=Count("pk")).order_by("-games", "opponent"))) or typed


def _chosen(typed: str, names: Sequence[tuple[str, int]]) -> str | None:
    """The one name that is meant: the very name, or else the only one that holds what was typed."""
    games = dict(names)
    fitting = matching(typed, games) if typed else list(games)
    if same := [name for name in fitting if name_key(name) == name_key(typed)]:
        return same[0]
    if len(set(map(name_key, fitting))) > 1:
        raise SeveralNames(typed, [(name, games[name]) for name in fitting])
    return fitting[0] if fitting else None


def _games_against(player_id: int, key: str, site: str) -> list[Game]:
    games = Game.objects.filter(player_id=player_id, **({"site": site} if site else {}))
    names = games.order_by().values_list("opponent", flat=True).distinct()
    word = key.partition(" ")[0]
    spellings = [name for name in names if word in fold(name) and name_key(name) == key]
    return list(games.filter(opponent__in=spellings)[:MOST_GAMES])


def _shown(plan: Plan) -> ShownPlan:
    targets = [ShownTarget(target, line_of(target.line)) for target in plan.targets]
    homework = [ShownHomework(one.name, line_of(one.line), one.why, one.theirs) for one in plan.to_look_at]
    return ShownPlan(plan.white, plan.theirs, plan.openings, line_of(plan.likely_line), targets, homework)
