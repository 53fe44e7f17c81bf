"""Teaching one unit of the course: live, on the projector, on paper, as homework or as one's own lesson."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.access import SignedInRequest
from accounts.actions import once_in_steps
from accounts.refusal import refusal_as_message, refusal_on
from accounts.views.classes import StudentsField
from practice.views.course import known_unit
from teaching.assignments import assign_unit, usual_due
from teaching.group import Group
from teaching.lessons.from_units import lesson_from, slides_of
from teaching.live.leading import start_teaching
from teaching.terms.planning import class_standings
from teaching.views.assignments import DueForm
from teaching.views.dashboard import requested_group


class HomeworkForm(DueForm):
    def __init__(self, request: SignedInRequest, group: Group) -> None:
        asked = request.GET.getlist("for")
        students = [one for one in group.students if not asked or str(one.pk) in asked]
        data = request.POST if "homework" in request.POST else None
        super().__init__(data, initial={"students": students, "due": usual_due()})
        self.fields["students"] = StudentsField(group.students, label=_("For"))


@login_required
@once_in_steps
def teach_unit(request: SignedInRequest, key: str) -> HttpResponse:
    unit, group = known_unit(key), requested_group(request)
    if not group.classroom and len(classes := request.user.coached_classes.all()) == 1:
        group = Group(request.user, classes[0])
    form = HomeworkForm(request, group)
    if form.is_valid():
        with refusal_on(form):
            students = list(form.cleaned_data["students"])
            assignment = assign_unit(unit, group, students, form.cleaned_data["due"])
            if left_out := len(students) - assignment.homework.count():
                messages.info(
                    request, _("Left out, since they have it already: %(count)d.") % {"count": left_out}
                )
            return redirect(assignment)
    elif "copy" in request.POST:
        with refusal_as_message(request):
            return redirect(lesson_from(request.user, unit, group.classroom, to_change=True))
    elif "live" in request.POST and group.classroom:
        with refusal_as_message(request):
            lesson = lesson_from(request.user, unit, group.classroom, to_change=False)
            return redirect("teaching:teach", start_teaching(lesson, group).key)
    context = {
        "unit": unit,
        "group": group,
        "classroom": group.classroom,
        "form": form,
        "pupils": [
            (one.player, one.on(unit)) for one in class_standings(group) if one.on(unit).state != "new"
        ],
    }
    return render(request, "teaching/teach_unit.html", context)


@login_required
def projector(request: SignedInRequest, key: str) -> HttpResponse:
    unit = known_unit(key)
    with refusal_as_message(request):
        page = Paginator(slides_of(unit), 1).get_page(request.GET.get("page"))
        return render(request, "teaching/unit_projector.html", {"unit": unit, "page": page, "slide": page[0]})
    return redirect("teaching:teach_unit", key)


@login_required
def worksheet(request: SignedInRequest, key: str) -> HttpResponse:
    unit = known_unit(key)
    with refusal_as_message(request):
        exercises = [
            {
                "fen": slide.question.fen,
                "white": slide.question.white,
                "question": slide.prompt,
                "choices": slide.question.choices,
                "stars": slide.question.stars,
                "arrows": slide.arrow and f"engine:{slide.arrow}",
                "written_out": [("", slide.answer)],
            }
            for slide in slides_of(unit)
        ]
        back = reverse("teaching:teach_unit", args=[key], query=request.GET)
        context = {"title": unit.title, "back": back, "unit": unit, "exercises": exercises}
        return render(request, "teaching/worksheet.html", context)
    return redirect("teaching:teach_unit", key)
