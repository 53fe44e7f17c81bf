"""An event's table of points, and its games as a coach sees them."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from accounts.models import Classroom
from games.owner import is_anonymous
from ratings.ladder import Ladder
from teaching.events.identity import bare_game, only_difference, rating_order
from teaching.events.merging import LATEST_OF_AN_EVENT
from teaching.events.publishing import why_unrated, with_seats
from teaching.models import EventGame, Tournament

WHITES_POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
LONGEST_PAUSE = dt.timedelta(days=90)
"""After a longer one, an event of the same name is the next season's."""


@dataclass(frozen=True)
class Standing:
    rank: int
    name: str
    points: float
    games: int


@dataclass(frozen=True)
class ShownGame:
    game: EventGame
    why_unrated: str


def games_of_its_events(tournament: Tournament) -> list[EventGame]:
    """The file's games, and those that other files brought to the same seasons of its events, by round."""
    own, of_class = tournament.games.all(), tournament.classroom.event_games
    own_days = set(own.values_list("event", "day"))
    named = of_class.filter(event__in=own.exclude(event="").values("event"))
    seasons: list[list[tuple[str, dt.date]]] = []
    for event, day in named.order_by("event", "day").values_list("event", "day").distinct():
        if not seasons or seasons[-1][-1][0] != event or day - seasons[-1][-1][1] > LONGEST_PAUSE:
            seasons.append([])
        seasons[-1].append((event, day))
    shared = {place for season in seasons if not own_days.isdisjoint(season) for place in season}
    ids = [pk for pk, event, day in named.values_list("pk", "event", "day") if (event, day) in shared]
    games = with_seats(of_class.filter(Q(pk__in=own) | Q(pk__in=ids)))
    return sorted(games, key=lambda game: (game.day, rating_order(game.record)))


def lookalikes(tournament: Tournament) -> list[tuple[EventGame, EventGame]]:
    """The file's games that may correct another file's, each with that one. Only the coach can tell."""
    own = set(tournament.games.values_list("pk", flat=True))
    games = tournament.classroom.event_games.filter(event__in=tournament.games.values("event"), removed=False)
    latest: dict[object, EventGame] = {}
    pairs = []
    for game in list(games.filter(pk__lte=max(own, default=0)).order_by("-pk")[:LATEST_OF_AN_EVENT])[::-1]:
        key = bare_game(game.record)
        if game.pk not in own:
            latest[key] = game
        elif key in latest and only_difference(game.record, latest[key].record):
            pairs.append((game, latest.pop(key)))
    return pairs


def standings_of(games: Iterable[EventGame]) -> list[Standing]:
    """A forfeit scores as a win. Players on equal points share a rank."""
    points, played, names = dict[int | str, float](), Counter[int | str](), {}
    for game in games:
        for seat in game.seats if game.result in WHITES_POINTS and not game.removed else ():
            if seat.student or not (is_anonymous(seat.name_key) or seat.name_key == "bye"):
                player = seat.student_id or seat.name_key
                scored = WHITES_POINTS[game.result] if seat.white else 1 - WHITES_POINTS[game.result]
                points[player], names[player] = points.get(player, 0) + scored, seat.name
                played[player] += 1
    order = sorted(points, key=lambda player: (-points[player], names[player].lower()))
    scores = [points[player] for player in order]
    return [Standing(scores.index(points[one]) + 1, names[one], points[one], played[one]) for one in order]


def shown(classroom: Classroom, games: Iterable[EventGame]) -> Sequence[ShownGame]:
    ladder = Ladder(classroom)
    return [ShownGame(game, why_unrated(game, ladder)) for game in games]


def waiting_games(classroom: Classroom) -> QuerySet[EventGame]:
    """Games between two students that are meant for the ladder, and are not on it."""
    games = classroom.event_games.filter(for_ladder=True, removed=False, match=None)
    return games.exclude(seat_rows__student=None)
