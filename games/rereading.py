"""Reading an upload again in another encoding. Its games keep their reviews, notes and corrections."""

from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.refusal import Refused
from games import aliases
from games.importing import games_in, in_batches, release_file
from games.models import Alias, Game, Import
from games.owner import name_key
from games.record import GameRecord, Skipped, Unreadable
from games.store import lock_games_of, replace_record, request_reviews, store_batch
from games.uploads import open_file
from jobs.queue import enqueue

TEXT_FIELDS = ("white", "black", "event", "round", "opening")


@transaction.atomic
def choose_encoding(source: Import, encoding: str) -> None:
    lock_games_of(source.player_id)
    row = Import.objects.filter(pk=source.pk)
    if not source.chunks.exists():
        raise Refused(_("The file is no longer kept. Delete this import and upload it again."))
    reading = {"state": Import.State.READING, "error": "", "progress": 0, "candidates": []}
    if not row.exclude(state=Import.State.READING).update(
        encoding=encoding, encoding_assumed=False, **reading
    ):
        raise Refused(_("The file is still being read. Choose again when that is done."))
    if source.games.exists():
        enqueue("reread", source.pk, source.player_id)
    else:
        source.skipped_games.all().delete()
        row.update(owner_name="", read=0, skipped=0)
        enqueue("import", source.pk, source.player_id)


def run_reread(import_id: int) -> None:
    """The job that reads a file in another encoding. Cut short, it starts again and changes nothing twice."""
    row = Import.objects.filter(pk=import_id, state=Import.State.READING)
    if (source := row.first()) is None:
        return
    held = {game.record.index: game.pk for game in source.games.only("encoded").iterator()}
    source.skipped_games.all().delete()
    row.update(skipped=0, duplicates=0)
    ending = {"state": Import.State.DONE, "progress": 1, "read": source.read}
    try:
        with open_file(source) as file:
            for batch in in_batches(games_in(source, file)):
                with transaction.atomic():
                    lock_games_of(source.player_id)
                    if not row.exists():
                        return
                    games = Game.objects.in_bulk([held[item.index] for item in batch if item.index in held])
                    rest = [
                        item
                        for item in batch
                        if not _respell(source, games.get(held.get(item.index, 0)), item)
                    ]
                    names = [source.owner_name, *aliases.names_of(source.player_id)]
                    store_batch(source, rest, set(map(name_key, names)))
    except Unreadable as error:
        ending = {"state": Import.State.REFUSED, "error": str(error)}
    with transaction.atomic():
        row.update(**ending)
        release_file(source)
        request_reviews(source.player_id)


def _respell(source: Import, game: Game | None, item: GameRecord | Skipped) -> bool:
    """Give a stored game the names as they read now. False if `item` is not that game."""
    record = item if isinstance(item, GameRecord) else item.legal_part
    # A game that was repaired on the board agrees with the file only as far as the file is legal.
    if game is None or record is None or game.record.moves[:2] != record.moves[:2]:
        return False
    if record is item and game.record.moves != record.moves:
        return False
    old, new = (one.white if game.as_white else one.black for one in (game.record, record))
    if old != new and name_key(old) == name_key(source.owner_name):
        source.owner_name = new
        Import.objects.filter(pk=source.pk).update(owner_name=new)
        if garbled := Alias.objects.filter(player_id=source.player_id, key=name_key(old)).first():
            brought_by = source if garbled.sources.exists() else None
            garbled.delete()
            aliases.remember(source.player_id, new, brought_by)
    replace_record(game, replace(game.record, **{name: getattr(record, name) for name in TEXT_FIELDS}))
    return True
