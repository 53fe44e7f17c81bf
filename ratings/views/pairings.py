"""Today's round, and making the next."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access import SignedInRequest
from accounts.actions import once_in_steps
from accounts.refusal import Refused, posted, refusal_as_message, refusal_on
from ratings import rounds
from ratings.forms import PresentForm
from ratings.ladder import Ladder, coached_ladder
from ratings.models import RESULT_CHOICES
from ratings.trueskill import Result


class BoardForm(forms.Form):
    board = forms.IntegerField(min_value=1, max_value=2**62)
    result = forms.ChoiceField(choices=RESULT_CHOICES)


@login_required
@once_in_steps
def pairings(request: SignedInRequest, pk: int) -> HttpResponse:
    """With the players in the query, the pairings are only shown."""
    ladder = coached_ladder(request.user, pk)
    if "board" in request.POST or "withdraw" in request.POST:
        with refusal_as_message(request):
            _change_round(request, ladder)
        return redirect("ratings:pairings", pk)
    current = rounds.latest_round(ladder)
    form = PresentForm(posted(request) or request.GET or None, ladder.names)
    context = {"classroom": ladder.classroom, "form": form, "current": current, "results": RESULT_CHOICES}
    if current:
        form.initial["present"] = list(current.present)
    if form.is_valid():
        with refusal_on(form):
            present, teams = form.cleaned_data["present"], "teams" in form.data
            if request.method == "POST":
                return _start_round(request, ladder, present, teams=teams)
            proposals, resting = ladder.propose(present, teams=teams)
            context |= {"proposals": proposals, "resting": resting}
    return render(request, "ratings/pairings.html", context)


def _start_round(
    request: SignedInRequest, ladder: Ladder, present: list[int], *, teams: bool
) -> HttpResponse:
    """The answer to the question names the round that was asked about, so it gives up no later one."""
    last = ladder.classroom.rounds.first()
    try:
        agreed = last is not None and request.POST.get("replace") == str(last.pk)
        rounds.start_round(ladder, present, teams=teams, replace=agreed)
    except rounds.Unfinished as question:
        context = {
            "classroom": ladder.classroom,
            "question": question,
            "last": last,
            "present": present,
            "teams": teams,
        }
        return render(request, "ratings/unfinished.html", context)
    return redirect("ratings:pairings", ladder.classroom.pk)


def _change_round(request: SignedInRequest, ladder: Ladder) -> None:
    form, withdrawn = BoardForm(request.POST), request.POST.get("withdraw", "")
    if withdrawn.isdecimal() and len(withdrawn) < 18:
        ladder.classroom.rounds.filter(pk=withdrawn).delete()
    elif form.is_valid():
        try:
            rounds.record_board(ladder, form.cleaned_data["board"], Result(form.cleaned_data["result"]))
        except Refused as error:
            raise Refused(_("Not saved. %(why)s") % {"why": error}) from None
    else:
        raise Refused(_("Not saved. Choose a result."))
