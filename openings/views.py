"""The Openings tab."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import SignedInRequest, player_page
from accounts.actions import once_in_steps
from accounts.downloads import pgn_download
from accounts.models import User
from accounts.refusal import Refused, refusal_as_message
from games.record import Site
from games.site_access import has_contact
from openings.findings.leak import leak_finding
from openings.findings.repair import repair_finding
from openings.forms import EditForm, OpponentForm, PositionForm
from openings.kept.importing import file_outcome
from openings.kept.pgn import book_pgn
from openings.kept.store import kept_book, starting_book
from openings.models import OpponentGames
from openings.opponents.fetching import MOST_GAMES, held_games, held_up, hold_file
from openings.pages.advice import advice_page
from openings.pages.kept import kept_page, latest_departures
from openings.pages.map import map_page
from openings.pages.opening import opening_page
from openings.pages.opponent import SeveralNames, held_page, opponent_page, rivals_of
from openings.pages.readiness import problem_with, ready_repertoire
from openings.pages.repertoire import repertoire_page, tree_page
from openings.pages.trends import trends_page
from openings.repertoire import Repertoire
from openings.stored import current_network, tree_of
from schemas.replies import reply

View = Callable[[HttpRequest, User, Repertoire], HttpResponse]


def openings_page(view: View) -> Callable[..., HttpResponseBase]:
    """Hand a view the player's repertoire, or have the visitor wait for it."""

    @player_page
    @wraps(view)
    def waiting(request: HttpRequest, player: User) -> HttpResponse:
        if repertoire := ready_repertoire(player.pk):
            return view(request, player, repertoire)
        return _show(request, player, "waiting", problem=problem_with(player.pk), page=_position(request))

    return waiting


@player_page
def status(request: HttpRequest, player: User) -> HttpResponse:
    """Polled while the repertoire is being made, or a file is being read into it."""
    is_reading = "file" in request.GET and file_outcome(player.pk, _position(request).white) == ""
    return (
        HttpResponseClientRefresh()
        if ready_repertoire(player.pk) and not is_reading
        else HttpResponse(status=204)
    )


@openings_page
def repertoire(request: HttpRequest, player: User, own: Repertoire) -> HttpResponse:
    """The repairs, by default of the colour with the costliest; with `moves` in the address, the tree."""
    form = _position(request)
    if "moves" not in request.GET:
        page = repertoire_page(player.pk, own, form.white if "colour" in request.GET else None)
        book = kept_book(player.pk, page.white)
        latest = latest_departures(player.pk, book, most=1) if book else []
        findings = [repair_finding(repair, page.white) for repair in page.repairs]
        findings += [leak_finding(leak, page.white) for leak in page.other_leaks]
        shown = {"page": page, "findings": findings, "latest": latest, "problem": problem_with(player.pk)}
        return _show(request, player, "repertoire", **shown)
    tree = tree_page(player.pk, form.white, form.cleaned_data.get("moves", []), own.rating)
    if request.headers.get("HX-Request"):
        return _show(request, player, "tree", tree=tree)
    kept = kept_page(player.pk, form.white, own.rating)
    return _show(request, player, "kept", page=kept, tree=tree, errors=form.errors.get("moves"))


@login_required
@require_POST
@once_in_steps
def edit(request: SignedInRequest) -> HttpResponse:
    """Change a repertoire, which is only ever the viewer's own."""
    form = EditForm(request.POST, request.FILES)
    with refusal_as_message(request):
        if not form.is_valid():
            raise Refused(" ".join(str(error) for errors in form.errors.values() for error in errors))
        messages.success(request, form.apply(request.user.pk))
    place = {"colour": "white" if form.white else "black"}
    if form.cleaned_data.get("action") != "accept":
        moves = form.cleaned_data.get("moves", [])
        place["moves"] = ",".join(moves[:-1] if form.cleaned_data.get("action") == "remove" else moves)
    return redirect(reverse("openings:repertoire", args=[request.user.username], query=place))


