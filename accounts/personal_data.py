"""Everything that is stored about one person: listing it, and deleting it."""

from collections.abc import Iterator
from typing import Any

from django.db import models, transaction
from django.db.models import QuerySet

from accounts.classes import stop_coaching
from accounts.deleting import cascades, lock_for_deletion
from accounts.events import announce
from accounts.links import hand_over
from accounts.models import User

SECRETS = {"password", "code_digest", "digest", "token", "token_secret", "key", "lease"}
NOT_DATA = {"games.UploadChunk", "jobs.Job", "accounts.Submission"}
"""Work in progress, whose results are exported."""
OTHER_PEOPLES = {"teaching.Homework.assignment", "teaching.Follower.live"}
"""Links to rows that go with the account but are about someone else."""
SHARED = {"practice.Schedule": "exercise"}
"""Links to rows that stay when the account goes, but without which its own rows say nothing."""


def tables_of(user: User) -> Iterator[tuple[str, Iterator[dict[str, Any]]]]:
    """Each table's rows that would be deleted with the account, so a new model needs no change here."""
    found: dict[type[models.Model], QuerySet[Any]] = {}
    _collect(User.objects.filter(pk=user.pk), found)
    for model, rows in list(found.items()):
        if link := SHARED.get(model._meta.label):
            shared: Any = model._meta.get_field(link).related_model
            found[shared] = found.get(shared, shared.objects.none()) | shared.objects.filter(
                pk__in=rows.values(link)
            )
    for model, rows in found.items():
        if model._meta.label not in NOT_DATA and rows.exists():
            columns = [field.attname for field in model._meta.concrete_fields if field.name not in SECRETS]
            yield model._meta.label_lower, rows.order_by("pk").values(*columns).iterator()


@transaction.atomic
def delete_account(user: User) -> None:
    """A child whose account they made passes to another coach. With none, the child keeps the code."""
    # Before any lock of the account's: a game that ends locks itself first, and its players after.
    announce("account_deleting", user)
    account = User.objects.filter(pk=user.pk)
    lock_for_deletion(account)
    for classroom in user.coached_classes.all():
        stop_coaching(classroom, user)
    for child in user.managed.all():
        hand_over(child)
    account.delete()


def _collect(rows: QuerySet[Any], found: dict[type[models.Model], QuerySet[Any]]) -> None:
    model = rows.model
    found[model] = found[model] | rows if model in found else rows
    for relation in cascades(model):
        if str(relation.field) not in OTHER_PEOPLES:
            owned = relation.field.model._base_manager.filter(**{f"{relation.field.name}__in": rows})
            _collect(owned, found)
