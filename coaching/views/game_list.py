"""A player's games, with filters and a rating chart."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.access import player_page
from accounts.models import User
from coaching.cards.rating_chart import rating_chart
from coaching.cards.window import choose_window, game_counts
from coaching.reviews.game_filter import GameFilter, with_habits

GAMES_A_PAGE = 40


@player_page
def game_list(request: HttpRequest, player: User) -> HttpResponse:
    form = GameFilter(request.GET)
    pages = Paginator(form.apply(with_habits(player.games.all())), GAMES_A_PAGE)
    if not any(form.cleaned_data.values()):
        pages.count = sum(games for *_group, games in game_counts(player.pk).read())
    context = {
        "player": player,
        "form": form,
        "page": pages.get_page(request.GET.get("page")),
    }
    if window := choose_window(player.pk):
        speed = form.cleaned_data.get("speed")
        scale = next((scale for scale, _count in window.choices if scale.speed == speed), window.scale)
        context |= {"scale": scale, "chart": rating_chart(player.pk, scale).read()}
    return render(request, "coaching/game_list.html", context)