@player_page
def download(request: HttpRequest, player: User) -> HttpResponse:
    white = _position(request).white
    book = kept_book(player.pk, white) or starting_book(player.pk, white)
    return pgn_download(book_pgn(book), f"repertoire-{'white' if white else 'black'}")


@player_page
def explore(request: HttpRequest, player: User) -> HttpResponse:
    return _show(request, player, "explore")


@openings_page
def advice(request: HttpRequest, player: User, own: Repertoire) -> HttpResponse:
    white = _position(request).white
    page = advice_page(current_network(), own, white, tree_of(player.pk, white))
    return _show(request, player, "advice", page=page)


@openings_page
def network_map(request: HttpRequest, player: User, own: Repertoire) -> HttpResponse:
    page = map_page(current_network(), own)
    return _show(request, player, "map", page=page, spots=reply(page.spots))


@openings_page
def trends(request: HttpRequest, player: User, own: Repertoire) -> HttpResponse:
    return _show(request, player, "trends", page=trends_page(current_network(), own))


@openings_page
def opening(request: HttpRequest, player: User, own: Repertoire) -> HttpResponse:
    page = opening_page(player.pk, current_network(), own, request.GET.get("name", ""))
    if page is None:
        raise Http404
    return _show(request, player, "spot" if "spot" in request.GET else "opening", page=page)


@openings_page
@once_in_steps
def opponent(request: HttpRequest, player: User, own: Repertoire) -> HttpResponse:
    posted = request.method == "POST"
    if posted and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    named = {"name": request.GET["name"]} if "name" in request.GET else None
    form = OpponentForm(request.POST, request.FILES) if posted else OpponentForm(named)
    if has_contact(Site.CHESSCOM, request.user.pk):
        del form.fields["contact"]
    shown: dict[str, Any] = {}
    try:
        if not posted and "games" in request.GET:
            shown = _from_held_games(request, player)
        elif posted and form.is_valid() and (held := form.hold(request.user.pk or 0)):
            return redirect(request.path + _query(form.cleaned_data["name"], held))
        elif form.is_valid():
            shown = _prepared(request, player, form)
    except ValueError as error:
        shown = {"problem": str(error)}
    return _show(
        request, player, "opponent", form=form, rivals=rivals_of(player.pk), most=MOST_GAMES, **shown
    )


def _prepared(request: HttpRequest, player: User, form: OpponentForm) -> dict[str, Any]:
    try:
        return {"page": opponent_page(player.pk, form.cleaned_data["name"], form.games)}
    except SeveralNames as several:
        # A browser does not send a file twice, so it is held until a name is chosen.
        return _choices(several, hold_file(request.user.pk or 0, form.games) if form.games else None)


def _from_held_games(request: HttpRequest, player: User) -> dict[str, Any]:
    if (held := held_games(request.user.pk, request.GET["games"])) is None:
        raise ValueError(_("Those games are held for a day, and are gone now. Ask for them again."))
    try:
        page = held_page(player.pk, request.GET.get("name", ""), held)
    except SeveralNames as several:
        return _choices(several, held)
    return {"page": page} if page else {"fetching": held, "held_up": held_up(held)}


def _choices(several: SeveralNames, held: OpponentGames | None) -> dict[str, Any]:
    return {"choices": [(name, games, _query(name, held)) for name, games in several.names]}


def _query(name: str, held: OpponentGames | None) -> str:
    return "?" + urlencode({"name": name} | ({"games": str(held.key)} if held else {}))


def _position(request: HttpRequest) -> PositionForm:
    """What is not valid falls back to White and the start."""
    form = PositionForm(request.GET)
    form.is_valid()
    return form


def _show(request: HttpRequest, player: User, template: str, **context: Any) -> HttpResponse:
    return render(request, f"openings/{template}.html", {"player": player, **context})
