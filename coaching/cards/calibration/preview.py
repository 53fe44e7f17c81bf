"""How the cards on everyone's default tab would move under another fixable fraction."""

from collections import Counter
from dataclasses import dataclass

from accounts.models import User
from coaching.cards.card import priced
from coaching.cards.player_summary import summary_of


@dataclass(frozen=True)
class Movement:
    before: int | None
    after: int | None
    """The card's number under the proposed fraction, or None where the number is withheld."""
    cards: int


def preview(current: float, proposed: float) -> list[Movement]:
    """Each kind of move with its number of cards, the largest numbers first."""
    moves: Counter[tuple[int | None, int | None]] = Counter()
    for player in User.objects.filter(summary__isnull=False).select_related("summary").iterator():
        if summary := summary_of(player):
            after = {card.habit.key: card.elo for card in priced(summary.habit_counts, proposed).cards}
            moves.update(
                (card.elo, after[card.habit.key]) for card in priced(summary.habit_counts, current).cards
            )
    del moves[None, None]
    ordered = sorted(moves, key=lambda pair: (pair[0] or 0, pair[1] or 0), reverse=True)
    return [Movement(*pair, moves[pair]) for pair in ordered]
