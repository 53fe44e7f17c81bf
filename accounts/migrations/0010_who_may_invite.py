"""A child with a password leaves their coach's care, and those who are only students invite nobody."""

from typing import Any

from django.db import migrations, models


def settle_accounts(apps: Any, _editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects
    users.exclude(password__startswith="!").update(managed_by=None, code_digest="")
    users.filter(coach_links__isnull=False, student_links=None, coached_classes=None).update(may_invite=False)
    users.exclude(managed_by=None, code_digest="").update(may_invite=False)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0009_time_zone")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="may_invite",
            field=models.BooleanField(
                default=True,
                help_text="Where sign-up is by invitation, their links and codes make new accounts.",
            ),
        ),
        migrations.RunPython(settle_accounts, migrations.RunPython.noop),
    ]
