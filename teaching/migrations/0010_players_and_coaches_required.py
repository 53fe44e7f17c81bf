from django.conf import settings
from django.db import migrations, models

USER = settings.AUTH_USER_MODEL


class Migration(migrations.Migration):
    dependencies = [("teaching", "0009_fill_notes_and_lives")]

    operations = [
        migrations.AlterField(
            "note", "player", models.ForeignKey(USER, models.CASCADE, related_name="notes_about")
        ),
        migrations.AlterField(
            "livelesson", "coach", models.ForeignKey(USER, models.CASCADE, related_name="+")
        ),
    ]
