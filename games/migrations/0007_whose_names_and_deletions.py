import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_put_stored_games_right"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="alias",
            name="sources",
            field=models.ManyToManyField(
                help_text="It goes with the last of these. With none, it was typed.",
                related_name="aliases",
                to="games.import",
            ),
        ),
        migrations.AddField(
            model_name="deletedgame",
            name="player",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
            ),
        ),
    ]
