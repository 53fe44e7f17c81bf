"""A class's leaderboard, its results, and "what if"."""

from urllib.parse import parse_qsl, urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.access import SignedInRequest
from accounts.actions import once, once_in_steps
from accounts.refusal import posted, refusal_on
from ratings import recording
from ratings.forms import MatchForm, RulesForm, shown
from ratings.history import plots_of
from ratings.ladder import coached_ladder, visible_ladder

RESULTS_A_PAGE = 20


@login_required
def leaderboard(request: SignedInRequest, pk: int) -> HttpResponse:
    ladder = visible_ladder(request.user, pk)
    rungs = ladder.standings()
    page = Paginator(ladder.matches, RESULTS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "classroom": ladder.classroom,
        "coaches_it": ladder.classroom.coaches.contains(request.user),
        "rules": ladder.rules,
        "rungs": list(zip(rungs, plots_of(rungs, ladder.rules), strict=True)),
        "page": page,
        "results": [(one, ladder.team_name(one.first), ladder.team_name(one.second)) for one in page],
    }
    return render(request, "ratings/ladder.html", context)


@login_required
@once
def result(request: SignedInRequest, pk: int, match_pk: int | None = None) -> HttpResponse:
    """Record a new one, or correct or delete an old one."""
    ladder = coached_ladder(request.user, pk)
    match = None if match_pk is None else get_object_or_404(ladder.classroom.matches, pk=match_pk)
    if match and "delete" in request.POST:
        recording.delete(ladder, match)
        return redirect("ratings:ladder", pk)
    players = [*match.first, *match.second] if match else []
    names = ladder.names | {player: ladder.team_name([player]) for player in players}
    teams = "teams" in request.GET or len(players) > 2
    initial = match and {name: getattr(match, name) for name in ("day", "first", "second", "result")}
    form = MatchForm(posted(request), names, teams=teams, initial=initial)
    if form.is_valid():
        with refusal_on(form):
            if match:
                recording.correct(ladder, match, form.played())
            else:
                recording.record(ladder, form.played())
            messages.success(request, _("Saved. The ladder has been worked out again."))
            return redirect("ratings:ladder", pk)
    context = {"classroom": ladder.classroom, "form": form, "match": match, "teams": teams}
    return render(request, "ratings/result.html", context)


@login_required
@once_in_steps
def what_if(request: SignedInRequest, pk: int) -> HttpResponse:
    ladder = coached_ladder(request.user, pk)
    form = RulesForm(posted(request) or shown(ladder.rules))
    # What the page showed when it was opened tells this coach's changes from another's since.
    opened_with = request.POST.get("opened_with") or urlencode(shown(ladder.rules))
    context = {"classroom": ladder.classroom, "form": form, "opened_with": opened_with}
    if form.is_valid():
        rules = form.over(ladder.rules, dict(parse_qsl(opened_with)))
        if "adopt" in request.POST:
            ladder.adopt(rules)
            return redirect("ratings:ladder", pk)
        today = {rung.player: rung for rung in ladder.standings()}
        context["rungs"] = [(rung, today[rung.player]) for rung in ladder.standings(rules)]
    return render(request, "ratings/what_if.html", context)
