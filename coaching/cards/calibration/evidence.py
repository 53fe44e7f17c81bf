"""Every player's career, from the stored games and starts."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass

from coaching.cards.calibration.episodes import Career, RatedGame, Start, career_of
from coaching.cards.calibration.fit import Fit, fit_fraction
from coaching.cards.window import choose_window, games_on
from coaching.models import Commitment
from games.perspective import Outcome

POINTS = {Outcome.WIN.value: 1.0, Outcome.DRAW.value: 0.5, Outcome.LOSS.value: 0.0}
NEWEST_GAMES = 3000


@dataclass(frozen=True)
class Evidence:
    starts: int
    followed: int
    """Starts with enough rated games on both sides."""
    players: int
    """Who made those."""
    fit: Fit | None
    points: tuple[tuple[float, float], ...]
    """The estimate and the change for each start followed. With no fit, the bounce is still in the change."""


def gather() -> Evidence:
    starts: dict[tuple[int, str], list[Commitment]] = defaultdict(list)
    for commitment in Commitment.objects.filter(begun=True, estimate__isnull=False).order_by("made_at"):
        starts[commitment.player_id, commitment.scale].append(commitment)
    careers = [_career(player_id, scale, own) for (player_id, scale), own in starts.items()]
    fit = fit_fraction(careers)
    raw = tuple((one.estimate, one.stretch.after) for career in careers for one in career.episodes)
    return Evidence(
        starts=sum(map(len, starts.values())),
        followed=len(raw),
        players=sum(bool(career.episodes) for career in careers),
        fit=fit,
        points=fit.points if fit else raw,
    )


def _career(player_id: int, scale_key: str, commitments: list[Commitment]) -> Career:
    window = choose_window(player_id, scale_key)
    if window is None or window.scale.key != scale_key or window.scale.casual:
        return Career((), ())
    rated = games_on(player_id, window.scale).filter(rating__isnull=False, opponent_rating__isnull=False)
    rows = list(rated.values_list("started", "rating", "opponent_rating", "outcome")[:NEWEST_GAMES])[::-1]
    times = [started for started, *_ in rows]
    return career_of(
        [RatedGame(rating or 0, opponent or 0, POINTS[outcome]) for _, rating, opponent, outcome in rows],
        [
            Start(bisect_left(times, one.made_at), one.estimate / one.fixable_fraction, one.estimate)
            for one in commitments
            if one.estimate
        ],
    )
