"""Storing games, each once."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Exists, F, OuterRef

from accounts.deleting import lock_for_deletion
from accounts.models import User
from games.columns import searchable_columns
from games.duplicates import merged, with_first_copies
from games.identity import fingerprint
from games.models import Game, Import, SkippedGame
from games.owner import side_of
from games.record import GameRecord, Skipped
from games.skip_reasons import reason
from jobs.queue import enqueue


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


def replace_record(game: Game, record: GameRecord) -> Game:
    """Within the player's lock. Returns the game, or the copy that it has turned out to be."""
    if record == game.record:
        return game
    corrected = _new_game(game.player_id, record, game.as_white)
    others = _possible_copies(game.player_id, [corrected])
    ((_same, first),) = with_first_copies([corrected], (one for one in others if one.pk != game.pk))
    if first:
        first.sources.add(*game.sources.all())
        game.delete()
        return first
    for column, value in {"fingerprint": corrected.fingerprint, **_columns(record, game.as_white)}.items():
        setattr(game, column, value)
    game.record = record
    game.save()
    return game


def request_reviews(player_id: int) -> None:
    enqueue("plan_reviews", player_id, player_id)


@transaction.atomic
def delete_import(source: Import) -> int:
    """Delete an import and the games that no other import holds. Returns how many games went."""
    lock_games_of(source.player_id)
    elsewhere = Game.sources.through.objects.filter(game_id=OuterRef("pk")).exclude(import_id=source.pk)
    ids = list(source.games.filter(~Exists(elsewhere)).values_list("pk", flat=True))
    for start in range(0, len(ids), 500):
        games = Game.objects.filter(pk__in=ids[start : start + 500])
        lock_for_deletion(games)
        games.only("pk").delete()
    lock_for_deletion(Import.objects.filter(pk=source.pk))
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
    fresh = {_digest(item): item for item in items}
    for digest in source.skipped_games.filter(digest__in=list(fresh)).values_list("digest", flat=True):
        fresh.pop(digest, None)
    SkippedGame.objects.bulk_create(
        SkippedGame(
            source=source,
            digest=digest,
            cause=item.cause.key if item.cause else "",
            encoded=_encode(item.as_facts()),
        )
        for digest, item in fresh.items()
    )
    return len(fresh)


def _digest(item: Skipped) -> str:
    """Of the game and not of the reason, whose words can change."""
    moves = item.legal_part.moves if item.legal_part else ()
    identity = [item.index, item.label, item.text, moves, item.legal_part and item.legal_part.site_id]
    return hashlib.sha256(msgspec.json.encode(identity)).hexdigest()


def _sort_out_duplicates(player_id: int, games: Sequence[Game]) -> tuple[list[Game], list[Game]]:
    """The games that are new, and for each of the others the copy that was there first."""
    added, met_again = [], []
    for game, first in with_first_copies(games, _possible_copies(player_id, games)):
        if first:
            met_again.append(first)
            _fill_in(first, game.record)
        else:
            added.append(game)
    return added, met_again


def _possible_copies(player_id: int, games: Sequence[Game]) -> Iterable[Game]:
    stored = Game.objects.filter(player_id=player_id).order_by()
    return {
        game.pk: game
        for column in ("fingerprint", "likeness", "site_id")
        for game in stored.filter(**{f"{column}__in": {getattr(game, column) for game in games} - {""}})
    }.values()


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
    return Skipped(record.index, reason("not_theirs"), label, legal_part=record)


def _encode(value: GameRecord | Skipped) -> str:
    return msgspec.json.encode(value).decode()


def _columns(record: GameRecord, as_white: bool) -> dict[str, Any]:
    return {"encoded": _encode(record), **searchable_columns(record, as_white)}
