"""Choosing a focus, and the digest of the newest games."""

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.access import may_act_for, player_page
from accounts.actions import once_in_steps
from accounts.models import User
from coaching.cards.overview import focus_of, games_until_check, shown_focus
from coaching.focus.choosing import choose_focus
from coaching.focus.digest import digest_of
from coaching.reviews.tagging import FOCUSES, UNTAGGED
from coaching.views.tab import requested_overview


@player_page
@once_in_steps
def focus_page(request: HttpRequest, player: User) -> HttpResponse:
    may_choose = may_act_for(request.user, player)
    if request.method == "POST":
        if not may_choose:
            raise Http404
        if request.POST.get("focus") not in ("", *FOCUSES):
            raise BadRequest
        choose_focus(player.pk, request.POST["focus"])
        return redirect("coaching:tab", player.username)
    overview, chosen = requested_overview(request, player), focus_of(player.pk)
    choices = [
        (topic, overview.coaching.card_for(key) if overview else None)
        for key, topic in FOCUSES.items()
        if topic != UNTAGGED
    ]
    context = {
        "player": player,
        "overview": overview,
        "may_choose": may_choose,
        "current": shown_focus(player.pk, overview),
        "is_chosen": chosen and not chosen.automatic,
        "choices": sorted(choices, key=lambda choice: -choice[1].worth.share if choice[1] else 0),
        "games_until_check": games_until_check(overview.window) if overview else None,
    }
    return render(request, "coaching/focus.html", context)


@player_page
def digest_page(request: HttpRequest, player: User) -> HttpResponse:
    overview = requested_overview(request, player)
    digest = (
        digest_of(overview.window, focus.key) if overview and (focus := overview.coaching.focus) else None
    )
    context = {"player": player, "overview": overview, "digest": digest}
    return render(
        request,
        "coaching/digest.html",
        context | {"missed": digest and digest.score.tests - digest.score.met},
    )
