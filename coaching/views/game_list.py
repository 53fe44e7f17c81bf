"""A player's games, with filters and a rating chart."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import player_page
from accounts.models import User
from charts.lines import line_chart
from coaching.cards.window import choose_window, games_on
from coaching.reviews.game_filter import GameFilter, with_habits
from games.perspective import UNDATED

GAMES_A_PAGE = 40


@player_page
def game_list(request: HttpRequest, player: User) -> HttpResponse:
    form = GameFilter(request.GET)
    games = form.apply(with_habits(player.games.all()))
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
