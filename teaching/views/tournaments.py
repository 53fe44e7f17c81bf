"""Uploading a tournament, saying who its unknown names are, and correcting one game."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.access import SignedInRequest, coached_class
from accounts.actions import once, once_in_steps
from accounts.refusal import posted, refusal_as_message, refusal_on
from games.views.imports import encoding_field
from teaching.events import correcting, standings, uploading
from teaching.events.names import entrants_of, possible_students
from teaching.events.publishing import with_seats
from teaching.group import Group
from teaching.models import EventGame

GAMES_A_PAGE = 50
RESULT_CHOICES = [("1-0", "1–0"), ("1/2-1/2", "½–½"), ("0-1", "0–1"), ("*", _("Not finished"))]
SIDES = {"white": True, "black": False}


class TournamentForm(forms.Form):
    file = forms.FileField(
        label=_("The tournament's PGN"), error_messages={"empty": _("That file is empty.")}
    )
    encoding = encoding_field()
    for_ladder = forms.BooleanField(
        label=_("Put games between two students on the ladder"), required=False, initial=True
    )


class GameForm(forms.Form):
    """A correction of an event's game.

    Only what the coach changed is saved, so an old page undoes nothing.
    """

    result = forms.ChoiceField(label=_("Result"), choices=RESULT_CHOICES, show_hidden_initial=True)
    played = forms.BooleanField(
        label=_("It was played"),
        help_text=_("A forfeit scores in the standings, and is not rated."),
        required=False,
        show_hidden_initial=True,
    )
    for_ladder = forms.BooleanField(
        label=_("Rate it on the ladder"), required=False, show_hidden_initial=True
    )

    def __init__(self, data: Any, game: EventGame, group: Group) -> None:
        initial = {"result": game.result, "played": not game.is_unplayed, "for_ladder": game.for_ladder}
        super().__init__(data, initial=initial)
        students = {one.pk: one.name for one in group.students.order_by("first_name", "username")}
        for side, label, seat in zip(SIDES, (_("White"), _("Black")), game.seats, strict=True):
            hidden = (
                {seat.student_id: seat.name} if seat.student_id and seat.student_id not in students else {}
            )
            self.fields[side] = forms.TypedChoiceField(
                label=label,
                help_text=_("In the file: %(name)s") % {"name": seat.name_in_file},
                choices=[("", _("Not a student")), *(students | hidden).items()],
                coerce=int,
                empty_value=None,
                required=False,
                initial=seat.student_id,
                show_hidden_initial=True,
            )
        self.order_fields(SIDES)

    def save(self, game: EventGame) -> None:
        changed = {name: self.cleaned_data[name] for name in self.changed_data}
        seated = {white: changed.pop(side) for side, white in SIDES.items() if side in changed}
        correcting.correct_game(game, seated, **changed)


@login_required
@once_in_steps
def upload(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom, form = coached_class(request.user, pk), TournamentForm(posted(request), request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data.pop("file")
        with refusal_on(form, "file"):
            return redirect(
                uploading.upload(request.user, classroom, file.name, file.file, **form.cleaned_data)
            )
    page = Paginator(with_seats(classroom.event_games.all()), GAMES_A_PAGE).get_page(request.GET.get("page"))
    waiting = with_seats(standings.waiting_games(classroom))[:GAMES_A_PAGE]
    context = {
        "classroom": classroom,
        "form": form,
        "earlier": classroom.tournaments.defer("encoded")[:50],
        "waiting": standings.shown(classroom, (game for game in waiting if not game.is_unplayed)),
        "page": page,
        "games": standings.shown(classroom, page),
    }
    return render(request, "teaching/tournaments.html", context)


@login_required
@once
def tournament_page(request: SignedInRequest, pk: int) -> HttpResponse:
    tournament = get_object_or_404(uploading.files_open_to(request.user), pk=pk)
    classroom = tournament.classroom
    students = Group(request.user, classroom).students
    if "delete" in request.POST:
        tournament.delete()
        return redirect("teaching:tournaments", classroom.pk)
    if request.method == "POST":
        with refusal_as_message(request):
            if "take_back" in request.POST:
                correcting.take_back(classroom, tournament.games.all(), request.POST["take_back"], students)
            elif student := {one.username: one for one in students}.get(request.POST.get("student", "")):
                correcting.identify(classroom, request.POST.get("name", "").replace("\0", ""), student)
        return redirect(tournament)
    if waiting := uploading.waiting_of(tournament):
        shown = {"classroom": classroom, "tournament": tournament, "waiting": waiting}
        return render(request, "teaching/tournament_waiting.html", shown)
    entrants = entrants_of(with_seats(tournament.games.all()), students)
    games = standings.games_of_its_events(tournament)
    page = Paginator(games, GAMES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "classroom": classroom,
        "tournament": tournament,
        "known": [one for one in entrants if one.student],
        "unknown": [one for one in entrants if not one.student],
        "possible": possible_students(classroom, entrants, students),
        "lookalikes": standings.lookalikes(tournament)[:GAMES_A_PAGE],
        "skipped": tournament.skipped,
        "students": students,
        "standings": standings.standings_of(games),
        "page": page,
        "games": standings.shown(classroom, page),
    }
    return render(request, "teaching/tournament.html", context)


@login_required
@once
def game_page(request: SignedInRequest, pk: int) -> HttpResponse:
    game = get_object_or_404(EventGame, pk=pk, classroom__coaches=request.user)
    form = GameForm(posted(request), game, Group(request.user, game.classroom))
    is_removal = "remove" in request.POST or "restore" in request.POST
    if is_removal or form.is_valid():
        with refusal_on(form):
            if is_removal:
                correcting.correct_game(game, {}, removed="remove" in request.POST)
            else:
                form.save(game)
            messages.success(request, _("Saved. The ladder, the standings and the students' games follow."))
            return redirect(game)
    [row] = standings.shown(game.classroom, [game])
    context = {
        "classroom": game.classroom,
        "game": game,
        "row": row,
        "form": form,
        "file": game.files.first(),
    }
    return render(request, "teaching/event_game.html", context)
