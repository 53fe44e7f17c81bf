"""Lines that were saved on a game that has since been deleted. The lesson log leads to them."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from accounts.access import SignedInRequest
from accounts.actions import once
from coaching.reviews.variations import lines_tree, lines_without_a_game
from coaching.views.game import analysis


@login_required
@once
def lines_page(request: SignedInRequest, pk: int) -> HttpResponse:
    """Opens the lines on the analysis board. A POST deletes them."""
    lines = get_object_or_404(lines_without_a_game(request.user), pk=pk)
    if request.method == "POST":
        lines.delete()
        return redirect("teaching:log", lines.player.username)
    return analysis(request, lines_tree(lines.pgn))
