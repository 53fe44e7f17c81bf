"""The whole database as one zip, which either kind of database and any later release can restore.

It holds `manifest.json`, naming the migrations that had been applied, and one JSON line a row for each
table. A restore builds the tables as they were then, fills them, and migrates on from there.
"""

import io
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec
from django.apps import apps as current_apps
from django.apps.registry import Apps
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DatabaseError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from elocoach.tables import create_tables, migrate

FORMAT = 1
BATCH = 500
LEFT_OUT = {"sessions.Session", "accounts.Submission"}


class BackupError(ValueError):
    """The message is one line for the operator."""


class Manifest(msgspec.Struct):
    format: int
    migrations: list[tuple[str, str]]
    rows: dict[str, int]


def back_up(path: Path) -> int:
    """Safe while the site runs. Returns the number of rows."""
    executor = MigrationExecutor(connection)
    applied = [key for key in executor.loader.applied_migrations if key in executor.loader.graph.nodes]
    if not applied:
        raise BackupError("There is no EloCoach database here. Check ELOCOACH_DATA or DATABASE_URL.")
    tables = _tables(executor.loader.project_state(applied).apps)
    # The draft is readable by its owner alone, and takes the backup's name only once it is whole.
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        try:
            with _snapshot(), zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
                rows = {label: _write(archive, label, model) for label, model in tables.items()}
                archive.writestr("manifest.json", msgspec.json.encode(Manifest(FORMAT, applied, rows)))
            draft.flush()
            os.fsync(draft.fileno())
            Path(draft.name).replace(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)
    return sum(rows.values())


def restore(path: Path) -> int:
    """Restore a backup into a database that has no accounts, and return the number of rows."""
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = msgspec.json.decode(archive.read("manifest.json"), type=Manifest)
            tables = _tables(_empty_tables_for(manifest))
            with transaction.atomic():
                for label, expected in manifest.rows.items():
                    if _read(archive, label, tables[label]) != expected:
                        raise BackupError(f"{path.name} is damaged: rows of {label} are missing.")
                with connection.cursor() as cursor:
                    for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
                        cursor.execute(statement)
    except (zipfile.BadZipFile, zlib.error, KeyError, msgspec.DecodeError, ValidationError) as error:
        raise BackupError(f"{path.name} is not a whole EloCoach backup ({error}).") from error
    migrate()
    return sum(manifest.rows.values())


def _tables(apps: Apps) -> dict[str, type[models.Model]]:
    everything = apps.get_models(include_auto_created=True)
    return {
        one._meta.label: one for one in everything if not one._meta.proxy and one._meta.label not in LEFT_OUT
    }


@contextmanager
def _snapshot() -> Iterator[None]:
    """Read from one moment's data.

    Django's transactions would lock SQLite against writers, and let Postgres show later commits.
    """
    begin = "BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write(archive: zipfile.ZipFile, label: str, model: type[models.Model]) -> int:
    count = 0
    with archive.open(f"{label}.jsonl", "w", force_zip64=True) as file:
        for row in model._base_manager.order_by("pk").values().iterator(50):
            file.write(msgspec.json.encode(row) + b"\n")
            count += 1
    return count


def _read(archive: zipfile.ZipFile, label: str, model: type[models.Model]) -> int:
    fields: dict[str, Any] = {field.attname: field for field in model._meta.concrete_fields}
    for field in fields.values():
        # The model is the migrations' own copy, and the stored times must not be replaced by the present.
        field.auto_now = field.auto_now_add = False
    count = 0
    with io.BufferedReader(archive.open(f"{label}.jsonl")) as file:  # type: ignore[type-var]
        rows = (
            model(
                **{name: fields[name].to_python(value) for name, value in msgspec.json.decode(line).items()}
            )
            for line in file
        )
        while batch := list(islice(rows, BATCH)):
            count += len(model._base_manager.bulk_create(batch))
    return count


def _empty_tables_for(manifest: Manifest) -> Apps:
    known = MigrationExecutor(connection).loader.graph.nodes
    if manifest.format > FORMAT or any(key not in known for key in manifest.migrations):
        raise BackupError("That backup was made by a newer EloCoach. Upgrade, then restore it.")
    _drop_unused_tables()
    if set(manifest.migrations) == set(known):
        create_tables()
    executor = MigrationExecutor(connection)
    graph, applied = executor.loader.graph, set(manifest.migrations)
    newest = [
        key for key in applied if not any(child.key in applied for child in graph.node_map[key].children)
    ]
    apps = executor.migrate(newest).apps
    # A migration may have put rows of its own there, and the backup has them too.
    names = [model._meta.db_table for model in _tables(apps).values()]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names, allow_cascade=True))
    return apps


def _drop_unused_tables() -> None:
    """A site that was started but never used holds only the demo."""
    present = set(connection.introspection.table_names())
    ours = {model._meta.db_table for model in current_apps.get_models(include_auto_created=True)}
    with connection.cursor() as cursor:
        if "django_migrations" in present:
            try:
                cursor.execute("SELECT 1 FROM accounts_user WHERE NOT is_demo LIMIT 1")
            except DatabaseError as error:
                raise BackupError(
                    "This database holds another program's tables. Use an empty one."
                ) from error
            if cursor.fetchone():
                raise BackupError(
                    "This database has accounts. Restore into an empty data folder or database."
                )
        cascade = "" if connection.vendor == "sqlite" else " CASCADE"
        with connection.constraint_checks_disabled():
            for table in present & {*ours, "django_migrations"}:
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)}{cascade}")
