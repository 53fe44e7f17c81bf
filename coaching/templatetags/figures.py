"""How numbers and habit keys are written on pages."""

from collections.abc import Iterable
from fractions import Fraction

from django import template
from django.utils.translation import gettext as _

from coaching.cards.overview import Overview
from coaching.cards.status import Rate
from coaching.reviews.tagging import HABITS_BY_KEY
from engine.habits import Habit

register = template.Library()


@register.filter
def percent(value: float, decimals: int = 0) -> str:
    return f"{value:.{decimals}%}"


@register.filter
def one_in(fraction: float) -> str:
    """1/3 as "1 in 3"; a value that is no simple fraction as a percentage."""
    simple = Fraction(fraction).limit_denominator(10)
    if abs(simple - fraction) > 1e-9 or simple == 1:
        return f"{100 * fraction:.4g}%"
    return _("%(part)d in %(whole)d") % {"part": simple.numerator, "whole": simple.denominator}


@register.filter
def rates(overview: Overview, habit: Habit) -> dict[str, Rate | None]:
    return dict(zip(("own", "peers"), overview.rates(habit), strict=True))


@register.filter
def habits(keys: Iterable[str] | str) -> list[Habit]:
    return [HABITS_BY_KEY[key] for key in (keys.split() if isinstance(keys, str) else keys)]


@register.filter
def effect(cost: float) -> str:
    """A cost as what it does to the score, with its sign."""
    return f"{round(-cost, 1) or 0:+.1f}".replace("-", "\N{MINUS SIGN}")
