"""How the Openings tab writes and draws its numbers. Places are in percent of a drawing's size."""

from collections.abc import Sequence
from urllib.parse import urlencode

from django import template
from django.urls import reverse
from django.utils.html import format_html

from openings.estimates import Mean, Results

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
def small_percent(share: float) -> str:
    return f"{share:.1%}"


@register.filter
def shade(percentile: float) -> int:
    return min(3, int(4 * percentile))


@register.simple_tag(takes_context=True)
def opening_link(context: template.Context, name: str) -> str:
    address = reverse("openings:opening", args=[context["player"].username])
    return format_html('<a href="{}?{}">{}</a>', address, urlencode({"name": name}), name)


@register.inclusion_tag("openings/results.html")
def results_bar(results: Results) -> dict[str, object]:
    games = max(1, results.games)
    return {
        "results": results,
        "won": 100 * results.wins / games,
        "not_lost": 100 - 100 * results.losses / games,
    }


@register.inclusion_tag("openings/interval.html")
def interval(mean: Mean) -> dict[str, float]:
    values = {"low": mean.value - mean.margin, "middle": mean.value, "high": mean.value + mean.margin}
    return {name: min(100, max(0, 50 + 50 * value / SURPLUS_RANGE)) for name, value in values.items()}


@register.inclusion_tag("openings/sparkline.html")
def sparkline(shares: Sequence[float]) -> dict[str, str]:
    top, gaps = max(shares) or 1, len(shares) - 1
    return {
        "points": " ".join(
            f"{100 * at / gaps:.1f},{100 - 95 * share / top:.1f}" for at, share in enumerate(shares)
        )
    }
