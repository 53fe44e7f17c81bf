"""The dashboard, its CSV, the projector, and one student's printable report."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from accounts.access import SignedInRequest, player_page
from accounts.downloads import csv_download
from accounts.models import User
from charts.lines import line_chart
from coaching.cards.moments import newest_of_each
from coaching.reviews.tagging import habit_choices
from coaching.views.tab import requested_overview
from practice.day import practice_attempts
from teaching.examples import examples_of
from teaching.group import Group, group_of
from teaching.heat import heat_map
from teaching.homework import homework_of
from teaching.live.attending import taught_by, under_way
from teaching.models import Note
from teaching.notes import news_for_coach
from teaching.roster import ORDERS, Student, roster_of, sifted
from teaching.spreadsheet import roster_csv

REPORT_CARDS = 3
NEWS_SHOWN = 10


class RosterFilter(forms.Form):
    name = forms.CharField(label=_("Name"), required=False, max_length=100)
    habit = forms.ChoiceField(
        label=_("Has a card for"),
        required=False,
        choices=lambda: [("", _("Any habit")), *habit_choices()],
    )
    attention = forms.BooleanField(label=_("Needs attention"), required=False)
    sort = forms.ChoiceField(choices=[(key, key) for key in ORDERS], required=False, widget=forms.HiddenInput)

    def apply(self, roster: list[Student]) -> list[Student]:
        self.is_valid()
        return sifted(roster, **self.cleaned_data)


def requested_group(request: SignedInRequest) -> Group:
    return group_of(request.user, request.GET.get("classroom"))


@login_required
def dashboard(request: SignedInRequest) -> HttpResponse:
    group, form = requested_group(request), RosterFilter(request.GET)
    roster = roster_of(group)
    shown = form.apply(roster)
    context = {
        "group": group,
        "classroom": group.classroom,
        "form": form,
        "size": len(roster),
        "students": shown,
        "needing": sum(bool(one.concerns) for one in shown),
        "practising": sum(bool(one.practised) for one in shown),
        "heat": heat_map(shown),
        "mostly_without_cards": 2 * sum(bool(one.shares) for one in roster) < len(roster),
        "news": news_for_coach(request.user, group.students)[:NEWS_SHOWN],
        "teaching_now": under_way(taught_by(request.user)),
        "codeless": group.students.filter(managed_by=request.user, code_digest="").count(),
    }
    return render(request, "teaching/dashboard.html", context)


@login_required
def spreadsheet(request: SignedInRequest) -> HttpResponse:
    roster = RosterFilter(request.GET).apply(roster_of(requested_group(request)))
    return csv_download(roster_csv(roster), "elocoach-students")


@login_required
def projector(request: SignedInRequest) -> HttpResponse:
    group = requested_group(request)
    heat = heat_map(roster_of(group))
    asked = [column for column in heat.columns if column.habit.key == request.GET.get("habit")]
    shared = asked[0] if asked else heat.topic
    examples = examples_of(group, shared.habit.key) if shared else []
    context = {
        "group": group,
        "classroom": group.classroom,
        "heat": heat,
        "shared": shared,
        "page": Paginator(examples, 1).get_page(request.GET.get("page")),
    }
    return render(request, "teaching/projector.html", context)


@player_page
def report(request: HttpRequest, player: User) -> HttpResponse:
    overview = requested_overview(request, player)
    attempts = practice_attempts().filter(player=player)
    context: dict[str, object] = {
        "player": player,
        "overview": overview,
        "practised": attempts.count(),
        "correct": attempts.filter(correct=True).count(),
        "homework": homework_of(player.pk).reverse()[:8],
        "notes": Note.objects.filter(game__player=player).select_related("author", "game").reverse()[:5],
    }
    if overview:
        top = overview.coaching.focus_card
        others = [card for card in overview.coaching.numbered if card != top]
        cards = ([top, *others] if top else others)[:REPORT_CARDS]
        context |= {
            "cards": list(
                zip(cards, newest_of_each(overview.decided_by(card.habit.key) for card in cards), strict=True)
            ),
            "chart": line_chart(
                [(game.started, game.rating) for game in overview.games[::-1] if game.rating]
            ),
        }
    return render(request, "teaching/report.html", context)
