import datetime as dt

import pytest
from django.db.models import F

from play.models import LiveGame
from tests.clients import client_of


class Seat:
    """One user at a game, through the API."""

    def __init__(self, user):
        self.user, self.client, self.game = user, client_of(user), None

    def send(self, path, **body):
        return self.client.post(f"/api/v1/play/{path}", body, content_type="application/json")

    def start(self, **terms):
        self.game = self.send("", **terms).json()["id"]

    def do(self, route, **body):
        return self.send(f"{self.game}/{route}/", **body)

    def move(self, move, **more):
        return self.do("moves", **{"ply": len(self.state["moves"]) + 1, "move": move, **more})

    @property
    def state(self):
        return self.client.get(f"/api/v1/play/{self.game}/").json()


@pytest.fixture
def sit(pupils):
    """Starts a game between the first two pupils and plays the moves. Gives White and Black."""

    def start(moves="", **terms):
        white, black = map(Seat, pupils[:2])
        white.start(opponent=black.user.username, colour="white", **{"base": 60, "increment": 2, **terms})
        black.game = white.game
        assert black.do("accept").json()["stage"] == "playing"
        for ply, move in enumerate(moves.split()):
            assert (white, black)[ply % 2].move(move).status_code == 200
        return white, black

    return start


def wait(seconds):
    """As if so much time had gone by."""
    gone = dt.timedelta(seconds=seconds)
    LiveGame.objects.update(turn_began=F("turn_began") - gone, witnessed=F("witnessed") - gone)
