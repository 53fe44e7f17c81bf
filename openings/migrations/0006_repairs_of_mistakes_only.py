from typing import Any

from django.db import migrations


def forget_repairs(apps: Any, schema_editor: Any) -> None:
    """They may replace a sound move. A player's are worked out again when the Openings tab is next opened."""
    for name in ("StoredRepairs", "StoredDiagnosis"):
        apps.get_model("openings", name).objects.using(schema_editor.connection.alias).delete()


class Migration(migrations.Migration):
    dependencies = [("openings", "0005_changes_alone")]

    operations = [migrations.RunPython(forget_repairs, migrations.RunPython.noop)]
