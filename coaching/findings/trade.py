"""A player's bad trades as a finding, from games that they lost and games that they did not."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from accounts.models import User
from coaching.cards.window import losses_to
from coaching.models import HabitTag
from engine.habits import bad_trade
from findings.finding import Finding, Position, Practice

SHOWN_TRADES = 3


@dataclass(frozen=True)
class TradeEvidence:
    losses: int
    """The losses that a trade decided."""


def trade_finding(player: User) -> Finding | None:
    """The player's newest trades that went wrong, as a finding. None if there are none."""
    tagged = HabitTag.objects.filter(review=OuterRef("pk"), habit=bad_trade.KEY)
    games = player.games.filter(Exists(tagged)).select_related("review").defer("encoded")
    positions = [
        Position(
            fen=mistake.fen,
            white=game.as_white,
            arrows=f"played:{mistake.played} better:{mistake.best}",
            caption=tag.sentence,
            game=game,
            ply=mistake.ply,
            is_puzzle=True,
        )
        for game in games[: 2 * SHOWN_TRADES]
        for mistake in (game.review.findings.decisive, *game.review.findings.turning_points)
        if mistake
        for tag in mistake.tags
        if tag.habit == bad_trade.KEY
    ]
    if not positions:
        return None
    return Finding(
        kind="trade",
        key=bad_trade.KEY,
        title=_("Your trades that went wrong"),
        evidence=TradeEvidence(losses_to(player.pk, bad_trade.KEY).read()),
        positions=positions[:SHOWN_TRADES],
        practice=Practice(_("Practise choosing trades"), topic=bad_trade.KEY),
    )
