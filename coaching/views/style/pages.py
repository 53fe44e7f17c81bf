"""The Style page and the piece values page."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django.views.decorators.vary import vary_on_headers

from accounts.access import SignedInRequest, player_page
from accounts.actions import once
from accounts.models import User
from charts.intervals import Interval, interval_plot
from coaching.findings.trade import trade_finding
from coaching.findings.trait import trait_finding
from coaching.forecasts.rating import player_rating
from coaching.style.neighbours import set_listed
from coaching.style.piece_page import piece_page
from coaching.style.portrait import portrait_of
from engine.style.embedding import ENOUGH_DECISIONS


@vary_on_headers("HX-Request")
@player_page
def style(request: HttpRequest, player: User) -> HttpResponse:
    portrait = portrait_of(player)
    rows = [
        Interval(
            trait.title,
            f"{round(100 * trait.difference):+d}%".replace("-", "−"),
            100 * trait.difference,
            100 * trait.low,
            100 * trait.high,
            marked=trait.clear,
        )
        for trait in sorted(portrait.traits, key=lambda trait: -trait.difference)
    ]
    context = {
        "player": player,
        "portrait": portrait,
        "findings": [trait_finding(trait) for trait in portrait.featured],
        "plot": interval_plot(rows, 0, 50),
        "enough_decisions": ENOUGH_DECISIONS,
    }
    return render(
        request, "style/body.html" if "HX-Request" in request.headers else "style/page.html", context
    )


@login_required
@require_POST
@once
def listing(request: SignedInRequest) -> HttpResponse:
    listed = request.POST.get("listed") == "yes"
    set_listed(request.user.pk, listed)
    messages.success(
        request, _("Similar players can now find you.") if listed else _("You are no longer listed.")
    )
    return redirect("style:style", request.user.username)


def piece_values(request: HttpRequest) -> HttpResponse:
    return render(request, _pieces_template(request), {"pieces": piece_page(None)})


@player_page
def own_piece_values(request: HttpRequest, player: User) -> HttpResponse:
    context = {
        "player": player,
        "pieces": piece_page(player_rating(player.pk)),
        "finding": trade_finding(player),
    }
    return render(request, _pieces_template(request), context)


def _pieces_template(request: HttpRequest) -> str:
    return "style/piece_figures.html" if "explore" in request.GET else "style/pieces.html"
