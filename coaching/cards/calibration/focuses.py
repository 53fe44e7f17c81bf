"""Each player's slips around the start of a focus, from the stored games."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence

from coaching.cards.calibration.episodes import BEFORE
from coaching.cards.calibration.slips_removed import AFTER, FollowedFocus, follow_focus
from coaching.cards.window import choose_window, games_on
from coaching.models import Commitment
from coaching.skills.stored import slips_by_game
from engine.habits.routines import habits_of
from engine.skills.habit_slips import SlipCount

EARLIER_GAMES = 500
"""How many games before a start are read."""


def followed_focuses() -> list[FollowedFocus]:
    """For each player who has one, the first focus that they kept for long enough to judge."""
    begun = defaultdict(list)
    for commitment in Commitment.objects.filter(begun=True).order_by("made_at"):
        begun[commitment.player_id].append(commitment)
    return [found for own in begun.values() if (found := _first_kept(own))]


def _first_kept(commitments: Sequence[Commitment]) -> FollowedFocus | None:
    for one in commitments:
        window = choose_window(one.player_id, one.scale)
        if window is None or one.scale not in ("", window.scale.key):
            continue
        games = games_on(one.player_id, window.scale)
        left = [other.chosen_at for other in commitments if other.chosen_at > one.chosen_at]
        left += [other.made_at for other in commitments if other.made_at > one.made_at]
        later = games.filter(started__gte=one.made_at)
        after = list((later.filter(started__lt=min(left)) if left else later).reverse().values("pk")[:AFTER])
        if len(after) < AFTER:
            continue
        before = list(games.filter(started__lt=one.made_at).values("pk", "started")[:EARLIER_GAMES])[::-1]
        if len(before) < BEFORE:
            return None
        ids = [game["pk"] for game in (*before, *after)]
        judged = slips_by_game(games.filter(pk__in=ids))
        slips = [_of_focus(judged[pk], one.habit) if pk in judged else None for pk in ids]
        first_start = bisect_left([game["started"] for game in before], commitments[0].made_at)
        return follow_focus(one.habit, slips, len(before), first_start)
    return None


def _of_focus(game: Mapping[str, SlipCount], focus: str) -> SlipCount:
    counts = [game[habit] for habit in habits_of(focus) if habit in game]
    return SlipCount(sum(one.slips for one in counts), sum(one.moves for one in counts))
