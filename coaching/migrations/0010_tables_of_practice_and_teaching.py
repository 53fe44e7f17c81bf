"""Hands tables over to the practice and teaching apps, whose first migrations describe them."""

from django.db import migrations

MOVED = {
    "practice": "drill attempt puzzle trial",
    "teaching": "assignment setposition homework note lesson chapter livelesson follower logentry tournament tournamentplayer",
}
TABLES = {model: f"{app}_{model}" for app, models in MOVED.items() for model in models.split()}


class Migration(migrations.Migration):
    dependencies = [("coaching", "0009_empty_assignments")]

    operations = [
        *(migrations.AlterModelTable(model, table) for model, table in TABLES.items()),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel(model) for model in TABLES]
        ),
    ]
