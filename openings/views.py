"""The Openings tab."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import player_page
from accounts.models import User
from openings.forms import OpponentForm, PositionForm
from openings.pages.advice import advice_page
from openings.pages.map import map_page
from openings.pages.opening import opening_page
from openings.pages.opponent import MOST_GAMES, opponent_page, rivals_of
from openings.pages.plain import plain
from openings.pages.readiness import problem_with, ready_repertoire
from openings.pages.repertoire import repertoire_page, tree_page
from openings.pages.trends import trends_page
from openings.repertoire import Repertoire
from openings.stored import current_network

View = Callable[[HttpRequest, User, Repertoire], HttpResponse]


def openings_page(view: View) -> Callable[..., HttpResponseBase]:
    """Hand a view the player's repertoire, or have the visitor wait for it."""

    @player_page
    @wraps(view)
    def waiting(request: HttpRequest, player: User) -> HttpResponse:
        if repertoire := ready_repertoire(player.pk):
            return view(request, player, repertoire)
        return _show(request, player, "waiting", problem=problem_with(player.pk))

    return waiting


@player_page
def status(request: HttpRequest, player: User) -> HttpResponse:
    """Polled while the repertoire is being made."""
    return HttpResponseClientRefresh() if ready_repertoire(player.pk) else HttpResponse(status=204)


@openings_page
def repertoire(request: HttpRequest, player: User, own: Repertoire) -> HttpResponse:
    form = _position(request)
    return _show(
        request,
        player,
        "repertoire",
        page=repertoire_page(player.pk, own, form.white),
        tree=tree_page(player.pk, form.white, form.cleaned_data.get("moves", [])),
        errors=form.errors.get("moves"),
        problem=problem_with(player.pk),
    )


@openings_page
def advice(request: HttpRequest, player: User, own: Repertoire) -> HttpResponse:
    return _show(
        request, player, "advice", page=advice_page(current_network(), own, _position(request).white)
    )


@openings_page
def network_map(request: HttpRequest, player: User, own: Repertoire) -> HttpResponse:
    page = map_page(current_network(), own)
    return _show(request, player, "map", page=page, spots=plain(page.spots))


@openings_page
def trends(request: HttpRequest, player: User, own: Repertoire) -> HttpResponse:
    return _show(request, player, "trends", page=trends_page(current_network(), own))


@openings_page
def opening(request: HttpRequest, player: User, own: Repertoire) -> HttpResponse:
    page = opening_page(player.pk, current_network(), own, request.GET.get("name", ""))
    if page is None:
        raise Http404
    return _show(request, player, "spot" if "spot" in request.GET else "opening", page=page)


@openings_page
def opponent(request: HttpRequest, player: User, own: Repertoire) -> HttpResponse:
    posted = request.method == "POST"
    if posted and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    named = {"name": request.GET["name"]} if "name" in request.GET else None
    form, page = OpponentForm(request.POST, request.FILES) if posted else OpponentForm(named), None
    if form.is_valid():
        try:
            page = opponent_page(player.pk, form.cleaned_data["name"], form.games)
        except ValueError as error:
            form.add_error(None, str(error))
    return _show(
        request, player, "opponent", form=form, page=page, rivals=rivals_of(player.pk), most=MOST_GAMES
    )


def _position(request: HttpRequest) -> PositionForm:
    """What is not valid falls back to White and the start."""
    form = PositionForm(request.GET)
    form.is_valid()
    return form


def _show(request: HttpRequest, player: User, template: str, **context: Any) -> HttpResponse:
    return render(request, f"openings/{template}.html", {"player": player, **context})
