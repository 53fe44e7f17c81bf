"""Taking back an import or a name, with all that followed from it."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from accounts.deleting import lock_for_deletion
from accounts.refusal import Refused
from games import aliases
from games.editing import change_game
from games.models import Alias, Game, Import
from games.owner import name_key
from games.store import forget_tallies, lock_games_of, request_reviews
from games.uploads import drop_file


def held_only_by(source: Import) -> QuerySet[Game]:
    elsewhere = Game.sources.through.objects.filter(game_id=OuterRef("pk")).exclude(import_id=source.pk)
    return source.games.filter(~Exists(elsewhere))


def delete_import(source: Import) -> int:
    """Delete an import, and the games and names that no other import holds. Returns how many games went."""
    # Without its file an import cannot go on, and a large file is too much for one transaction.
    Import.objects.filter(pk=source.pk, chunks__isnull=False).update(state=Import.State.DONE)
    drop_file(source)
    with transaction.atomic():
        lock_games_of(source.player_id)
        ids = list(held_only_by(source).values_list("pk", flat=True))
        for start in range(0, len(ids), 500):
            games = Game.objects.filter(pk__in=ids[start : start + 500])
            lock_for_deletion(games)
            games.only("pk").delete()
        forget_tallies(source.player_id)
        names = list(aliases.brought_only_by(source))
        lock_for_deletion(Import.objects.filter(pk=source.pk))
        source.delete()
        for alias in names:
            forget_name(alias)
        request_reviews(source.player_id)
    return len(ids)


@transaction.atomic
def forget_name(alias: Alias) -> None:
    """The name is someone else's, so a game between it and the player is seen from the player's side."""
    lock_games_of(alias.player_id)
    alias.delete()
    _turn_round(alias.player_id, alias.key)
    # With a known name on both sides, a game had been skipped.
    with suppress(Refused):
        aliases.claim_skipped(alias.player_id)


def _turn_round(player_id: int, stranger: str) -> None:
    """Change sides in the stranger's games against a known name, or against the owner of their import."""
    known = set(map(name_key, aliases.names_of(player_id)))
    own = known | _owners(Import.objects.filter(player_id=player_id))
    games = Game.objects.filter(player_id=player_id)
    opponents = games.order_by().values_list("opponent", flat=True).distinct()
    for game in games.filter(opponent__in=[name for name in opponents if name_key(name) in own]):
        side = name_key(game.record.white if game.as_white else game.record.black)
        if side == stranger and name_key(game.opponent) in known | _owners(game.sources.all()):
            with suppress(Refused):
                change_game(game, game.record, not game.as_white)


def _owners(sources: QuerySet[Import]) -> set[str]:
    return set(map(name_key, sources.exclude(owner_name="").values_list("owner_name", flat=True)))
