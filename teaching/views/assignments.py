"""Setting work and reading the answers; and, for a student, doing it."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts.access import SignedInRequest
from accounts.actions import once, once_in_steps
from accounts.refusal import posted, refusal_as_message, refusal_on
from accounts.views.classes import StudentsField
from practice.course.progress import is_waiting_in
from practice.course.units import course
from practice.starting import practice_url, start_practice
from practice.views.drills import drill_page
from teaching.assignments import (
    HABIT_GOAL,
    assign,
    assignments_of,
    change_due,
    homework_seen_by,
    return_answer,
    usual_due,
    withdraw,
)
from teaching.examples import examples_of
from teaching.group import Group
from teaching.homework import homework_of, unanswered
from teaching.library_topics import LEVELS, library_topics
from teaching.models import SetPosition
from teaching.views.dashboard import requested_group


class DueForm(forms.Form):
    due = forms.DateField(label=_("Due"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))


class AssignmentForm(DueForm):
    habit = forms.ChoiceField(
        label=_("A habit"),
        required=False,
        choices=lambda: [("", _("None: I will choose positions")), *library_topics().items()],
        help_text=format_lazy(_("Each student answers {count} positions."), count=HABIT_GOAL),
    )
    level = forms.TypedChoiceField(
        label=_("From"),
        required=False,
        coerce=int,
        empty_value=None,
        choices=lambda: [
            ("", _("Their own games, and the library at their level")),
            *((level, _("The library, for a rating of %(level)d") % {"level": level}) for level in LEVELS),
        ],
    )
    fens = forms.CharField(
        label=_("Or paste positions, one FEN on each line"),
        required=False,
        max_length=5000,
        widget=forms.Textarea({"rows": 2}),
    )
    title = forms.CharField(label=_("Title (optional)"), max_length=100, required=False)
    field_order = ["habit", "level", "fens", "title", "due"]

    def __init__(self, data: Any, group: Group, initial: dict[str, Any]) -> None:
        defaults = {"students": group.students, "due": usual_due()}
        super().__init__(data, initial=defaults | initial)
        self.fields["students"] = StudentsField(group.students, label=_("For"))


@login_required
def assignment_list(request: SignedInRequest) -> HttpResponse:
    group = requested_group(request)
    seen = Q(homework__student__in=Group(request.user).students)
    counted = assignments_of(group).annotate(
        given=Count("homework", filter=seen),
        finished=Count("homework", filter=seen & Q(homework__finished=True)),
    )
    page = Paginator(counted.order_by("-due", "-id"), 30).get_page(request.GET.get("page"))
    return render(
        request, "teaching/assignments.html", {"group": group, "classroom": group.classroom, "page": page}
    )


@login_required
@once_in_steps
def new_assignment(request: SignedInRequest) -> HttpResponse:
    group, asked = requested_group(request), request.GET
    initial: dict[str, Any] = {name: asked[name] for name in ("habit", "fens") if name in asked}
    if "student" in asked:
        initial["students"] = [one for one in group.students if one.username == asked["student"]]
    form, chosen = AssignmentForm(posted(request), group, initial), request.POST.getlist("chosen")
    if form.is_valid():
        given = form.cleaned_data
        fens = [*filter(str.strip, given["fens"].splitlines()), *chosen]
        with refusal_on(form):
            return redirect(
                assign(
                    group,
                    given["students"],
                    given["due"],
                    given["title"],
                    given["habit"],
                    fens,
                    given["level"],
                )
            )
    context = {
        "group": group,
        "classroom": group.classroom,
        "form": form,
        "chosen": chosen,
        "examples": examples_of(group, ""),
    }
    return render(request, "teaching/new_assignment.html", context)


@login_required
@once
def assignment_page(request: SignedInRequest, pk: int) -> HttpResponse:
    assignment = get_object_or_404(assignments_of(Group(request.user)), pk=pk)
    if "delete" in request.POST:
        withdraw(assignment)
        return redirect("teaching:assignments")
    due = DueForm(request.POST if "due" in request.POST else None, initial={"due": assignment.due})
    if due.is_valid():
        with refusal_on(due, "due"):
            change_due(assignment, due.cleaned_data["due"])
            return redirect(assignment)
    homework = homework_seen_by(request.user, assignment)
    if answer := _number(request.POST.get("answer", "")):
        with refusal_as_message(request):
            return_answer(
                request.user, assignment, answer, request.POST.get("text", ""), again="again" in request.POST
            )
        return redirect(f"{request.path}?answer={answer}#answer-{answer}")
    context = {
        "assignment": assignment,
        "homework": homework,
        "due": due,
        "scoring": assignment.positions.filter(state=SetPosition.State.WAITING).exists(),
        "positions": assignment.positions.exclude(state=SetPosition.State.UNFAIR).select_related("exercise")
        if assignment.topic
        else assignment.positions.select_related("exercise"),
        "opened": homework.filter(Q(answers=opened) | Q(set_again=opened)).first()
        if (opened := _number(request.GET.get("answer", "")))
        else None,
    }
    return render(request, "teaching/assignment.html", context)


@login_required
@once_in_steps
def do_homework(request: SignedInRequest, pk: int) -> HttpResponse:
    homework = get_object_or_404(homework_of(request.user.pk), pk=pk)
    assignment = homework.assignment
    if request.method == "POST" and assignment.habit:
        start_practice(request.user.pk, assignment.habit)
        return redirect(practice_url(assignment.habit))
    if drills := unanswered(homework):
        if (unit := course().units.get(assignment.unit)) and is_waiting_in(unit, drills[0]):
            return redirect("practice:unit", unit.key)
        return drill_page(request, drills[0], request.path, homework=homework)
    preparing = assignment.positions.filter(state=SetPosition.State.WAITING).exists()
    return render(request, "teaching/homework.html", {"homework": homework, "preparing": preparing})


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 18 else 0
