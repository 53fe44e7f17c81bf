"""The fixable fraction in force."""

from coaching.cards.worth import DEFAULT_FIXABLE_FRACTION
from coaching.models import FixableFraction


def fixable_fraction() -> float:
    """Read on every use and stored on no card, so that a change moves all cards at once."""
    return FixableFraction.objects.values_list("value", flat=True).first() or DEFAULT_FIXABLE_FRACTION
