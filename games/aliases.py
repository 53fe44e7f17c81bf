"""The names under which a player appears in games."""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from accounts.refusal import Refused
from games.models import Alias, Import
from games.owner import name_key, side_of
from games.store import lock_games_of, recover, request_reviews
from games.text import MAX_NAME, clean

BATCH = 400


def names_of(player_id: int) -> list[str]:
    return list(Alias.objects.filter(player_id=player_id).values_list("name", flat=True))


def typed_name(text: str) -> str:
    name = clean(text, MAX_NAME)
    if not any(map(str.isalnum, name)):
        raise Refused(_("A name needs a letter or a digit."))
    return name


@transaction.atomic
def remember(player_id: int, name: str, source: Import | None = None) -> Alias:
    """Know the player by the name: for as long as the import that brings it lasts, or with none for good."""
    lock_games_of(player_id)
    alias, new = Alias.objects.get_or_create(player_id=player_id, key=name_key(name), defaults={"name": name})
    if source is None:
        alias.sources.clear()
    elif new or alias.sources.exists():
        alias.sources.add(source)
    return alias


def brought_only_by(source: Import) -> QuerySet[Alias]:
    elsewhere = Alias.sources.through.objects.filter(alias_id=OuterRef("pk")).exclude(import_id=source.pk)
    return source.aliases.filter(~Exists(elsewhere))


def claim_skipped(player_id: int) -> int:
    """Store the games that were skipped as someone else's and now show one of the player's names."""
    keys = {name_key(name) for name in names_of(player_id)}
    claimed = 0
    for source in Import.objects.filter(player_id=player_id, skipped__gt=0).defer("candidates"):
        ids = list(source.skipped_games.filter(cause="not_theirs").values_list("pk", flat=True))
        for start in range(0, len(ids), BATCH):
            found = [
                (row, record, as_white)
                for row in source.skipped_games.filter(pk__in=ids[start : start + BATCH])
                if (record := row.details.legal_part) and (as_white := side_of(record, keys)) is not None
            ]
            claimed += len(recover(source, found)) if found else 0
    if claimed:
        request_reviews(player_id)
    return claimed
