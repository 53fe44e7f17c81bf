"""A player's games, with filters and a rating chart."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts.access import player_page
from accounts.models import User
from coaching.charts import line_chart
from coaching.selection import choose_window, games_on
from engine.habits import HABITS
from games.models import Game
from games.perspective import UNDATED, Outcome
from games.record import Speed

GAMES_A_PAGE = 40


def _choice(label: Any, choices: list[tuple[str, Any]]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", _("Any")), *choices], required=False)


class GameFilter(forms.Form):
    speed = _choice(_("Speed"), [(speed, speed.capitalize()) for speed in Speed])
    colour = _choice(_("Colour"), [("white", _("White")), ("black", _("Black"))])
    result = _choice(_("Result"), [(outcome, outcome.capitalize()) for outcome in Outcome])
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


@player_page
def game_list(request: HttpRequest, player: User) -> HttpResponse:
    form = GameFilter(request.GET)
    games = form.apply(player.games.select_related("review").defer("encoded", "review__encoded"))
    context = {
        "player": player,
        "form": form,
        "page": Paginator(games, GAMES_A_PAGE).get_page(request.GET.get("page")),
    }
    if window := choose_window(player.pk):
        speed = form.cleaned_data.get("speed")
        scale = next((scale for scale, _count in window.choices if scale.speed == speed), window.scale)
        rated = games_on(player.pk, scale).filter(rating__isnull=False, started__gt=UNDATED)
        context |= {
            "scale": scale,
            "chart": line_chart(
                [(at, elo or 0) for at, elo in rated.reverse().values_list("started", "rating")]
            ),
        }
    return render(request, "coaching/game_list.html", context)
