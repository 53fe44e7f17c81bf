"""The demo account. Its games go through the same import and review as anyone's."""

from importlib.resources import files

from django.db import transaction

from accounts.models import User
from games.importing import start_import

USERNAME = "demo"


@transaction.atomic
def ensure_demo() -> None:
    if User.objects.filter(username__iexact=USERNAME).exists():
        return
    player = User.objects.create_user(USERNAME, is_demo=True)
    start_import(player.pk, "Simulated games", [files("coaching.demo").joinpath("games.pgn.gz").read_bytes()])
