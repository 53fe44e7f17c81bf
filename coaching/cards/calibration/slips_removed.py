"""The part of a habit's slips that practice removed, which is close to the fixable fraction."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from coaching.cards.calibration.bounce import FEWEST_PLAYERS, Bounce, Estimate, Floats, Stretch, rows_of
from coaching.cards.calibration.episodes import BEFORE, LATELY
from coaching.cards.slip_history import SlipHistory
from engine.skills.habit_slips import SlipCount

AFTER = 50
"""Games. Slips show a change much sooner than results do."""
CONTROL_ERROR = 0.04
"""The part by which the slips expected may be off, however many players there are.

In simulation they are 3% too many where bad runs are brief. Resampling cannot see that.
"""


@dataclass(frozen=True)
class FollowedFocus:
    """One player's slips a chance, of their focus's kind."""

    focus: str
    practised: Stretch
    ordinary: tuple[Stretch, ...]
    """Stretches from before they practised anything."""


def follow_focus(
    focus: str, games: Sequence[SlipCount | None], start: int, first_start: int
) -> FollowedFocus | None:
    """None until enough games have been judged on both sides of `start`.

    Games are oldest first, and None if not judged. Work on this focus began with game `start`, and on any
    focus with game `first_start`.
    """
    history = SlipHistory(games)
    if not BEFORE <= start <= len(games) - AFTER or not (practised := _stretch(history, start)):
        return None
    # The games just before a first start were picked by being bad, so no ordinary stretch may reach them.
    moments = range(first_start - BEFORE - AFTER, BEFORE - 1, -AFTER)
    return FollowedFocus(focus, practised, tuple(filter(None, (_stretch(history, at) for at in moments))))


def part_removed(players: Sequence[FollowedFocus]) -> Estimate | None:
    """One less the slips after the start over those expected unaided. None with too few players."""
    rates: dict[str, list[float]] = defaultdict(list)
    for one in players:
        rates[one.focus] += [(each.before + each.after) / 2 for each in one.ordinary]
    # Habits differ manyfold in how common they are, so each is measured against its own usual rate.
    usual = {focus: fmean(own) for focus, own in rates.items() if any(own)}
    players = [one for one in players if one.focus in usual]
    if sum(bool(one.ordinary) for one in players) < FEWEST_PLAYERS:
        return None
    bounce = Bounce([[_against(each, usual[one.focus]) for each in one.ordinary] for one in players])
    rows = rows_of([_against(one.practised, usual[one.focus]) for one in players])
    if not rows[:, 1].any():
        return None

    def fraction(weights: Floats) -> float:
        return float(1 - weights @ rows[:, 3] / (weights @ bounce.expected(rows, weights)))

    found = bounce.estimate(fraction, float(1 - rows[:, 3].sum() / rows[:, 1].sum()))
    margin = CONTROL_ERROR * (1 - found.fraction)
    return replace(found, low=found.low - margin, high=min(1, found.high + margin))


def _stretch(history: SlipHistory, moment: int) -> Stretch | None:
    before, after = history.rate(moment - BEFORE, moment), history.rate(moment, moment + AFTER)
    if before is None or after is None:
        return None
    return Stretch(before.value, (history.rate(moment - LATELY, moment) or before).value, after.value)


def _against(stretch: Stretch, usual: float) -> Stretch:
    return Stretch(stretch.before / usual, stretch.lately / usual, stretch.after / usual)
