"""Narrowing a list of games, on the page and in the API."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from coaching.reviews.stored_tags import decided_by
from coaching.reviews.tagging import topic_choices
from games.models import Game
from games.perspective import Outcome
from games.record import Speed
from openings.searching import matching
from translations.terms import term_choices

MOST_NAMES = 5000


def _choice(label: Any, choices: Callable[[], Sequence[tuple[str, Any]]]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=lambda: [("", _("Any")), *choices()], required=False)


class GameFilter(forms.Form):
    speed = _choice(_("Speed"), partial(term_choices, Speed))
    colour = _choice(_("Colour"), lambda: [("white", _("White")), ("black", _("Black"))])
    result = _choice(_("Result"), partial(term_choices, Outcome))
    habit = _choice(_("Habit"), topic_choices)
    opening = forms.CharField(
        label=_("Opening"),
        required=False,
        max_length=100,
        widget=forms.TextInput({"placeholder": _("Name or ECO")}),
    )
    opponent = forms.CharField(label=_("Opponent"), required=False, max_length=100)
    since = forms.DateField(label=_("From"), required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label=_("To"), required=False, widget=forms.DateInput({"type": "date"}))

    def apply(self, games: QuerySet[Game]) -> QuerySet[Game]:
        """Narrow by every field that is filled in and valid."""
        self.is_valid()
        conditions: dict[str, Callable[[Any], Q]] = {
            "speed": lambda value: Q(speed=value),
            "colour": lambda value: Q(as_white=value == "white"),
            "result": lambda value: Q(outcome=value),
            "habit": decided_by,
            "opening": lambda value: _named(games, "opening", value) | Q(eco__istartswith=value),
            "opponent": lambda value: _named(games, "opponent", value),
            "since": lambda value: Q(date__gte=value),
            "until": lambda value: Q(date__lte=value),
        }
        return games.filter(*(conditions[name](value) for name, value in self.cleaned_data.items() if value))


def _named(games: QuerySet[Game], column: str, typed: str) -> Q:
    """The databases cannot both ignore accents, so the names are compared here."""
    names = games.order_by().values_list(column, flat=True).distinct()
    return Q(**{f"{column}__in": matching(typed, names)[:MOST_NAMES]})


def with_habits(games: QuerySet[Game]) -> QuerySet[Game]:
    """The games with what a list needs: their habits, and none of their moves."""
    return (
        games.select_related("review")
        .defer("encoded", "review__encoded")
        .prefetch_related("review__habit_tags")
    )
