"""The Practice page."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Count, Min
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import SignedInRequest
from accounts.actions import once_in_steps
from accounts.downloads import pgn_download
from coaching.cards.overview import focus_of
from coaching.forecasts.rating import rounded
from coaching.reviews.tagging import FOCUSES, TOPICS, UNTAGGED
from coaching.views.tab import requested_overview
from engine.habits import HABITS
from jobs.owed import job_for
from practice.api.replies import DrillQuestion
from practice.course.units import course
from practice.day import DAY_SECONDS, Day, day_of
from practice.download import practice_pgn
from practice.drills import ask, drills_of
from practice.library.choosing import level_of
from practice.models import Exercise, Schedule
from practice.starting import practice_url, start_practice
from practice.themes import themes_for
from practice.views.lines import line_page


@login_required
def practice(request: SignedInRequest) -> HttpResponse:
    player = request.user
    # The job is read first: if it has ended, the day below holds all that it prepared.
    preparing = job_for("drills", player.pk)
    day = day_of(player, topic := _topic(request))
    if "more" in request.GET or not day.is_full:
        if day.line:
            return line_page(request, day.line, day, reverse("practice:practice"))
        if day.next:
            return drill_page(request, day.next, practice_url(topic), day=None if topic else day)
    chosen, choices = focus_of(player.pk), _choices(request)
    suggested = choices["overview"] and choices["overview"].coaching.focus
    context = {
        "player": player,
        "day": day,
        "topic": topic,
        "focus": FOCUSES[chosen.habit] if chosen else suggested,
        "has_begun": topic or (chosen and chosen.begun),
        "preparing": preparing,
        **choices,
        "totals": drills_of(player.pk)
        .filter(exercise__quiet=False, exercise__course_key=None)
        .aggregate(positions=Count("pk"), next_due=Min("due")),
    }
    return render(request, "practice/practice.html", context)


@login_required
def status(request: SignedInRequest) -> HttpResponse:
    """Polled while positions are prepared: reloads the page once one is ready or none will be."""
    preparing = job_for("drills", request.user.pk)
    waiting = preparing and not preparing.error and not day_of(request.user, _topic(request)).next
    return HttpResponse(status=204) if waiting else HttpResponseClientRefresh()


@login_required
def one_drill(request: SignedInRequest, pk: int) -> HttpResponse:
    return drill_page(request, get_object_or_404(drills_of(request.user.pk), pk=pk))


@login_required
@require_POST
@once_in_steps
def start(request: SignedInRequest, habit: str) -> HttpResponse:
    if habit not in FOCUSES:
        raise Http404
    start_practice(request.user.pk, habit)
    return redirect(practice_url("" if "today" in request.POST else habit))


@login_required
def choose(request: SignedInRequest) -> HttpResponse:
    context = {"player": request.user, **_choices(request)}
    return render(request, "practice/choose_habit.html", context)


@login_required
def download(request: SignedInRequest) -> HttpResponse:
    return pgn_download(practice_pgn(request.user.pk), "elocoach-practice")


def drill_page(
    request: SignedInRequest, drill: Schedule, next_url: str = "", *, day: Day | None = None, **more: object
) -> HttpResponse:
    asked = {
        **more,
        "player": request.user,
        "next_url": next_url or reverse("practice:practice"),
        "question": DrillQuestion(ask(drill)).data,
    }
    if drill.exercise.source == Exercise.Source.COURSE:
        return render(request, "course/task.html", {**asked, "unit": course().units.get(drill.exercise.unit)})
    context = {
        **asked,
        "day": day or day_of(request.user),
        "day_seconds": DAY_SECONDS,
        "habit": TOPICS.get(drill.exercise.habit),
        "is_follow_up": drill.follows_id and not drill.answered_on,
        "rating": rounded(level_of(request.user.pk)),
    }
    return render(request, "practice/drill.html", context)


def _topic(request: SignedInRequest) -> str:
    topic = request.GET.get("topic", "")
    return topic if topic in FOCUSES else ""


def _choices(request: SignedInRequest) -> dict[str, Any]:
    """The habits with positions from the player's own losses, then all the others, and the themes."""
    overview = requested_overview(request, request.user)
    cards = [card for card in overview.coaching.cards if card.positions] if overview else []
    own = {card.habit.key for card in cards}
    untagged = overview.coaching.untagged_losses if overview else 0
    others = [habit for habit in HABITS if habit.key not in own]
    return {
        "overview": overview,
        "cards": cards,
        "untagged": untagged and UNTAGGED,
        "others": others,
        "themes": themes_for(request.user.pk),
    }
