"""The Coaching tab, which is today's page, and the page behind each card."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django.views.decorators.vary import vary_on_headers

from accounts.access import SignedInRequest, may_act_for, player_page
from accounts.actions import once
from accounts.models import User
from charts.lines import line_chart
from coaching.cards.card import MIN_POSITIONS_TO_LEAD
from coaching.cards.overview import Overview, focus_of, games_until_check, overview_of, shown_focus
from coaching.cards.periods import PERIODS
from coaching.cards.standings import rolling_rate
from coaching.findings.focus import focus_finding
from coaching.findings.habit import habit_finding
from coaching.focus.digest import digest_of
from coaching.goals.plan import plan_of
from coaching.reviews.planning import bring_forward
from coaching.reviews.progress import progress_of, retry_stuck_work
from coaching.reviews.tagging import FOCUSES, UNTAGGED
from engine.habits.routines import CHECKING

GAMES_A_PAGE = 12


def requested_overview(request: HttpRequest, player: User) -> Overview | None:
    return overview_of(player.pk, request.GET.get("scale", ""), request.GET.get("period", ""))


@vary_on_headers("HX-Request")
@player_page
def tab(request: HttpRequest, player: User) -> HttpResponse:
    # Progress is read first: if it says that the work is done, the cards below hold all of it.
    progress = progress_of(player.pk)
    overview = requested_overview(request, player)
    refreshing = "HX-Request" in request.headers
    if overview and not overview.window.is_default and not refreshing:
        bring_forward(player.pk, overview.unreviewed_losses)
    context: dict[str, Any] = {
        "player": player,
        "progress": progress,
        "overview": overview,
        "periods": PERIODS.values(),
        "may_choose": may_act_for(request.user, player),
        "positions_to_lead": MIN_POSITIONS_TO_LEAD,
    }
    if focus := shown_focus(player.pk, overview):
        context["focus"] = focus_finding(player, focus, overview)
    if overview:
        cards = [card for card in overview.coaching.cards if card.habit != focus]
        context["others"] = sorted((card for card in cards if card.elo), key=lambda card: -card.worth.raw_elo)
        context["rest"] = [card for card in cards if not card.elo]
        context |= (
            {"digest": digest_of(overview.window, focus.key), "plan": plan_of(player.pk)} if focus else {}
        )
    return render(request, "coaching/tab_body.html" if refreshing else "coaching/tab.html", context)


@player_page
def habit_page(request: HttpRequest, player: User, habit: str) -> HttpResponse:
    if habit not in FOCUSES or habit == UNTAGGED.key:
        raise Http404
    overview = requested_overview(request, player)
    ids = overview.decided_by(habit) if overview else []
    page = Paginator(ids, GAMES_A_PAGE).get_page(request.GET.get("page"))
    context: dict[str, Any] = {
        "player": player,
        "habit": FOCUSES[habit],
        "overview": overview,
        "card": overview.coaching.card_for(habit) if overview else None,
        "page": page,
        "finding": habit_finding(player, FOCUSES[habit], overview, list(page)),
    }
    if overview:
        coaching, chosen = overview.coaching, focus_of(player.pk)
        if habit == CHECKING.key:
            context["parts"] = [coaching.card_for(key) for key in coaching.habits_in(habit)]
        own = coaching.focus_card.elo or 0 if coaching.focus_card else 0
        if coaching.focus == FOCUSES[habit] and coaching.lead and (coaching.lead.elo or 0) > own:
            context |= {"outranked": coaching.lead, "chosen": chosen and not chosen.automatic}
        context["games_until_check"] = games_until_check(overview.window, clocked=FOCUSES[habit].needs_clock)
        context["chart"] = line_chart(rolling_rate(overview.games[::-1], FOCUSES[habit]), from_zero=True)
    return render(request, "coaching/habit.html", context)


@login_required
@require_POST
@once
def retry_work(request: SignedInRequest) -> HttpResponse:
    retry_stuck_work(request.user.pk)
    return redirect("coaching:tab", request.user.username)


def demo(request: HttpRequest) -> HttpResponse:
    return redirect("coaching:tab", get_object_or_404(User, is_demo=True).username)
