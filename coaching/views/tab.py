"""The Coaching tab, and the page behind each card."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django.views.decorators.vary import vary_on_headers

from accounts.access import SignedInRequest, player_page
from accounts.actions import once
from accounts.models import User
from charts.lines import line_chart
from coaching.cards.card import MIN_POSITIONS_TO_LEAD
from coaching.cards.overview import Overview, games_until_check, overview_of
from coaching.cards.periods import PERIODS
from coaching.cards.standings import rolling_rate
from coaching.findings.habit import habit_finding
from coaching.findings.skill import skill_finding
from coaching.reviews.planning import bring_forward
from coaching.reviews.progress import progress_of, retry_stuck_work
from coaching.reviews.tagging import HABITS_BY_KEY
from coaching.skills.profile import profile_of
from coaching.views.skills import week_context

GAMES_A_PAGE = 12
GAMES_FOR_FINDINGS = 100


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
        "positions_to_lead": MIN_POSITIONS_TO_LEAD,
    }
    if overview:
        profile = profile_of(player.pk, overview.window.games())
        context |= week_context(player, profile) | {
            "profile": profile,
            "habit_findings": [
                habit_finding(player, card.habit, overview, profile)
                for card in overview.coaching.numbered
                if card != overview.coaching.lead
            ],
            "skill_findings": [skill_finding(player, skill, overview) for skill in profile.weaknesses],
            "enough_games": GAMES_FOR_FINDINGS,
            "games_until_check": games_until_check(overview.window),
        }
        if lead := overview.coaching.lead:
            newest = overview.decided_by(lead.habit.key)[:1]
            context["lead_finding"] = habit_finding(player, lead.habit, overview, profile, newest)
    return render(request, "coaching/tab_body.html" if refreshing else "coaching/tab.html", context)


@player_page
def habit_page(request: HttpRequest, player: User, habit: str) -> HttpResponse:
    if habit not in HABITS_BY_KEY:
        raise Http404
    overview = requested_overview(request, player)
    ids = overview.decided_by(habit) if overview else []
    page = Paginator(ids, GAMES_A_PAGE).get_page(request.GET.get("page"))
    profile = profile_of(player.pk, overview.window.games()) if overview else None
    context = {
        "player": player,
        "habit": HABITS_BY_KEY[habit],
        "overview": overview,
        "card": overview.coaching.card_for(habit) if overview else None,
        "page": page,
        "finding": habit_finding(player, HABITS_BY_KEY[habit], overview, profile, list(page)),
    }
    if overview:
        context["games_until_check"] = games_until_check(
            overview.window, clocked=HABITS_BY_KEY[habit].needs_clock
        )
        context["chart"] = line_chart(
            rolling_rate(overview.games[::-1], HABITS_BY_KEY[habit]), from_zero=True
        )
    return render(request, "coaching/habit.html", context)


@login_required
@require_POST
@once
def retry_work(request: SignedInRequest) -> HttpResponse:
    retry_stuck_work(request.user.pk)
    return redirect("coaching:tab", request.user.username)


def demo(request: HttpRequest) -> HttpResponse:
    return redirect("coaching:tab", get_object_or_404(User, is_demo=True).username)
