"""Entering a game on the board, repairing one that was skipped, and editing or deleting one."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Any

import chess
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.access import SignedInRequest
from accounts.actions import once, once_in_steps
from accounts.refusal import posted
from accounts.versions import saving_form, version_field
from games import aliases
from games.editing import delete_game
from games.entering import Entry, earlier_copy, edit_game, enter_game, game_version, repair_game
from games.models import Game, SkippedGame
from games.notation import board_after, steps
from games.owner import name_key, side_of
from games.pgn.limits import MAX_PLIES
from games.record import RATINGS, Ending, Site, Speed
from games.score_sheet import unread_moves
from games.text import MAX_NAME, MAX_ROUND, MAX_TITLE
from translations.terms import term_choices

RESULTS = [
    ("", _("Choose")),
    ("1-0", _("White won")),
    ("0-1", _("Black won")),
    ("1/2-1/2", _("Drawn")),
    ("*", _("Unfinished")),
]
ENDINGS = [
    (Ending.UNKNOWN, _("Not given")),
    (Ending.RESIGNED, _("Resignation")),
    (Ending.FLAG, _("On time")),
    (Ending.LEFT, _("A player left")),
    (Ending.FORFEIT, _("Forfeit")),
]


def _rating(label: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=RATINGS[0], max_value=RATINGS[-1])


class EntryForm(forms.Form):
    colour = forms.ChoiceField(
        label=_("You played"), choices=[("", _("Choose")), ("white", _("White")), ("black", _("Black"))]
    )
    result = forms.ChoiceField(label=_("Result"), choices=RESULTS)
    white = forms.CharField(label=_("White"), required=False, max_length=MAX_NAME)
    black = forms.CharField(label=_("Black"), required=False, max_length=MAX_NAME)
    white_elo = _rating(_("White's rating"))
    black_elo = _rating(_("Black's rating"))
    ending = forms.TypedChoiceField(
        label=_("How it ended"), choices=ENDINGS, coerce=Ending, required=False, empty_value=Ending.UNKNOWN
    )
    speed = forms.TypedChoiceField(
        label=_("Speed"),
        choices=partial(term_choices, Speed),
        coerce=Speed,
        required=False,
        empty_value=Speed.UNKNOWN,
    )
    date = forms.DateField(
        label=_("Date"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    round = forms.CharField(label=_("Round"), required=False, max_length=MAX_ROUND)
    event = forms.CharField(label=_("Event"), required=False, max_length=MAX_TITLE)
    moves = forms.CharField(required=False, widget=forms.HiddenInput)
    unread = forms.CharField(required=False, widget=forms.HiddenInput)
    version = version_field()

    def clean(self) -> None:
        if self.cleaned_data.get("unread"):
            raise forms.ValidationError(
                _("Some moves of the score sheet are left. Play them, or leave them out.")
            )

    def entry(self) -> Entry:
        given = dict(self.cleaned_data)
        del given["unread"], given["version"]
        return Entry(
            moves=tuple(given.pop("moves").split()), as_white=given.pop("colour") == "white", **given
        )


@login_required
@once_in_steps
def enter(request: SignedInRequest) -> HttpResponse:
    last = request.user.games.filter(site=Site.OTHER).first()
    name = (last.record.white if last.as_white else last.record.black) if last else request.user.username
    initial = {"colour": "white", "white": name, "date": timezone.localdate(), "speed": Speed.CLASSICAL}

    def save(entry: Entry) -> Game:
        known = earlier_copy(request.user.pk, entry)
        game = enter_game(request.user.pk, entry)
        if known:
            messages.info(request, _("You had this game already. It now has the details that you just gave."))
        return game

    return _page(request, initial, chess.STARTING_FEN, save)


@login_required
@once_in_steps
def edit(request: SignedInRequest, pk: int) -> HttpResponse:
    game = get_object_or_404(request.user.games, pk=pk)
    record = game.record
    initial = asdict(record) | {
        "colour": "white" if game.as_white else "black",
        "moves": " ".join(record.moves),
        "version": game_version(game),
    }

    def save(entry: Entry) -> Game:
        edit_game(game, entry, request.POST.get("version", ""))
        return game

    return _page(request, initial, record.start_fen or chess.STARTING_FEN, save, game=game)


@login_required
@once
def delete(request: SignedInRequest, pk: int) -> HttpResponse:
    game = get_object_or_404(request.user.games, pk=pk)
    if request.method != "POST":
        return render(request, "games/delete_game.html", {"player": request.user, "game": game})
    delete_game(game)
    messages.success(request, _("The game is deleted."))
    return redirect("coaching:games", request.user.username)


@login_required
@once_in_steps
def repair(request: SignedInRequest, pk: int) -> HttpResponse:
    skipped = get_object_or_404(SkippedGame, pk=pk, source__player=request.user)
    record = skipped.details.legal_part
    if record is None:
        raise Http404
    names = [skipped.source.owner_name, *aliases.names_of(request.user.pk)]
    as_white = side_of(record, {name_key(name) for name in names})
    initial = asdict(record) | {
        "colour": {True: "white", False: "black", None: ""}[as_white],
        "moves": " ".join(record.moves),
        "unread": " ".join(unread_moves(skipped.details)),
    }
    return _page(
        request, initial, record.start_fen or chess.STARTING_FEN, partial(repair_game, skipped), skipped
    )


def _page(
    request: SignedInRequest,
    initial: dict[str, Any],
    start: str,
    save: Callable[[Entry], Game],
    skipped: SkippedGame | None = None,
    game: Game | None = None,
) -> HttpResponse:
    form = EntryForm(posted(request), initial=initial)
    if form.is_valid():
        with saving_form(form):
            saved = save(form.entry())
            messages.success(request, _("The game is saved."))
            _query_colour(request, form.entry())
            return redirect(saved)
    moves = (form["moves"].value() or "").split()[:MAX_PLIES]
    try:
        board_after(start, moves)
    except ValueError:
        moves = initial.get("moves", "").split()
    sheet = {"start": start, "steps": [asdict(step) for step in steps(start, moves)]}
    context = {"player": request.user, "form": form, "sheet": sheet, "skipped": skipped, "game": game}
    return render(request, "games/enter.html", context)


def _query_colour(request: SignedInRequest, entry: Entry) -> None:
    own, other = (entry.white, entry.black) if entry.as_white else (entry.black, entry.white)
    keys = {name_key(name) for name in (request.user.name, *aliases.names_of(request.user.pk))}
    if name_key(other) in keys and name_key(own) not in keys:
        query = _(
            "It has you playing against %(name)s, your own name. If the colour is wrong, edit the game."
        )
        messages.warning(request, query % {"name": other})
