"""One student's lessons, homework and conversations."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, students_of, visible_player
from accounts.actions import once
from accounts.refusal import posted, refusal_on
from coaching.reviews.variations import lines_without_a_game
from teaching.assignments import assignments_of
from teaching.group import Group
from teaching.homework import homework_of
from teaching.lesson_log import entries_removable_by, log_of, write_entry
from teaching.live.questions import past_answers
from teaching.notes import logged_notes

SHOWN = 20


class EntryForm(forms.Form):
    day = forms.DateField(
        label=_("Day"), initial=timezone.localdate, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    text = forms.CharField(
        label=_("What you did, and what comes next"),
        max_length=2000,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("The student and their other coaches can read this."),
    )


@login_required
@once
def log_page(request: SignedInRequest, username: str) -> HttpResponse:
    student, form = visible_player(request.user, username), EntryForm(posted(request))
    coaches = students_of(request.user).contains(student)
    if form.is_bound and not coaches:
        raise Http404
    if form.is_valid():
        with refusal_on(form):
            write_entry(request.user, student, **form.cleaned_data)
            return redirect("teaching:log", username)
    lines = lines_without_a_game(request.user).filter(player=student).defer("pgn")
    context = {
        "player": student,
        "form": form if coaches else None,
        "page": Paginator(log_of(student), SHOWN).get_page(request.GET.get("page")),
        "homework": homework_of(student.pk).reverse()[:SHOWN],
        "own_assignments": set(assignments_of(Group(request.user)).values_list("pk", flat=True)),
        "notes": Paginator(logged_notes(request.user, student), SHOWN).get_page(request.GET.get("notes")),
        "lines": Paginator(lines, SHOWN).get_page(request.GET.get("lines")),
        "answers": Paginator(past_answers([student]).reverse(), SHOWN).get_page(request.GET.get("answers")),
    }
    return render(request, "teaching/log.html", context)


@login_required
@require_POST
@once
def remove_entry(request: SignedInRequest, pk: int) -> HttpResponse:
    entry = get_object_or_404(entries_removable_by(request.user), pk=pk)
    entry.delete()
    return redirect("teaching:log", entry.student.username)
