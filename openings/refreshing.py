"""The job that names a player's games and sums up their repertoire."""

from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from games.models import Game
from games.store import lock_games_of
from jobs.queue import enqueue
from openings.game_opening import GameOpening, game_openings
from openings.kept.store import follow_new_games
from openings.models import StoredDiagnosis, StoredRepairs, StoredRepertoire
from openings.naming import name_of
from openings.position_keys import PLIES, positions_after
from openings.repertoire import study
from openings.stored import VERSION, diagnoses_of
from openings.tree import Fork
from schemas.stored import to_json

MOST_GAMES = 20_000
"""How many of the newest games make the repertoire. The cap keeps its pages quick."""


def request_repertoire(player_id: int) -> None:
    enqueue("repertoire", player_id, player_id)


def rebuild_repertoire(player_id: int) -> bool:
    """Returns whether it has leaks or suspect moves to examine."""
    openings: list[GameOpening] = []
    names: dict[tuple[str, str], list[int]] = defaultdict(list)
    games = Game.objects.filter(player_id=player_id).only("encoded", "as_white", "opening", "eco")
    for game in games.iterator():
        if len(openings) < MOST_GAMES:
            openings += game_openings(game.record, [game.as_white], game.pk)
        if game.opening or game.record.start_fen:
            continue
        if named := name_of(positions_after(game.record.moves[:PLIES])):
            names[named.name, game.eco or named.eco].append(game.pk)
    repertoire, trees = study(openings[::-1])
    white, black = (to_json(dict(trees[colour]), dict[str, Fork]) for colour in (True, False))
    encoded = {"encoded": to_json(repertoire), "white_tree": white, "black_tree": black}
    with transaction.atomic():
        lock_games_of(player_id)
        if not User.objects.filter(pk=player_id).exists():
            return False
        for (name, eco), ids in names.items():
            _name_games(ids, name, eco)
        StoredRepertoire.objects.update_or_create(
            player_id=player_id, defaults={"version": VERSION, **encoded}
        )
        keys = [leak.key for leak in repertoire.leaks]
        # A diagnosis's drill goes when its game is deleted.
        sources = {key: one.game for key, one in diagnoses_of(player_id).items() if one}
        kept = set(games.filter(pk__in=sources.values()).values_list("pk", flat=True))
        gone = [key for key, game_id in sources.items() if game_id not in kept]
        StoredDiagnosis.objects.filter(~Q(leak__in=keys) | Q(leak__in=gone), player_id=player_id).delete()
        colours = {one.white for one in repertoire.suspects}
        StoredRepairs.objects.filter(player_id=player_id).exclude(white__in=colours).delete()
        follow_new_games(player_id)
    return bool(keys or colours)


def _name_games(ids: Sequence[int], name: str, eco: str) -> None:
    for start in range(0, len(ids), 500):
        Game.objects.filter(pk__in=ids[start : start + 500], opening="").update(opening=name, eco=eco)
