"""A child whose coach deleted their account passes to another coach, and keeps the code."""

from typing import Any

from django.db import migrations, models
from django.db.models import OuterRef, Subquery


def find_heirs(apps: Any, _editor: Any) -> None:
    links = apps.get_model("accounts", "CoachLink").objects
    children = apps.get_model("accounts", "User").objects.filter(managed_by=None, password__startswith="!")
    first_coach = links.filter(student=OuterRef("pk"), personal=False).order_by("pk").values("coach")[:1]
    children.exclude(code_digest="").update(managed_by=Subquery(first_coach))
    links.filter(student__managed_by=models.F("coach")).update(personal=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_coach_may_reset")]

    operations = [migrations.RunPython(find_heirs, migrations.RunPython.noop)]
