"""Deleting rows that workers may be adding to at that very moment."""

from typing import Any

from django.db import connection, models
from django.db.models import QuerySet


def cascades(model: type[models.Model]) -> list[models.ManyToOneRel]:
    """The relations whose rows are deleted with one of the model's."""
    fields = model._meta.get_fields(include_hidden=True)
    return [one for one in fields if isinstance(one, models.ManyToOneRel) and one.on_delete is models.CASCADE]


def lock_for_deletion(rows: QuerySet[Any]) -> None:
    """Lock these rows, and what goes with them, so that nobody attaches more. It needs a transaction.

    Django lists what depends on a row before it deletes it. A row added in between would undo the whole.
    """
    relations = cascades(rows.model)
    if not (relations and connection.features.has_select_for_update):
        return
    if list(rows.order_by("pk").select_for_update(of=["self"]).values_list("pk")):
        for relation in relations:
            lock_for_deletion(
                relation.field.model._base_manager.filter(**{f"{relation.field.name}__in": rows})
            )
