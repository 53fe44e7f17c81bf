"""What the board on a page asks the server for: piece images and legal moves."""

from dataclasses import asdict

import chess
import chess.svg
from csp.decorators import csp_replace
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.notation import board_after, legal_steps

PIECES = {("w" if symbol.isupper() else "b") + symbol.lower(): symbol for symbol in "KQRBNPkqrbnp"}


@require_safe
@cache_control(public=True, max_age=30 * 24 * 3600)
@csp_replace(
    {"default-src": ["'none'"], "style-src": ["'unsafe-inline'"]}
)  # The drawings use style attributes.
def piece(request: HttpRequest, name: str) -> HttpResponse:
    if name not in PIECES:
        raise Http404
    return HttpResponse(chess.svg.piece(chess.Piece.from_symbol(PIECES[name])), content_type="image/svg+xml")


@require_safe
def legal_moves(request: HttpRequest) -> HttpResponse:
    try:
        board = board_after(request.GET.get("fen", ""))
    except ValueError as error:
        return JsonResponse({"detail": str(error)}, status=400)
    return JsonResponse({"legal": [asdict(step) for step in legal_steps(board)]})
