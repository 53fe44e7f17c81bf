"""The goal for ten games: each game against it, its report, and the next one."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, player_page
from accounts.actions import once_in_steps
from accounts.models import User
from accounts.refusal import refusal_as_message
from coaching.cards.overview import focus_of
from coaching.cards.window import choose_window
from coaching.goals.mail import can_be_mailed, request_report
from coaching.goals.plan import end_goal, offer, past_goals, plan_of, set_email, take_goal
from coaching.reviews.tagging import FOCUSES
from coaching.skills.stored import is_judging


@player_page
def plan_page(request: HttpRequest, player: User) -> HttpResponse:
    working, plan, window = is_judging(player.pk), plan_of(player.pk), choose_window(player.pk)
    chosen = focus_of(player.pk)
    context = {
        "player": player,
        "working": working,
        "window": window,
        "plan": plan,
        "focus": FOCUSES[chosen.habit] if chosen else plan and plan.habit,
        "offer": offer(window, plan) if window and (not plan or plan.is_finished) else None,
        "past": past_goals(player.pk),
        "can_be_mailed": can_be_mailed(player),
    }
    return render(request, "skills/plan.html", context)


@login_required
@require_POST
@once_in_steps
def change_goal(request: SignedInRequest) -> HttpResponse:
    player = request.user
    by_email = "by_email" in request.POST and can_be_mailed(player)
    if "take" in request.POST:
        if (window := choose_window(player.pk)) is None:
            raise Http404
        with refusal_as_message(request):
            take_goal(window, request.POST["take"], by_email=by_email)
    elif "end" in request.POST:
        end_goal(player.pk)
    else:
        set_email(player.pk, by_email)
        request_report(player.pk)
    return redirect("skills:plan", player.username)
