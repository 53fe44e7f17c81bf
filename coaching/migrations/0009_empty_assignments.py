"""An assignment in which no position could be set is finished by nobody."""

from typing import Any

from django.db import migrations


def unfinish(apps: Any, _editor: Any) -> None:
    apps.get_model("coaching", "Homework").objects.filter(assignment__goal=0).update(finished=False)


class Migration(migrations.Migration):
    dependencies = [("coaching", "0008_lessons")]

    operations = [migrations.RunPython(unfinish, migrations.RunPython.noop)]
