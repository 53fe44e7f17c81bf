"""The Play tab, a game's page, and a class's boards."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.access import SignedInRequest, coached_class
from accounts.actions import once
from accounts.models import User
from accounts.refusal import refusal_on
from coaching.forecasts.opponent import LEVELS
from coaching.forecasts.rating import player_rating
from play.access import boards_of, open_to
from play.forms import ClassmateForm, ComputerForm
from play.listing import listed, open_games, seat_names
from play.models import LiveGame
from play.starting import offer_game, play_computer

LEVEL_STEP = 100


@login_required
@once
def lobby(request: SignedInRequest) -> HttpResponse:
    player, post = request.user, request.POST
    initial = {"level": _suitable_level(player), "fen": request.GET.get("fen", "")}
    computer = ComputerForm(player, post if "computer" in post else None, initial=initial)
    classmate = ClassmateForm(player, post if "classmate" in post else None)
    if computer.is_valid():
        with refusal_on(computer):
            level, coached = computer.cleaned_data["level"], computer.cleaned_data["coached"]
            return redirect(play_computer(player, level, computer.terms(), coached=coached))
    if classmate.is_valid():
        with refusal_on(classmate):
            return redirect(offer_game(player, classmate.cleaned_data["opponent"], classmate.terms()))
    context = {"computer": computer, "classmate": classmate, "games": open_games(player)}
    return render(request, "play/lobby.html", context)


@login_required
def game_page(request: SignedInRequest, pk: int) -> HttpResponse:
    game = get_object_or_404(open_to(request.user), pk=pk)
    white, black = seat_names(game, request.user)
    context = {"game": game, "white": white, "black": black, "watching": request.user.pk not in game.players}
    return render(request, "play/game.html", context | {"as_black": game.black_id == request.user.pk})


@login_required
def boards(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = coached_class(request.user, pk)
    games = [listed(game, request.user) for game in boards_of(request.user, classroom)]
    return render(request, "play/boards.html", {"classroom": classroom, "games": games})


def _suitable_level(player: User) -> int:
    """A step above the level that the player last beat, or below the one they lost to, or else their own."""
    last = (
        LiveGame.objects.of(player.pk).filter(coached=False, level__isnull=False).exclude(result="*").first()
    )
    if last is None or last.level is None:
        level = round(player_rating(player.pk) or LEVELS[0], -2)
    else:
        step = {"1-0": LEVEL_STEP, "0-1": -LEVEL_STEP}.get(last.result, 0)
        level = last.level + (step if last.white_id else -step)
    return min(max(level, LEVELS[0]), LEVELS[-1])
