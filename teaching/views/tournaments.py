"""Uploading a tournament, and saying who its unknown names are."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.access import SignedInRequest, coached_class
from accounts.actions import once_in_steps
from accounts.refusal import posted, refusal_as_message, refusal_on
from games.views.imports import encoding_field
from teaching import tournaments
from teaching.group import Group
from teaching.tournament_names import entrants_of, possible_students


class TournamentForm(forms.Form):
    file = forms.FileField(
        label=_("The tournament's PGN"), error_messages={"empty": _("That file is empty.")}
    )
    encoding = encoding_field()
    for_ladder = forms.BooleanField(
        label=_("Put games between two students on the ladder"), required=False, initial=True
    )


@login_required
@once_in_steps
def upload(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom, form = coached_class(request.user, pk), TournamentForm(posted(request), request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data.pop("file")
        with refusal_on(form, "file"):
            return redirect(
                tournaments.upload(request.user, classroom, file.name, file.file, **form.cleaned_data)
            )
    earlier = classroom.tournaments.filter(coach=request.user).defer("encoded")[:50]
    return render(
        request, "teaching/tournaments.html", {"classroom": classroom, "form": form, "earlier": earlier}
    )


@login_required
@once_in_steps
def tournament_page(request: SignedInRequest, pk: int) -> HttpResponse:
    tournament = get_object_or_404(tournaments.uploaded_by(request.user), pk=pk)
    students = {one.username: one for one in Group(request.user, tournament.classroom).students}
    if "delete" in request.POST:
        tournament.delete()
        return redirect("teaching:tournaments", tournament.classroom_id)
    if "take_back" in request.POST:
        with refusal_as_message(request):
            tournaments.take_back(tournament, request.POST["take_back"])
        return redirect(tournament)
    if request.method == "POST":
        if student := students.get(request.POST.get("student", "")):
            with refusal_as_message(request):
                tournaments.identify(tournament, request.POST.get("name", ""), student)
        return redirect(tournament)
    entrants = entrants_of(tournament)
    context = {
        "classroom": tournament.classroom,
        "tournament": tournament,
        "known": [one for one in entrants if one.student],
        "unknown": [one for one in entrants if not one.student],
        "possible": possible_students(tournament),
        "skipped": tournament.contents[1],
        "students": students.values(),
    }
    return render(request, "teaching/tournament.html", context)
