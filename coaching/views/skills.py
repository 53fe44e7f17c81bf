"""The Skills page, and the page behind each skill."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from accounts.access import player_page
from accounts.models import User
from coaching.cards.overview import overview_of
from coaching.cards.periods import PERIODS
from coaching.cards.skill_profile import profile_of
from coaching.findings.skill import SkillEvidence, skill_finding
from coaching.views.goal import change_goal, plan_page
from engine.skills.diagnosis import Verdict
from engine.skills.measures import MEASURES_BY_KEY


def window_context(request: HttpRequest, player: User, scale: str = "") -> dict[str, Any]:
    """The template context that every page about a window of games starts from."""
    overview = overview_of(player.pk, request.GET.get("scale", scale), request.GET.get("period", ""))
    return {
        "player": player,
        "overview": overview,
        "profile": profile_of(overview.window) if overview else None,
        "periods": PERIODS.values(),
    }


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
    return render(request, "skills/skills.html", context)


@player_page
def skill_page(request: HttpRequest, player: User, measure: str) -> HttpResponse:
    if measure not in MEASURES_BY_KEY:
        raise Http404
    context = window_context(request, player)
    skill = context["profile"] and context["profile"].skill(measure)
    if skill:
        context |= {
            "skill": skill,
            "finding": skill_finding(player, skill, context["overview"], every_slip=True),
        }
    return render(request, "skills/skill.html", context | {"measure": MEASURES_BY_KEY[measure]})


app_name = "skills"
urlpatterns = [
    path("players/<str:username>/skills/", skills_page, name="skills"),
    path("players/<str:username>/skills/<slug:measure>/", skill_page, name="skill"),
    path("players/<str:username>/plan/", plan_page, name="plan"),
    path("goal/", change_goal, name="goal"),
]
