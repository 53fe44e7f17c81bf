"""Storing games, each once."""

import hashlib
from collections.abc import Collection, Sequence
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import F

from accounts.models import User
from games import arrivals
from games.arrivals import Arrival
from games.columns import searchable_columns
from games.duplicates import merged, with_first_copies
from games.identity import fingerprint
from games.models import DeletedGame, Game, Import, SkippedGame, StoredTally
from games.owner import side_of
from games.quota import room_for_games, too_many_games
from games.record import GameRecord, Skipped
from games.skip_reasons import reason
from jobs.queue import enqueue
from push.notices import notify
from schemas.stored import to_json


def lock_games_of(player_id: int) -> None:
    """Within a transaction: wait for anyone else who is adding or deleting this player's games."""
    User.objects.select_for_update(no_key=True).filter(pk=player_id).values_list("pk").first()


def forget_tallies(player_id: int) -> None:
    """Whatever changes a player's games or their tags calls this, while it holds the lock on them."""
    StoredTally.objects.filter(player_id=player_id).delete()


@transaction.atomic
def store_batch(
    source: Import, items: Sequence[GameRecord | Skipped], keys: Collection[str], *, syncing: bool = False
) -> bool:
    """Store the games of the player whose name has one of `keys`, and list the others as skipped.

    False if the account had room for only some of them.
    """
    lock_games_of(source.player_id)
    skipped = []
    own = []
    for item in items:
        if isinstance(item, Skipped):
            skipped.append(item)
        elif (as_white := side_of(item, keys)) is None:
            skipped.append(_not_theirs(item))
        else:
            own.append(Arrival(item, as_white))
    stored = _add_games(source, _not_deleted(source, own, syncing=syncing))
    Import.objects.filter(pk=source.pk).update(
        read=F("read") + len(items), skipped=F("skipped") + _add_skipped(source, skipped)
    )
    notify("player", source.player_id)
    return all(stored)


@transaction.atomic
def store_game(source: Import, record: GameRecord, as_white: bool) -> Game:
    """Store one game whose side is known. Returns it, or the copy that was there first."""
    lock_games_of(source.player_id)
    return _add_all(source, [Arrival(record, as_white)])[0]


@transaction.atomic
def store_games(source: Import, games: Sequence[tuple[GameRecord, bool]]) -> list[int | None]:
    """Store games, each with whether the player had White. Returns their ids; None where there is no room."""
    lock_games_of(source.player_id)
    Import.objects.filter(pk=source.pk).update(read=F("read") + len(games))
    return _add_games(source, [Arrival(*game) for game in games])


@transaction.atomic
def recover(source: Import, found: Sequence[tuple[SkippedGame, GameRecord, bool]]) -> list[Game]:
    """Store games, each with whether the player had White, in place of those that were skipped."""
    lock_games_of(source.player_id)
    games = _add_all(source, [Arrival(record, as_white) for _, record, as_white in found])
    gone, _ = source.skipped_games.filter(pk__in=[row.pk for row, _, _ in found]).delete()
    Import.objects.filter(pk=source.pk).update(skipped=F("skipped") - gone)
    return games


def stored_copy(player_id: int, record: GameRecord, *, but: Game | None = None) -> Game | None:
    arriving = Arrival(record, True)
    known = [one for one in arrivals.possible_copies(player_id, [arriving]) if one != but]
    ((_same, first),) = with_first_copies(list[Arrival | Game]([arriving]), known)
    return first if isinstance(first, Game) else None


def replace_record(game: Game, record: GameRecord) -> Game:
    """Give a game a new record, under the player's lock. Returns it, or the copy that it turns out to be."""
    if record == game.record:
        return game
    if first := stored_copy(game.player_id, record, but=game):
        first.sources.add(*game.sources.all())
        game.delete()
        forget_tallies(game.player_id)
        return first
    game.fingerprint = fingerprint(record)
    _set_record(game, record)
    game.save()
    return game


