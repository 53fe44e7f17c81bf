"""One game on a board: its review, a deeper look, corrections and export."""

from typing import cast

import msgspec
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import SignedInRequest, may_act_for
from accounts.actions import once, once_in_steps
from accounts.downloads import pgn_download
from accounts.models import User
from accounts.refusal import refusal_as_message
from coaching.cards.moments import explain_game, moments_of
from coaching.cards.walk import walk_of
from coaching.forecasts.rating import rounded, usual_rating
from coaching.models import Review
from coaching.reviews import running
from coaching.reviews.annotated_pgn import game_pgn
from coaching.reviews.correcting import correct_tags
from coaching.reviews.progress import owed_review
from coaching.reviews.stored_tags import correction_of
from coaching.reviews.tagging import MOST_TAGS, habit_choices
from coaching.reviews.variations import saved_tree, variations_version
from coaching.views.game_board import board_data, neighbouring_losses
from engine.moves.decisions import USUAL_RATING
from games.access import game_to_act_on, visible_game
from games.board_tree import PastedTree
from games.models import Game
from games.results import result_in_words


class CorrectionForm(forms.Form):
    habits = forms.MultipleChoiceField(
        label=_("What lost this game? Tick up to two, or none."),
        choices=habit_choices,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    note = forms.CharField(label=_("Why (optional)"), max_length=500, required=False)

    def clean_habits(self) -> list[str]:
        habits = list(dict.fromkeys(self.cleaned_data["habits"]))
        if len(habits) > MOST_TAGS:
            raise forms.ValidationError(_("A loss can have two habits at most."))
        return habits


def game_page(request: HttpRequest, pk: int) -> HttpResponse:
    if (game := _game_unless_signed_out(request, pk)) is None:
        return redirect_to_login(request.get_full_path())
    return _show(request, game)


def walk_page(request: HttpRequest, pk: int) -> HttpResponse:
    if (game := _game_unless_signed_out(request, pk)) is None:
        return redirect_to_login(request.get_full_path())
    walk = walk_of(game) if hasattr(game, "review") else None
    stops = msgspec.to_builtins(walk.stops) if walk else []
    context = {
        "player": game.player,
        "game": game,
        "walk": walk,
        "stops": stops,
        "closer_look": running.request_closer_look(game),
    }
    return render(request, "coaching/walk.html", context | {"owed": None if walk else owed_review(game)})


def _game_unless_signed_out(request: HttpRequest, pk: int) -> Game | None:
    """The game, or None for a visitor who might see it after signing in."""
    try:
        return visible_game(request.user, pk)
    except Http404:
        if request.user.is_authenticated:
            raise
        return None


def analysis(request: HttpRequest, saved: PastedTree | None = None) -> HttpResponse:
    """The game page's board, for a pasted position or game, or for saved lines that have lost theirs."""
    rating = usual_rating(request.user.pk) if request.user.pk else USUAL_RATING
    return render(request, "coaching/analysis.html", {"rating": rounded(rating), "saved": saved})


def review_status(request: HttpRequest, pk: int) -> HttpResponse:
    """Polled while a review is owed: reloads the page once it is done or has failed."""
    job = owed_review(visible_game(request.user, pk))
    return HttpResponse(status=204) if job and not job.error else HttpResponseClientRefresh()


def closer_look_status(request: HttpRequest, pk: int) -> HttpResponse:
    """Offers the whole review once it is there. A reload unasked would take the board from its reader."""
    game = visible_game(request.user, pk)
    if (look := running.request_closer_look(game)) and not look.error:
        return HttpResponse(status=204)
    context = {"closer_look": look, "is_ready": hasattr(game, "review")}
    return render(request, "coaching/closer_look.html", context)


@login_required
@require_POST
@once
def full_review(request: SignedInRequest, pk: int) -> HttpResponse:
    game = game_to_act_on(request.user, pk)
    if not running.request_full_review(game):
        messages.error(request, _("Other full reviews are still waiting. Ask again when one has finished."))
    return redirect(game)


@login_required
@require_POST
@once_in_steps
def correct(request: SignedInRequest, pk: int) -> HttpResponse:
    game = game_to_act_on(request.user, pk)
    form, restoring = CorrectionForm(request.POST), "restore" in request.POST
    if not form.is_valid() and not restoring:
        return _show(request, game, form)
    with refusal_as_message(request):
        habits = None if restoring else form.cleaned_data["habits"]
        correct_tags(game, habits, request.user, form.cleaned_data.get("note", ""))
        messages.success(request, _("Saved. The cards now count this game that way."))
    return redirect(game)


def download(request: HttpRequest, pk: int) -> HttpResponse:
    game = visible_game(request.user, pk)
    return pgn_download(game_pgn(game), f"elocoach-game-{game.pk}")


def _show(request: HttpRequest, game: Game, form: CorrectionForm | None = None) -> HttpResponse:
    review = cast(Review | None, getattr(game, "review", None))
    summary = explain_game(game) if review else None
    moments = moments_of(review, summary) if review and summary else []
    correction = correction_of(game)
    initial = {"habits": review.habits if review else [], "note": correction and correction.note}
    data = board_data(game, review, moments)
    author = request.user if isinstance(request.user, User) else None
    context = {
        "player": game.player,
        "game": game,
        "review": review,
        "summary": summary,
        "moments": moments,
        "has_walk": bool(moments or (review and walk_of(game).stops)),
        "mistakes": {moment.mistake.ply for moment in moments},
        "result": result_in_words(game.outcome, game.ending, flag_or_left=game.record.flag_or_left),
        "correction": correction,
        "form": form or CorrectionForm(initial=initial),
        "may_act": may_act_for(request.user, game.player),
        "rating": rounded(game.rating or usual_rating(game.player_id)),
        "losses": neighbouring_losses(game),
        "version": variations_version(game, author) if author else "",
        "saved": saved_tree(game, author) if author else None,
        "owed": owed_review(game),
        "closer_look": running.request_closer_look(game),
        "steps": data["steps"],
        "board_data": msgspec.to_builtins(data),
    }
    return render(request, "coaching/game.html", context)
