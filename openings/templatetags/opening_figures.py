"""How the Openings tab writes its numbers, and which charts it gives them to."""

from collections.abc import Sequence
from urllib.parse import urlencode

from django import template
from django.urls import reverse
from django.utils.html import format_html

from charts.bars import result_widths
from charts.intervals import around_par
from charts.sparklines import share_line
from games.models import Game
from openings.estimates import Mean, Results
from openings.kept.store import kept_book
from openings.pages.kept import departure_in
from openings.trends import NARROW

register = template.Library()

SURPLUS_RANGE = 0.25
"""Points a game, either side of par, that an interval's drawing spans."""


@register.filter
def hundred(share: float) -> int:
    return round(100 * share)


@register.filter
def signed(value: float, decimals: int = 0) -> str:
    return f"{round(value, decimals) or 0:+.{decimals}f}".replace("-", "−")


@register.filter
def per_hundred(mean: Mean) -> str:
    decimals = int(mean.margin < 0.02)
    return f"{signed(100 * mean.value, decimals)} ± {100 * mean.margin:.{decimals}f}".replace(
        " ", "\N{NO-BREAK SPACE}"
    )


@register.filter
def colour(page: object) -> str:
    """A page's colour, as an address takes it. A page that has none leads to White."""
    return "white" if getattr(page, "white", True) else "black"


@register.filter
def pawns(centipawns: int) -> str:
    return signed(centipawns / 100, 1)


@register.filter
def says_something(mean: Mean | None) -> bool:
    """Whether it is clear of par, or narrow enough to show that it is near it."""
    return mean is not None and mean.count > 0 and (mean.is_clear or mean.margin <= NARROW)


@register.filter
def small_percent(share: float) -> str:
    return f"{share:.1%}"


@register.filter
def shade(percentile: float) -> int:
    return min(3, int(4 * percentile))


@register.simple_tag(takes_context=True)
def opening_link(context: template.Context, name: str) -> str:
    address = reverse("openings:opening", args=[context["player"].username])
    return format_html('<a href="{}?{}">{}</a>', address, urlencode({"name": name}), name)


@register.inclusion_tag("charts/results.html")
def results_bar(results: Results) -> dict[str, object]:
    return {"results": results, **result_widths(results.wins, results.losses, results.games)}


@register.inclusion_tag("charts/interval.html")
def interval(mean: Mean) -> dict[str, float]:
    return around_par(mean.value, mean.margin, SURPLUS_RANGE)


@register.inclusion_tag("charts/shares.html")
def sparkline(shares: Sequence[float]) -> dict[str, str]:
    return {"points": share_line(shares)}


@register.inclusion_tag("openings/in_game.html")
def repertoire_in(game: Game) -> dict[str, object]:
    book = kept_book(game.player_id, game.as_white)
    return {"departure": book and departure_in(game, book), "player": game.player}
