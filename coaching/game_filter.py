"""Narrowing a list of games, on the page and in the API."""

from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from engine.habits import HABITS
from games.models import Game
from games.perspective import Outcome
from games.record import Speed
from translations.terms import term


def _choice(label: Any, choices: list[tuple[str, Any]]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", _("Any")), *choices], required=False)


class GameFilter(forms.Form):
    speed = _choice(_("Speed"), [(speed, term(speed).capitalize()) for speed in Speed])
    colour = _choice(_("Colour"), [("white", _("White")), ("black", _("Black"))])
    result = _choice(_("Result"), [(outcome, term(outcome).capitalize()) for outcome in Outcome])
    habit = _choice(_("Habit"), [(habit.key, habit.title) for habit in HABITS])
    opening = forms.CharField(
        label=_("Opening"),
        required=False,
        max_length=100,
        widget=forms.TextInput({"placeholder": _("Name or ECO")}),
    )
    since = forms.DateField(label=_("From"), required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label=_("To"), required=False, widget=forms.DateInput({"type": "date"}))

    def apply(self, games: QuerySet[Game]) -> QuerySet[Game]:
        """Narrow by every field that is filled in and valid."""
        self.is_valid()
        conditions = {
            "speed": lambda value: Q(speed=value),
            "colour": lambda value: Q(as_white=value == "white"),
            "result": lambda value: Q(outcome=value),
            "habit": lambda value: Q(review__decided_by__contains=value),
            "opening": lambda value: Q(opening__icontains=value) | Q(eco__istartswith=value),
            "since": lambda value: Q(date__gte=value),
            "until": lambda value: Q(date__lte=value),
        }
        return games.filter(*(conditions[name](value) for name, value in self.cleaned_data.items() if value))
