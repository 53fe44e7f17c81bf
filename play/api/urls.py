from django.urls import path

from play import playing, starting
from play.api import games

ACTIONS = {
    "accept": games.action(starting.accept, "Accept an offered game"),
    "decline": games.action(starting.call_off, "Decline an offered game, or withdraw your offer"),
    "rematch": games.action(starting.rematch, "Offer or accept a rematch. The answer is the new game"),
    "resign": games.action(playing.resign, "Resign"),
    "draw": games.action(playing.offer_draw, "Offer a draw, or accept one"),
    "decline-draw": games.action(playing.decline_draw, "Decline a draw"),
    "take-back": games.action(playing.take_back, "Take back the slip that a coached game has stopped at"),
    "play-on": games.action(playing.play_on, "Keep that slip, and go on"),
}

app_name = "play_api"
urlpatterns = [
    path("play/", games.Games.as_view(), name="games"),
    path("play/<int:pk>/", games.OneGame.as_view(), name="game"),
    path("play/<int:pk>/moves/", games.Moves.as_view(), name="moves"),
    path("play/<int:pk>/adjudicate/", games.Adjudicating.as_view(), name="adjudicate"),
    *(path(f"play/<int:pk>/{name}/", view, name=name) for name, view in ACTIONS.items()),
]
