from django.apps.registry import Apps
from django.db import migrations, models

RENAMED = {"digest": "player_summary"}


def rename_kinds(apps: Apps, _editor: object) -> None:
    for old, new in RENAMED.items():
        apps.get_model("jobs.Job").objects.filter(kind=old).update(kind=new)


class Migration(migrations.Migration):
    dependencies = [("jobs", "0002_kind_help")]

    operations = [
        migrations.AlterField(
            "job", "kind", models.CharField(help_text="A key of the table of jobs.", max_length=30)
        ),
        migrations.RunPython(rename_kinds),
    ]
