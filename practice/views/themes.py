"""Practice on one theme, for as long as the player likes."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import SignedInRequest
from accounts.actions import once
from engine.reasons.patterns import PATTERNS
from jobs.owed import job_for
from practice.day import day_of
from practice.models import SideTopic
from practice.starting import start_theme
from practice.views.drills import drill_page


@login_required
@once
def theme(request: SignedInRequest, pattern: str) -> HttpResponse:
    """A POST starts on it. The page polls while a position is prepared, and then reloads."""
    if pattern not in PATTERNS:
        raise Http404
    player = request.user
    if request.method == "POST":
        start_theme(player.pk, pattern)
        return redirect("practice:theme", pattern)
    started = SideTopic.objects.filter(pk=player.pk, theme=pattern).exists()
    # The job is read first: if it has ended, the day below holds all that it prepared.
    preparing = job_for("drills", player.pk) if started else None
    drill = day_of(player, theme=pattern).next
    if "HX-Request" in request.headers:
        waiting = preparing and not preparing.error and not drill
        return HttpResponse(status=204) if waiting else HttpResponseClientRefresh()
    if drill:
        return drill_page(request, drill, request.path, theme=PATTERNS[pattern])
    context = {"player": player, "theme": PATTERNS[pattern], "started": started, "preparing": preparing}
    return render(request, "practice/theme.html", context)
