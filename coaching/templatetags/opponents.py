"""The opponents that a play-out offers."""

from django import template

register = template.Library()


@register.simple_tag
def opponent_ratings() -> range:
    return range(800, 2401, 200)


@register.filter
def nearest_opponent(rating: int) -> str:
    return str(min(opponent_ratings(), key=lambda one: abs(one - rating)))
