"""A club night's pages: the coach's desk, and the sheet that everyone sees on the projector or on paper."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.access import SignedInRequest, coached_class
from accounts.actions import once
from accounts.refusal import Refused, posted, refusal_as_message
from play.access import watched_by
from play.forms import clock_field, read_clock
from ratings.ladder import Ladder
from teaching.models import ClubNight
from teaching.nights.results import set_result
from teaching.nights.rounds import pair_round, take_back_round
from teaching.nights.table import Table
from teaching.terms.attendance import came_on

MOST_LISTED = 50
CHOICES = (
    ("1-0", "1–0"),
    ("1/2-1/2", "½–½"),
    ("0-1", "0–1"),
    ("+-", gettext_lazy("Black did not come")),
    ("-+", gettext_lazy("White did not come")),
)


class NightForm(forms.Form):
    name = forms.CharField(max_length=80, label=gettext_lazy("Its name"))
    system = forms.ChoiceField(choices=ClubNight.System.choices, label=gettext_lazy("Pairing"))
    clock = clock_field("600+5")
    for_ladder = forms.BooleanField(
        required=False, initial=True, label=gettext_lazy("Rate its games on the ladder")
    )


@login_required
@once
def night_list(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom, name = coached_class(request.user, pk), _("Club night, %(day)s")
    form = NightForm(
        posted(request), initial={"name": name % {"day": date_format(request.user.today, "j M Y")}}
    )
    if form.is_valid():
        base, increment = read_clock(form.cleaned_data.pop("clock"))
        return redirect(classroom.nights.create(base=base, increment=increment, **form.cleaned_data))
    context = {"classroom": classroom, "form": form, "nights": classroom.nights.all()[:MOST_LISTED]}
    return render(request, "teaching/nights.html", context)


@login_required
@once
def night_page(request: SignedInRequest, pk: int) -> HttpResponse:
    night = get_object_or_404(ClubNight, pk=pk, classroom__coaches=request.user)
    if request.method == "POST":
        with refusal_as_message(request):
            if "delete" in request.POST:
                _delete(night)
                return redirect("teaching:nights", night.classroom_id)
            _act(request, night)
        return redirect(night)
    table = Table(night)
    live = watched_by(request.user).filter(pk__in=night.boards.values("live"))
    watched = set(live.values_list("pk", flat=True))
    context = {
        "classroom": night.classroom,
        "night": night,
        "table": table,
        "choices": CHOICES,
        "watched": watched,
    }
    return render(request, "teaching/night.html", context | _roll(request, table))


@login_required
def night_sheet(request: SignedInRequest, pk: int) -> HttpResponse:
    inside = Q(classroom__coaches=request.user) | Q(classroom__memberships__student=request.user)
    night = get_object_or_404(ClubNight.objects.filter(inside).distinct(), pk=pk)
    return render(request, "teaching/night_sheet.html", {"night": night, "table": Table(night)})


def _act(request: SignedInRequest, night: ClubNight) -> None:
    def numbers(name: str) -> list[int]:
        return [int(one) for one in request.POST.getlist(name) if one.isdecimal() and len(one) < 16]

    if number := numbers("pair"):
        pair_round(request.user, night, number[0], numbers("present"), numbers("on_site"))
    elif number := numbers("take_back"):
        take_back_round(night, number[0])
    elif board := night.boards.filter(pk__in=numbers("board")).first():
        set_result(board, request.POST.get("result", ""))
    else:
        raise Refused(_("That round has been withdrawn meanwhile."))


def _delete(night: ClubNight) -> None:
    if night.boards.exists():
        raise Refused(_("It has rounds. Take them back first."))
    night.delete()


def _roll(request: SignedInRequest, table: Table) -> dict[str, Any]:
    """Who can be paired, ticked as in the last round, or before the first as in today's attendance."""
    ladder = Ladder(table.night.classroom, request.user)
    present = {
        one.student_id for board in table.last_round for one in (board.row.white, board.row.black) if one
    }
    present = present or {*came_on(table.night.classroom, request.user.today)}
    on_site = {one.student_id for one in table.entries.values() if one.on_site}
    return {
        "roll": [
            (pk, name, not present or pk in present, pk in on_site) for pk, name in ladder.names.items()
        ],
        "off_ladder": table.night.classroom.memberships.count() - len(ladder.names),
    }
