"""The Skills page, the page behind each skill, and the week's plan."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, player_page
from accounts.actions import once_in_steps
from accounts.models import User
from accounts.refusal import refusal_as_message
from coaching.cards.overview import Overview, overview_of
from coaching.cards.periods import PERIODS
from coaching.findings.skill import SkillEvidence, skill_finding
from coaching.goals.mail import can_be_mailed, request_report
from coaching.goals.plan import end_goal, offers, past_goals, plan_of, set_email, take_goal
from coaching.skills.profile import Profile, profile_of
from engine.skills.diagnosis import Verdict
from engine.skills.measures import MEASURES_BY_KEY

OTHER_GOALS = 3


def window_context(request: HttpRequest, player: User, scale: str = "") -> dict[str, Any]:
    """The template context that every page about a window of games starts from."""
    overview = overview_of(player.pk, request.GET.get("scale", scale), request.GET.get("period", ""))
    return {
        "player": player,
        "overview": overview,
        "profile": _profile(overview),
        "periods": PERIODS.values(),
    }


def week_context(player: User, profile: Profile | None) -> dict[str, Any]:
    """The template context for the week's goal: the one in hand, or else the first on offer."""
    plan = plan_of(player.pk)
    goals = offers(player.pk, profile, None) if profile and not plan else []
    return {"plan": plan, "offer": next(iter(goals), None)}


@player_page
def skills_page(request: HttpRequest, player: User) -> HttpResponse:
    context = window_context(request, player)
    skills = context["profile"].skills if context["profile"] else []
    by_size = sorted(skills, key=lambda skill: -skill.standing_out)
    context["weaknesses"], context["strengths"], context["typical"] = (
        [
            SkillEvidence(skill)
            for skill in (skills if verdict == Verdict.TYPICAL else by_size)
            if skill.verdict == verdict
        ]
        for verdict in Verdict
    )
    return render(request, "skills/skills.html", context | week_context(player, context["profile"]))


@player_page
def skill_page(request: HttpRequest, player: User, measure: str) -> HttpResponse:
    if measure not in MEASURES_BY_KEY:
        raise Http404
    context = window_context(request, player)
    skill = context["profile"] and context["profile"].skill(measure)
    if skill:
        goals = offers(player.pk, context["profile"], plan_of(player.pk))
        context |= {
            "skill": skill,
            "finding": skill_finding(player, skill, context["overview"], every_slip=True),
            "goal": next((goal for goal in goals if goal.measure.key == measure), None),
        }
    return render(request, "skills/skill.html", context | {"measure": MEASURES_BY_KEY[measure]})


@player_page
def plan_page(request: HttpRequest, player: User) -> HttpResponse:
    plan = plan_of(player.pk)
    context = window_context(request, player, plan.taken.scale if plan else "")
    goals = offers(player.pk, context["profile"], plan) if context["profile"] else []
    goals.sort(key=lambda goal: goal.measure.key != request.GET.get("goal"))
    working_on_one = plan and not plan.is_finished
    context |= {
        "plan": plan,
        "offer": None if working_on_one else next(iter(goals), None),
        "others": (goals if working_on_one else goals[1:])[:OTHER_GOALS],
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
    if measure := request.POST.get("take"):
        context = window_context(request, player)
        if context["overview"] is None:
            raise Http404
        with refusal_as_message(request):
            take_goal(context["overview"], context["profile"], measure, by_email=by_email)
    elif "end" in request.POST:
        end_goal(player.pk)
    else:
        set_email(player.pk, by_email)
        request_report(player.pk)
    return redirect("skills:plan", player.username)


def _profile(overview: Overview | None) -> Profile | None:
    return profile_of(overview.window.player_id, overview.window.games()) if overview else None


app_name = "skills"
urlpatterns = [
    path("players/<str:username>/skills/", skills_page, name="skills"),
    path("players/<str:username>/skills/<slug:measure>/", skill_page, name="skill"),
    path("players/<str:username>/plan/", plan_page, name="plan"),
    path("goal/", change_goal, name="goal"),
]
