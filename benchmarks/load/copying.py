"""Copying rows with all that belongs to them, inside the database."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.core.management.color import no_style
from django.db import connection, models, transaction

Model = type[models.Model]
SHIFT = "copies.shift"
"""In SQL, what one copy adds to each id."""


def copy_rows(
    rows: models.QuerySet[Any], shifts: range, changed: Mapping[str, str], *, alone: bool = False
) -> None:
    """Copy the rows once for each shift and, unless `alone`, all that deleting them would delete.

    `changed` gives SQL for some columns, by `table.column`. In it the original row is `original`.
    """
    owned = {rows.model: rows} if alone else dict(_owned(rows))
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # Checking each foreign key would take longer than the copying.
            cursor.execute("SET LOCAL session_replication_role = replica")
        cursor.execute("CREATE TEMPORARY TABLE copies (shift bigint)")
        cursor.executemany("INSERT INTO copies VALUES (%s)", [(shift,) for shift in shifts])
        for model, own in owned.items():
            select, values = own.order_by("pk").query.sql_with_params()
            cursor.execute(f"CREATE TEMPORARY TABLE {_originals(model)} AS {select}", values)
        for model in owned:
            table, fields = model._meta.db_table, model._meta.concrete_fields
            names = ", ".join(f'"{field.column}"' for field in fields)
            copied = ", ".join(changed.get(f"{table}.{one.column}") or _copied(one, owned) for one in fields)
            insert = (
                f"INSERT INTO {table} ({names}) SELECT {copied} FROM copies, {_originals(model)} original"
            )
            # One at a time, so that a copy's rows lie together as an import's do.
            cursor.executemany(f"{insert} WHERE {SHIFT} = %s", [(shift,) for shift in shifts])
        for table in ("copies", *map(_originals, owned)):
            cursor.execute(f"DROP TABLE {table}")
        for statement in connection.ops.sequence_reset_sql(no_style(), list(owned)):
            cursor.execute(statement)


def _owned(rows: models.QuerySet[Any]) -> Iterator[tuple[Model, models.QuerySet[Any]]]:
    found = [(rows.model, rows)]
    for model, own in found:
        yield model, own
        for link in model._meta.get_fields(include_hidden=True):
            if isinstance(link, models.ForeignObjectRel) and link.on_delete is models.CASCADE:
                child = link.field.model
                children = child._base_manager.filter(**{f"{link.field.name}__in": own.values("pk")})
                if child not in dict(found) and children.exists():
                    found.append((child, children))


def _copied(field: "models.Field[Any, Any]", owned: Mapping[Model, object]) -> str:
    value = f'original."{field.column}"'
    if field.primary_key:
        return f"{value} + {SHIFT}"
    if isinstance(field, models.ForeignKey) and (target := field.target_field).model in owned:
        is_copied = f"{value} IN (SELECT {target.column} FROM {_originals(target.model)})"
        return f"CASE WHEN {is_copied} THEN {value} + {SHIFT} ELSE {value} END"
    return value


def _originals(model: Model) -> str:
    return f"original_{model._meta.db_table}"
