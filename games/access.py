"""A game is seen by whoever may see its owner."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.access import Viewer, may_act_for, may_see
from games.models import Game


def visible_game(viewer: Viewer, pk: int) -> Game:
    game = get_object_or_404(Game.objects.select_related("player"), pk=pk)
    if not may_see(viewer, game.player):
        raise Http404
    return game


def game_to_act_on(viewer: Viewer, pk: int) -> Game:
    game = visible_game(viewer, pk)
    if not may_act_for(viewer, game.player):
        raise Http404
    return game
