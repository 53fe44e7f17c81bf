"""The Openings tab as JSON. schemas/replies.toml declares the fields."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import Http404
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import APIException
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import visible_player
from accounts.actions import once_in_steps
from accounts.api.base import Versioned, check_form, given, user_of
from accounts.refusal import Refused
from games.record import Site
from openings.forms import EditForm, OpponentForm, PositionForm
from openings.kept.edits import ACTIONS
from openings.pages.advice import AdvicePage, advice_page
from openings.pages.kept import KeptPage, kept_page
from openings.pages.map import MapPage, map_page
from openings.pages.opening import OpeningPage, opening_page
from openings.pages.opponent import OpponentPage, held_page, opponent_page
from openings.pages.readiness import ready_repertoire
from openings.pages.repertoire import RepertoirePage, TreePage, repertoire_page, tree_page
from openings.pages.trends import TrendsPage, trends_page
from openings.repertoire import Repertoire
from openings.stored import current_network, tree_of
from schemas.replies import described, reply

Method = TypeVar("Method", bound=Callable[..., Response])

COLOUR = OpenApiParameter("colour", enum=["white", "black"], default="white")
MOVES = OpenApiParameter("moves", description="UCI moves from the start, with commas between them.")
NAME = OpenApiParameter("name", required=True)


class NotReady(APIException):
    status_code = 202
    default_detail = "The player's openings are being worked out. Ask again in a moment."


class OpponentGames(serializers.Serializer[Any]):
    name = serializers.CharField(
        default="", allow_blank=True, help_text="Default: whoever is in nearly all games."
    )
    pgn = serializers.CharField(
        default="", help_text="Give this or `site`. Over 100 kB, ask again while the answer is 202."
    )
    site = serializers.ChoiceField(
        [Site.LICHESS.value, Site.CHESSCOM.value],
        default="",
        help_text="Fetch their games. Ask again while the answer is 202.",
    )
    contact = serializers.CharField(default="", help_text="Your email address or username, for the site.")


class RepertoireEdit(Versioned):
    colour = serializers.ChoiceField(["white", "black"])
    action = serializers.ChoiceField(ACTIONS)
    moves = serializers.CharField(
        default="",
        allow_blank=True,
        help_text="UCI, with commas: the line to add or remove, or the way to a repair.",
    )
    pgn = serializers.CharField(default="", allow_blank=True, help_text="To import.")


class Done(serializers.Serializer[Any]):
    detail = serializers.CharField(help_text="What was changed, in words.")


def _documented(
    answer: Any, summary: str, *parameters: OpenApiParameter, request: Any = None
) -> Callable[[Method], Method]:
    responses = {200: answer, 202: OpenApiResponse(description=NotReady.default_detail)}
    return extend_schema(
        summary=summary, parameters=list(parameters), request=request, responses=responses, tags=["openings"]
    )


class OpeningsView(APIView):
    # Anyone may read the demo; `visible_player` guards everyone else.
    permission_classes = [IsAuthenticatedOrReadOnly]
    player_id: int
    repertoire: Repertoire

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.player_id = visible_player(request.user, kwargs["username"]).pk
        if (repertoire := ready_repertoire(self.player_id)) is None:
            raise NotReady
        self.repertoire = repertoire


class RepertoireView(OpeningsView):
    @_documented(described(RepertoirePage), "The openings played with one colour, and their leaks", COLOUR)
    def get(self, request: Request, username: str) -> Response:
        return Response(reply(repertoire_page(self.player_id, self.repertoire, _position(request).white)))


class TreeView(OpeningsView):
    @_documented(described(TreePage), "One position of the move tree", COLOUR, MOVES)
    def get(self, request: Request, username: str) -> Response:
        form = _position(request)
        return Response(
            reply(tree_page(self.player_id, form.white, form.cleaned_data["moves"], self.repertoire.rating))
        )


class KeptView(OpeningsView):
    @_documented(
        described(KeptPage),
        "The kept repertoire: its lines, its gaps, and where the newest games left it",
        COLOUR,
    )
    def get(self, request: Request, username: str) -> Response:
        return Response(reply(kept_page(self.player_id, _position(request).white, self.repertoire.rating)))


@once_in_steps
class EditView(APIView):
    @_documented(Done, "Change your own repertoire", request=RepertoireEdit)
    def post(self, request: Request) -> Response:
        check_form(form := EditForm(given(RepertoireEdit, request)))
        return Response({"detail": form.apply(request.user.pk or 0)})


class AdviceView(OpeningsView):
    @_documented(described(AdvicePage), "What to learn next", COLOUR)
    def get(self, request: Request, username: str) -> Response:
        white = _position(request).white
        return Response(
            reply(advice_page(current_network(), self.repertoire, white, tree_of(self.player_id, white)))
        )


class MapView(OpeningsView):
    @_documented(described(MapPage), "The map of the network, and what the network was built from")
    def get(self, request: Request, username: str) -> Response:
        return Response(reply(map_page(current_network(), self.repertoire)))


class TrendsView(OpeningsView):
    @_documented(
        described(TrendsPage), "Profile, learning curve, complexity by rating, and popularity over time"
    )
    def get(self, request: Request, username: str) -> Response:
        return Response(reply(trends_page(current_network(), self.repertoire)))


class OpeningView(OpeningsView):
    @_documented(described(OpeningPage), "One opening", NAME)
    def get(self, request: Request, username: str) -> Response:
        name = request.query_params.get("name", "")
        if page := opening_page(self.player_id, current_network(), self.repertoire, name):
            return Response(reply(page))
        raise Http404("Neither the player nor the network has an opening of that name.")


@once_in_steps
class OpponentView(OpeningsView):
    @_documented(
        described(OpponentPage), "Prepare for an opponent from the player's games against them", NAME
    )
    def get(self, request: Request, username: str) -> Response:
        return self._prepared({"name": request.query_params.get("name", "")})

    @_documented(
        described(OpponentPage),
        "Prepare for an opponent from a PGN or from a site",
        request=OpponentGames,
    )
    def post(self, request: Request, username: str) -> Response:
        return self._prepared(given(OpponentGames, request))

    def _prepared(self, data: dict[str, str]) -> Response:
        check_form(form := OpponentForm(data))
        name, held = (
            form.cleaned_data["name"],
            self.request.method == "POST" and form.hold(user_of(self.request).pk),
        )
        try:
            page = (
                held_page(self.player_id, name, held)
                if held
                else opponent_page(self.player_id, name, form.games)
            )
        except ValueError as error:
            raise Refused(str(error)) if held else serializers.ValidationError(str(error)) from error
        if page is None:
            raise NotReady(_("Their games are being read. Ask again in a moment."))
        return Response(reply(page))


def _position(request: Request) -> PositionForm:
    check_form(form := PositionForm(request.query_params))
    return form


app_name = "openings_api"
urlpatterns = [
    path("", RepertoireView.as_view(), name="repertoire"),
    path("tree/", TreeView.as_view(), name="tree"),
    path("kept/", KeptView.as_view(), name="kept"),
    path("next/", AdviceView.as_view(), name="advice"),
    path("map/", MapView.as_view(), name="map"),
    path("trends/", TrendsView.as_view(), name="trends"),
    path("opening/", OpeningView.as_view(), name="opening"),
    path("opponent/", OpponentView.as_view(), name="opponent"),
]
