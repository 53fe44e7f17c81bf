"""A player who reaches a live site over HTTP."""

import uuid

import requests

from tests.live import PASSWORD
from tests.servers import wait_for


def new_session():
    """It keeps no connection: a browser sends again if the server closes an idle one, and this would not."""
    session = requests.Session()
    session.headers["Connection"] = "close"
    return session


class Visitor:
    def __init__(self, stack, name=None):
        """Signs up, or with a name, signs in."""
        self.stack, self.session, self.name = stack, new_session(), name or f"p{uuid.uuid4().hex[:8]}"
        path = "/accounts/login/" if name else "/accounts/signup/"
        self.session.get(stack.url + path)
        fields = dict.fromkeys(("username", "login"), self.name)
        fields |= dict.fromkeys(("password", "password1", "password2"), PASSWORD)
        assert f"/players/{self.name}/" in self.post(path, data=fields).url

    def post(self, path, **body):
        return self.send("POST", path, **body)

    def send(self, method, path, **body):
        headers = {"X-CSRFToken": self.session.cookies["csrftoken"]}
        return self.session.request(method, self.stack.url + path, headers=headers, **body)

    def get(self, path):
        return self.session.get(f"{self.stack.url}/api/v1/{path}").json()

    def upload(self, pgn):
        assert self.post("/api/v1/imports/", files={"file": ("games.pgn", pgn)}).status_code == 202

    def jobs(self, condition="1 = 1"):
        mine = f"player_id = (SELECT id FROM accounts_user WHERE username = '{self.name}')"
        kinds = "kind IN ('import', 'plan_reviews', 'review')"
        return self.stack.query(
            f"SELECT kind, state, error FROM jobs_job WHERE {mine} AND {kinds} AND {condition}"
        )

    def outcome(self):
        """Once all is reviewed: the cards, and each game's review."""
        wait_for(lambda: not self.jobs("state <> 'failed'"), 240, "the reviews")
        assert self.jobs() == []
        games = self.get(f"players/{self.name}/games/")["results"]
        reviews = [self.get(f"games/{game['id']}/")["review"] for game in games]
        return self.get(f"players/{self.name}/cards/"), reviews
