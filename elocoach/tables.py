"""Bringing the database's tables up to this release."""

from typing import Any

from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def migrate() -> None:
    if "django_migrations" not in connection.introspection.table_names():
        create_tables()
    call_command("migrate", verbosity=0, interactive=False)


def create_tables() -> None:
    """Give an empty database today's tables in one transaction, much faster than by replaying migrations."""
    call_command("createcachetable", verbosity=0)
    executor = MigrationExecutor(connection)
    record: Any = executor.recorder.Migration
    with connection.schema_editor() as editor:
        for model in (record, *apps.get_models()):
            if model._meta.can_migrate(connection):
                editor.create_model(model)
        record.objects.bulk_create(record(app=app, name=name) for app, name in executor.loader.graph.nodes)
