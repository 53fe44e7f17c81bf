"""Putting a stored game right, or deleting it."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.deleting import cascades, lock_for_deletion
from accounts.events import announce
from accounts.refusal import Refused
from games.models import DeletedGame, Game, Import
from games.record import UNNUMBERED, GameRecord
from games.store import forget_tallies, lock_games_of, request_reviews, rewrite, stored_copy


def shared_plies(a: tuple[str, ...], b: tuple[str, ...]) -> int:
    return next((ply for ply, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))


@transaction.atomic
def change_game(game: Game, record: GameRecord, as_white: bool) -> None:
    """Replace a game's record and have it reviewed again. The game keeps its address and its notes."""
    lock_games_of(game.player_id)
    old = game.record
    if (record, as_white) == (old, game.as_white):
        return
    announce("game_changing", game, record, as_white)
    if stored_copy(game.player_id, record, but=game):
        raise Refused(_("With these changes it is a game that you already have. Delete this one instead."))
    if (record.moves, record.result, as_white) != (old.moves, old.result, game.as_white):
        _forget_verdicts(game)
        announce("game_changed", game.pk, shared_plies(old.moves, record.moves))
    entry = _entry_of(game)
    # A file or a site may send the game again as it was, and must not bring the mistake back.
    rewrite(game, record, as_white, known_as_before=bool(old.site_id) or old.index != UNNUMBERED)
    if entry:
        Import.objects.filter(pk=entry.pk).update(**entry_columns(record, as_white))
    request_reviews(game.player_id)


@transaction.atomic
def delete_game(game: Game) -> None:
    """Delete a game. No sync brings it back, though a new upload does."""
    lock_games_of(game.player_id)
    if entry := _entry_of(game):
        entry.delete()
    DeletedGame.objects.bulk_create(
        DeletedGame(player_id=game.player_id, source=source, key=key)
        for source in game.sources.all() or [None]
        for key in filter(None, (game.fingerprint, game.site_id))
    )
    row = Game.objects.filter(pk=game.pk)
    lock_for_deletion(row)
    row.delete()
    forget_tallies(game.player_id)
    request_reviews(game.player_id)


def entry_columns(record: GameRecord, as_white: bool) -> dict[str, str]:
    """The columns of the import that stands for one entered game."""
    return {
        "name": f"{record.white} – {record.black}"[:200],
        "owner_name": record.white if as_white else record.black,
    }


def _entry_of(game: Game) -> Import | None:
    return game.sources.filter(name=entry_columns(game.record, game.as_white)["name"], read=1).first()


def _forget_verdicts(game: Game) -> None:
    """Delete what was worked out from the game. It has one of each such thing."""
    for relation in cascades(Game):
        if relation.one_to_one:
            relation.field.model._base_manager.filter(**{relation.field.name: game}).delete()
