"""The Classes page, from both sides, and one class's page for its coaches."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts import classes, links
from accounts.access import SignedInRequest, coached_class, students_of
from accounts.actions import once
from accounts.invitations import open_invitations
from accounts.models import User
from accounts.refusal import posted, refusal_as_message, refusal_on
from accounts.sign_up import may_add_people


class ClassForm(forms.Form):
    name = forms.CharField(label=_("Name of the class"), max_length=80)


class StudentsField(forms.ModelMultipleChoiceField[User]):
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, obj: User) -> str:
        return obj.name

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except OverflowError:
            raise forms.ValidationError(self.error_messages["invalid_list"], code="invalid_list") from None


class EnrolForm(forms.Form):
    def __init__(self, students: Any, *args: Any) -> None:
        super().__init__(*args)
        self.fields["students"] = StudentsField(students, label=_("Your other students"))


@login_required
@once
def overview(request: SignedInRequest) -> HttpResponse:
    user, form = request.user, ClassForm(posted(request))
    if form.is_valid():
        with refusal_on(form):
            return redirect(classes.create_class(user, form.cleaned_data["name"]))
    context = {
        "form": form,
        "coach_links": user.coach_links.select_related("coach"),
        "unseen_coaches": links.unseen_coaches(user),
        "memberships": user.memberships.select_related("classroom"),
        "coached": user.coached_classes.annotate(size=Count("memberships")).order_by("name"),
        "student_links": user.student_links.select_related("student").order_by("student__username"),
        "invitations": open_invitations().filter(coach=user, classroom=None),
    }
    return render(request, "accounts/classes.html", context)


@login_required
@once
def class_page(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = coached_class(request.user, pk)
    form = ClassForm(posted(request), initial={"name": classroom.name})
    if form.is_valid():
        classroom.name = form.cleaned_data["name"]
        classroom.save()
        return redirect(classroom)
    members = classes.visible_members(request.user, classroom)
    others = students_of(request.user).exclude(memberships__classroom=classroom)
    context = {
        "classroom": classroom,
        "form": form,
        "members": members,
        "coaches": classes.coaches_in_order(classroom),
        "removable": classes.removable_coaches(classroom, request.user),
        "codeless": members.filter(student__managed_by=request.user, student__code_digest="").count(),
        "may_add_people": may_add_people(request.user),
        "unseen": classroom.memberships.count() - len(members),
        "enrol_form": EnrolForm(others) if others.exists() else None,
        "invitations": open_invitations().filter(classroom=classroom),
    }
    return render(request, "accounts/class.html", context)


@login_required
@require_POST
@once
def enrol(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = coached_class(request.user, pk)
    form = EnrolForm(students_of(request.user), request.POST)
    if form.is_valid():
        with refusal_as_message(request):
            classes.enrol(classroom, form.cleaned_data["students"])
    return redirect(classroom)


@login_required
@require_POST
@once
def stop_coaching(request: SignedInRequest, pk: int) -> HttpResponse:
    classes.stop_coaching(coached_class(request.user, pk), request.user)
    return redirect("accounts:classes")


@login_required
@require_POST
@once
def remove_coach(request: SignedInRequest, pk: int, username: str) -> HttpResponse:
    classroom = coached_class(request.user, pk)
    with refusal_as_message(request):
        classes.remove_coach(classroom, request.user, username)
    return redirect(classroom)


@login_required
@require_POST
@once
def membership(request: SignedInRequest, pk: int) -> HttpResponse:
    """Leave or be taken out of a class, or go on or off its ladder."""
    row = get_object_or_404(classes.memberships_open_to(request.user), pk=pk)
    if "on_ladder" in request.POST:
        with refusal_as_message(request):
            classes.set_on_ladder(row, request.user, request.POST["on_ladder"] == "yes")
    else:
        classes.end_membership(row)
    return redirect("accounts:classes" if row.student == request.user else row.classroom)


@login_required
@require_POST
@once
def end_link(request: SignedInRequest, pk: int) -> HttpResponse:
    with refusal_as_message(request):
        links.end_link(get_object_or_404(links.links_of(request.user), pk=pk), request.user)
    return redirect("accounts:classes")


@login_required
@require_POST
@once
def allow_coach(request: SignedInRequest, username: str) -> HttpResponse:
    links.allow_coach(request.user, username)
    return redirect("accounts:classes")