def rewrite(game: Game, record: GameRecord, as_white: bool, *, known_as_before: bool) -> None:
    """Write a game's new record, under the player's lock. What was worked out from it becomes out of date."""
    game.as_white, game.revision = as_white, game.revision + 1
    if not known_as_before:
        game.fingerprint = fingerprint(record)
    _set_record(game, record)
    game.save(force_update=True)


def request_reviews(player_id: int) -> None:
    enqueue("plan_reviews", player_id, player_id)


def _not_deleted(source: Import, games: Sequence[Arrival], *, syncing: bool) -> list[Arrival]:
    rows = DeletedGame.objects.filter(player_id=source.player_id)
    deleted = set((rows if syncing else rows.filter(source=source)).values_list("key", flat=True))
    return [game for game in games if deleted.isdisjoint(_keys(game))]


def _end_deletions(player_id: int, games: Sequence[Arrival]) -> None:
    """A deleted game that the player brings back is theirs again, for syncs too."""
    rows = DeletedGame.objects.filter(player_id=player_id)
    if rows.exists():
        rows.filter(key__in=[key for game in games for key in _keys(game)]).delete()


def _keys(game: Arrival) -> tuple[str, str]:
    return game.fingerprint, game.record.site_id


def _add_all(source: Import, games: Sequence[Arrival]) -> list[Game]:
    ids = [pk for pk in _add_games(source, games) if pk]
    if len(ids) < len(games):
        raise too_many_games()
    stored = Game.objects.in_bulk(ids)
    return [stored[pk] for pk in ids]


def _add_games(source: Import, games: Sequence[Arrival]) -> list[int | None]:
    """The id of each, or of its first copy. None for one that does not fit into the account."""
    firsts = _first_copies(source.player_id, games)
    added = [game for game, first in zip(games, firsts, strict=True) if first is game]
    added = added[: room_for_games(source.player_id)]
    arrivals.insert(source.player_id, added)
    if added:
        forget_tallies(source.player_id)
    _end_deletions(source.player_id, added)
    ids = [game.pk for game in firsts if game.pk]
    arrivals.attach(source.pk, ids)
    Import.objects.filter(pk=source.pk).update(
        added=F("added") + len(added), duplicates=F("duplicates") + len(ids) - len(added)
    )
    return [game.pk for game in firsts]


def _add_skipped(source: Import, items: Sequence[Skipped]) -> int:
    """List the skipped games that the import does not list yet, and return how many that is."""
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
    """A digest of a skipped game. It leaves out the reason, whose words can change."""
    moves = item.legal_part.moves if item.legal_part else ()
    identity = [item.index, item.label, item.text, moves, item.legal_part and item.legal_part.site_id]
    return hashlib.sha256(msgspec.json.encode(identity)).hexdigest()


def _first_copies(player_id: int, games: Sequence[Arrival]) -> list[Arrival | Game]:
    """For each game, the copy that was there first, or the game itself if it is new."""
    firsts = []
    pairs = with_first_copies(list[Arrival | Game](games), arrivals.possible_copies(player_id, games))
    for game, (_same, first) in zip(games, pairs, strict=True):
        firsts.append(first or game)
        if first:
            _fill_in(first, game.record)
    return firsts


def _fill_in(game: Arrival | Game, copy: GameRecord) -> None:
    better = merged(game.record, copy)
    if isinstance(game, Arrival):
        game.record = better
    elif better != game.record:
        _set_record(game, better)
        game.revision += 1
        game.save()


def _set_record(game: Game, record: GameRecord) -> None:
    forget_tallies(game.player_id)
    game.record = record
    for column, value in _columns(record, game.as_white).items():
        setattr(game, column, value)


def _not_theirs(record: GameRecord) -> Skipped:
    label = f"{record.white} - {record.black}" + (f", {record.date}" if record.date else "")
    return Skipped(record.index, reason("not_theirs"), label, legal_part=record)


def _encode(value: GameRecord | Skipped) -> str:
    return to_json(value)


def _columns(record: GameRecord, as_white: bool) -> dict[str, Any]:
    return {"encoded": _encode(record), **searchable_columns(record, as_white)}
