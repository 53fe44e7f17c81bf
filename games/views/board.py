"""What the board on a page asks the server for: piece images, and the reading of text."""

from dataclasses import asdict
from typing import Annotated

import chess
import chess.svg
import msgspec
from csp.decorators import csp_replace
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from accounts.actions import repeatable
from games.board_tree import pasted_tree
from games.notation import board_after
from games.pgn.limits import MAX_PLIES
from games.pgn.tree_file import MOST_CHARS
from games.score_sheet import follow
from translations import _

PIECES = {("w" if symbol.isupper() else "b") + symbol.lower(): symbol for symbol in "KQRBNPkqrbnp"}
PIECE_POLICY = {"default-src": ["'none'"], "style-src": ["'unsafe-inline'"]}
"""The content security policy of the piece images, which use style attributes."""
MOST_PASTED_MOVES = 10_000
MOST_VISITORS_CHARS = 200_000


@require_safe
@cache_control(public=True, max_age=30 * 24 * 3600)
@csp_replace(PIECE_POLICY)  # type: ignore[arg-type]
def piece(request: HttpRequest, name: str) -> HttpResponse:
    if name not in PIECES:
        raise Http404
    return HttpResponse(chess.svg.piece(chess.Piece.from_symbol(PIECES[name])), content_type="image/svg+xml")


class _Sheet(msgspec.Struct):
    fen: str
    written: Annotated[
        list[Annotated[str, msgspec.Meta(max_length=40)]], msgspec.Meta(max_length=MAX_PLIES + 1)
    ]


@login_required
@require_POST
@repeatable
def follow_sheet(request: HttpRequest) -> HttpResponse:
    if request.content_type != "application/json":
        return JsonResponse({"detail": "Send JSON."}, status=415)
    try:
        sheet = msgspec.json.decode(request.body, type=_Sheet)
        board = board_after(sheet.fen)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        return JsonResponse({"detail": str(error)}, status=400)
    return JsonResponse(asdict(follow(board, sheet.written)))


class _Pasted(msgspec.Struct):
    text: str


@require_POST
@repeatable
def read_pasted(request: HttpRequest) -> HttpResponse:
    most = MOST_CHARS if request.user.is_authenticated else MOST_VISITORS_CHARS
    if request.content_type != "application/json":
        return JsonResponse({"detail": "Send JSON."}, status=415)
    try:
        text = msgspec.json.decode(request.body, type=_Pasted).text
        if len(text) > most:
            raise ValueError(_("The board takes {limit:,} characters at most.").format(limit=most))
        return JsonResponse(pasted_tree(text, MOST_PASTED_MOVES))
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        return JsonResponse({"detail": str(error)}, status=400)
