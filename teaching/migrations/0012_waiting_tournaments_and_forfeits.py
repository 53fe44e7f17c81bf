import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("teaching", "0011_corrections_outlast_files")]

    operations = [
        migrations.AddField(
            model_name="eventgame",
            name="played",
            field=models.BooleanField(
                help_text="A coach's word on it. Empty leaves it to the file.", null=True
            ),
        ),
        migrations.CreateModel(
            name="WaitingTournament",
            fields=[
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="teaching.tournament",
                    ),
                ),
                ("data", models.BinaryField(help_text="As it was uploaded. Empty once it has been read.")),
                ("encoding", models.CharField(blank=True, max_length=40)),
                ("for_ladder", models.BooleanField()),
                ("fault", models.TextField(blank=True, help_text="Why it was refused.")),
            ],
        ),
    ]
