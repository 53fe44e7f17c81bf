"""A class on the course: the grid, a term's plan, a meeting, certificates and reports for parents."""

import datetime as dt
from html import escape
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _

from accounts.access import SignedInRequest, coached_class, player_page
from accounts.actions import once
from accounts.models import User
from accounts.refusal import refusal_as_message, refusal_on
from practice.course.standing import LevelStanding, Standing, standing_of
from practice.course.units import course
from teaching.group import Group
from teaching.models import Meeting, Term
from teaching.terms import planning
from teaching.terms.attendance import attendance_of, take_attendance
from teaching.terms.grid import cells_of
from teaching.terms.reports import reports_on

USUAL_WEEKS = 10
FARTHEST = dt.timedelta(days=3650)


class DayForm(forms.Form):
    day = forms.DateField(label=_("Day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))

    def clean_day(self) -> dt.date:
        day: dt.date = self.cleaned_data["day"]
        if abs(day - dt.date.today()) > FARTHEST:
            raise forms.ValidationError(_("That is more than ten years away."))
        return day


class MoveForm(DayForm):
    with_later = forms.BooleanField(
        label=_("Move the later meetings as far, as for a holiday"), required=False
    )


class LevelsForm(forms.Form):
    """A level for each pupil. Each field also sends what it showed, so that only changes are taken."""

    def add_pupils(self, levels: dict[User, int]) -> None:
        choices = [(one.number, f"{one.number}: {one.title}") for one in course().levels]
        for pupil, level in levels.items():
            self.fields[f"level_{pupil.pk}"] = forms.TypedChoiceField(
                label=pupil.name,
                choices=choices,
                coerce=int,
                initial=level,
                required=False,
                show_hidden_initial=True,
            )

    def pupils(self) -> list[SafeString]:
        """Each pupil's label and list. Django's widgets would render a thousand templates for a class."""
        return [_level_list(field) for field in self if field.name.startswith("level_")]

    def changes(self) -> dict[int, int]:
        chosen = (name for name in self.changed_data if name.startswith("level_") and self.cleaned_data[name])
        return {int(name.removeprefix("level_")): self.cleaned_data[name] for name in chosen}


def _level_list(field: forms.BoundField) -> SafeString:
    chosen, sent = str(field.value()), field.form.data
    options = "".join(
        f'<option value="{number}"{" selected" * (str(number) == chosen)}>{escape(title)}</option>'
        for number, title in field.field.choices  # type: ignore[attr-defined]
    )
    return format_html(
        '<label for="id_{0}">{1}:</label><select name="{0}" id="id_{0}">{2}</select>'
        '<input type="hidden" name="initial-{0}" value="{3}" id="initial-id_{0}">{4}',
        field.name,
        field.label,
        mark_safe(options),
        sent.get(field.html_initial_name, field.initial),
        field.errors or "",
    )


class TitleForm(forms.Form):
    title = forms.CharField(label=_("Name"), max_length=80)


class TermForm(LevelsForm, TitleForm, DayForm):
    weeks = forms.IntegerField(label=_("Weeks"), min_value=1, max_value=planning.MOST_MEETINGS)


class UnitForm(forms.Form):
    def __init__(self, data: Any, groups: list[int]) -> None:
        super().__init__(data)
        units = [(level.title, [(unit.key, unit.title) for unit in level.units]) for level in course().levels]
        named = [(one, _("Group %(number)d") % {"number": one}) for one in groups]
        self.fields["unit"] = forms.ChoiceField(label=_("Unit"), choices=units)
        self.fields["group"] = forms.TypedChoiceField(
            label=_("For"), coerce=int, choices=[(planning.EVERYONE, _("Everyone")), *named]
        )


@login_required
def grid(request: SignedInRequest, pk: int) -> HttpResponse:
    group = Group(request.user, coached_class(request.user, pk))
    pupils = planning.class_standings(group)
    context = {
        "levels": course().levels,
        "pupils": [(one, cells_of(one)) for one in pupils],
        "stuck": [(one.player, one.on(unit)) for one in pupils for unit in one.stuck],
        "has_certificates": any(level.finished for one in pupils for level in one.levels),
    }
    return _page(request, "grid", group, context)


@login_required
@once
def terms(request: SignedInRequest, pk: int) -> HttpResponse:
    """Leads to the class's newest term, or plans one."""
    classroom = coached_class(request.user, pk)
    group, is_sent = Group(request.user, classroom), request.method == "POST"
    if not is_sent and "new" not in request.GET and (newest := classroom.terms.first()):
        return redirect(newest)
    title = _("Term %(number)d") % {"number": classroom.terms.count() + 1}
    initial = {"title": title, "day": request.user.today, "weeks": USUAL_WEEKS}
    form = TermForm(request.POST if is_sent else None, initial=initial)
    form.add_pupils({one.player: one.level for one in planning.class_standings(group)})
    if form.is_valid():
        with refusal_on(form):
            given = form.cleaned_data
            return redirect(
                planning.plan_term(group, given["title"], given["day"], given["weeks"], form.changes())
            )
    return _page(request, "new_term", group, {"form": form})


@login_required
@once
def term_page(request: SignedInRequest, pk: int) -> HttpResponse:
    term = get_object_or_404(Term, pk=pk, classroom__coaches=request.user)
    group, today = Group(request.user, term.classroom), request.user.today
    if "delete" in request.POST:
        term.delete()
        return redirect("teaching:terms", term.classroom_id)
    title = TitleForm(_sent(request, "rename"), initial={"title": term.title})
    if title.is_valid():
        Term.objects.filter(pk=pk).update(title=title.cleaned_data["title"])
        return redirect(term)
    groups = planning.groups_of(term, planning.class_standings(group))
    levels, day = LevelsForm(_sent(request, "regroup")), DayForm(_sent(request, "add"))
    levels.add_pupils({one.player: level for level, members in groups.items() for one in members})
    if levels.is_valid():
        planning.regroup(group, term, levels.changes(), today)
        return redirect(term)
    if day.is_valid():
        with refusal_on(day, "day"):
            return redirect(planning.add_meeting(term, day.cleaned_data["day"]))
    weeks, came = planning.weeks_of(term, groups), attendance_of(term)
    pupils = [one.player for members in groups.values() for one in members]
    held = [week.meeting for week in weeks if any(week.meeting.pk in came[one.pk] for one in pupils)]
    context = {
        "term": term,
        "weeks": weeks,
        "current": next((week for week in weeks if week.meeting.day >= today), None),
        "groups": groups,
        "levels": levels,
        "day": day,
        "title": title,
        "held": held,
        "register": [(one, [came[one.pk].get(meeting.pk) for meeting in held]) for one in pupils],
    }
    return _page(request, "term", group, context)


@login_required
@once
def meeting_page(request: SignedInRequest, pk: int) -> HttpResponse:
    meeting = get_object_or_404(Meeting, pk=pk, term__classroom__coaches=request.user)
    term, sent = meeting.term, request.POST
    pupils = planning.class_standings(group := Group(request.user, term.classroom))
    groups = planning.groups_of(term, pupils)
    unit, move = (
        UnitForm(_sent(request, "plan"), list(groups)),
        MoveForm(_sent(request, "move"), initial={"day": meeting.day}),
    )
    if "delete" in sent:
        meeting.delete()
        return redirect(term)
    if move.is_valid():
        with refusal_on(move, "day"):
            planning.move_meeting(meeting, **move.cleaned_data)
            return redirect(term)
    elif unit.is_valid():
        with refusal_as_message(request):
            planning.plan_unit(meeting, course().units[unit.cleaned_data["unit"]], unit.cleaned_data["group"])
        return redirect(meeting)
    elif "remove" in sent:
        meeting.planned.filter(pk__in=_ids(request, "remove")).delete()
        return redirect(meeting)
    elif "attendance" in sent:
        listed = [one.player for one in pupils if one.player.pk in _ids(request, "listed")]
        take_attendance(meeting, listed, _ids(request, "came"), _ids(request, "was"))
        messages.success(request, _("Attendance is saved."))
        return redirect(meeting)
    elif "clear" in sent:
        meeting.presences.filter(student__in=group.students).delete()
        return redirect(meeting)
    came = dict(meeting.presences.values_list("student", "came"))
    context = {
        "term": term,
        "meeting": meeting,
        "week": next(week for week in planning.weeks_of(term, groups) if week.meeting == meeting),
        "register": [(one.player, came.get(one.player.pk)) for one in pupils],
        "is_taken": any(one.player.pk in came for one in pupils),
        "unit_form": unit,
        "move": move,
    }
    return _page(request, "meeting", group, context)


@login_required
def term_reports(request: SignedInRequest, pk: int) -> HttpResponse:
    term = get_object_or_404(Term, pk=pk, classroom__coaches=request.user)
    reports = reports_on(planning.class_standings(Group(request.user, term.classroom)), term)
    return render(request, "teaching/parents_reports.html", {"term": term, "reports": reports})


@player_page
def parents_report(request: HttpRequest, player: User) -> HttpResponse:
    """It is of the newest term in a class that the viewer shares with the player."""
    shared = Term.objects.filter(classroom__memberships__student=player)
    term = (shared if request.user == player else shared.filter(classroom__coaches=request.user.pk)).first()
    context = {"player": player, "term": term, "reports": reports_on([standing_of(player)], term)}
    return render(request, "teaching/parents_reports.html", context)


@login_required
def class_certificates(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = coached_class(request.user, pk)
    earned = _earned(planning.class_standings(Group(request.user, classroom)))
    since = DayForm(request.GET if request.GET.get("day") else None)
    if since.is_valid():
        day = since.cleaned_data["day"]
        earned = [pair for pair in earned if (at := pair[1].finished) and timezone.localdate(at) >= day]
    context = {"classroom": classroom, "earned": earned, "since": since}
    return render(request, "teaching/certificates.html", context)


@player_page
def certificate(request: HttpRequest, player: User, level: int) -> HttpResponse:
    if course().level(level) is None:
        raise Http404
    earned = [pair for pair in _earned([standing_of(player)]) if pair[1].level.number == level]
    return render(request, "teaching/certificates.html", {"player": player, "earned": earned})


def _earned(pupils: list[Standing]) -> list[tuple[User, LevelStanding]]:
    return [(one.player, level) for one in pupils for level in one.levels if level.finished]


def _page(request: HttpRequest, name: str, group: Group, context: dict[str, Any]) -> HttpResponse:
    return render(request, f"teaching/{name}.html", {"group": group, "classroom": group.classroom, **context})


def _sent(request: HttpRequest, button: str) -> Any:
    return request.POST if button in request.POST else None


def _ids(request: HttpRequest, name: str) -> set[int]:
    return {int(text) for text in request.POST.getlist(name) if text.isdecimal() and len(text) < 18}
