"""Storing games, each once."""

import hashlib
from collections.abc import Collection, Sequence
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Exists, F, OuterRef

from accounts.models import User
from games.columns import searchable_columns
from games.duplicates import merged, with_first_copies
from games.identity import fingerprint
from games.models import Game, Import, SkippedGame
from games.owner import side_of
from games.record import GameRecord, Skipped
from jobs.queue import enqueue
from translations import _

NOT_THEIRS = _("It is not clear that you played in it: your name must be on exactly one side.")


def lock_games_of(player_id: int) -> None:
    """Within a transaction: wait for anyone else who is adding or deleting this player's games."""
    User.objects.select_for_update(no_key=True).filter(pk=player_id).values_list("pk").first()


@transaction.atomic
def store_batch(source: Import, items: Sequence[GameRecord | Skipped], keys: Collection[str]) -> None:
    """Store the games of the player whose name has one of `keys`, and list the others as skipped."""
    lock_games_of(source.player_id)
    skipped = []
    own = []
    for item in items:
        if isinstance(item, Skipped):
            skipped.append(item)
        elif (as_white := side_of(item, keys)) is None:
            skipped.append(_not_theirs(item))
        else:
            own.append(_new_game(source.player_id, item, as_white))
    _add_games(source, own)
    Import.objects.filter(pk=source.pk).update(
        read=F("read") + len(items), skipped=F("skipped") + _add_skipped(source, skipped)
    )


@transaction.atomic
def store_game(source: Import, record: GameRecord, as_white: bool) -> Game:
    """Store one game whose side is known. Returns it, or the copy that was there first."""
    lock_games_of(source.player_id)
    return _add_games(source, [_new_game(source.player_id, record, as_white)])[0]


@transaction.atomic
def recover(source: Import, found: Sequence[tuple[SkippedGame, GameRecord, bool]]) -> list[Game]:
    """Store games, each with whether the player had White, in place of those that were skipped."""
    lock_games_of(source.player_id)
    games = _add_games(
        source, [_new_game(source.player_id, record, as_white) for _, record, as_white in found]
    )
    gone, _ = source.skipped_games.filter(pk__in=[row.pk for row, _, _ in found]).delete()
    Import.objects.filter(pk=source.pk).update(skipped=F("skipped") - gone)
    return games


def request_reviews(player_id: int) -> None:
    enqueue("plan_reviews", player_id, player_id)


@transaction.atomic
def delete_import(source: Import) -> int:
    """Delete an import and the games that no other import holds. Returns how many games went."""
    lock_games_of(source.player_id)
    elsewhere = Game.sources.through.objects.filter(game_id=OuterRef("pk")).exclude(import_id=source.pk)
    ids = list(source.games.filter(~Exists(elsewhere)).values_list("pk", flat=True))
    for start in range(0, len(ids), 500):
        Game.objects.filter(pk__in=ids[start : start + 500]).only("pk").delete()
    source.delete()
    request_reviews(source.player_id)
    return len(ids)


def _add_games(source: Import, games: Sequence[Game]) -> list[Game]:
    added, met_again = _sort_out_duplicates(source.player_id, games)
    Game.objects.bulk_create(added)
    Game.sources.through.objects.bulk_create(
        (Game.sources.through(game_id=game.pk, import_id=source.pk) for game in [*added, *met_again]),
        ignore_conflicts=True,
    )
    Import.objects.filter(pk=source.pk).update(
        added=F("added") + len(added), duplicates=F("duplicates") + len(met_again)
    )
    return [*added, *met_again]


def _add_skipped(source: Import, items: Sequence[Skipped]) -> int:
    """List those that the import does not list yet, and return how many that is."""
    fresh = {hashlib.sha256(text.encode()).hexdigest(): text for text in map(_encode, items)}
    for digest in source.skipped_games.filter(digest__in=list(fresh)).values_list("digest", flat=True):
        fresh.pop(digest, None)
    SkippedGame.objects.bulk_create(
        SkippedGame(source=source, digest=digest, encoded=text) for digest, text in fresh.items()
    )
    return len(fresh)


def _sort_out_duplicates(player_id: int, games: Sequence[Game]) -> tuple[list[Game], list[Game]]:
    """The games that are new, and for each of the others the copy that was there first."""
    stored = Game.objects.filter(player_id=player_id).order_by()
    candidates = {
        game.pk: game
        for column in ("fingerprint", "likeness", "site_id")
        for game in stored.filter(**{f"{column}__in": {getattr(game, column) for game in games} - {""}})
    }
    added, met_again = [], []
    for game, first in with_first_copies(games, candidates.values()):
        if first:
            met_again.append(first)
            _fill_in(first, game.record)
        else:
            added.append(game)
    return added, met_again


def _fill_in(game: Game, copy: GameRecord) -> None:
    better = merged(game.record, copy)
    if better == game.record:
        return
    game.record = better
    for column, value in _columns(better, game.as_white).items():
        setattr(game, column, value)
    game.revision += 1
    if game.pk:
        game.save()


def _new_game(player_id: int, record: GameRecord, as_white: bool) -> Game:
    game = Game(
        player_id=player_id, as_white=as_white, fingerprint=fingerprint(record), **_columns(record, as_white)
    )
    game.record = record
    return game


def _not_theirs(record: GameRecord) -> Skipped:
    label = f"{record.white} - {record.black}" + (f", {record.date}" if record.date else "")
    return Skipped(record.index, NOT_THEIRS, label, legal_part=record)


def _encode(value: GameRecord | Skipped) -> str:
    return msgspec.json.encode(value).decode()


def _columns(record: GameRecord, as_white: bool) -> dict[str, Any]:
    return {"encoded": _encode(record), **searchable_columns(record, as_white)}
