import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("teaching", "0004_answers_are_attempts"), ("ratings", "0004_typed_or_from_a_file")]

    operations = [
        migrations.CreateModel(
            name="EventGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "classroom",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="event_games",
                        to="accounts.classroom",
                    ),
                ),
                ("encoded", models.TextField(help_text="The GameRecord as the files give it, as JSON.")),
                (
                    "fault",
                    models.TextField(
                        blank=True, help_text="If a move is illegal, the reader's Skipped value, as JSON."
                    ),
                ),
                (
                    "event",
                    models.CharField(
                        blank=True, help_text="Its name without case or accents.", max_length=200
                    ),
                ),
                ("day", models.DateField()),
                (
                    "dated",
                    models.BooleanField(
                        help_text="False if no file gave a day that has come, so it has an upload's."
                    ),
                ),
                (
                    "result",
                    models.CharField(
                        help_text="The file's, unless a coach has corrected it since.", max_length=7
                    ),
                ),
                ("for_ladder", models.BooleanField()),
                (
                    "removed",
                    models.BooleanField(
                        default=False, help_text="The row stays, so that no upload brings it back."
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="event_game",
                        to="ratings.match",
                    ),
                ),
            ],
            options={
                "ordering": ["-day", "-id"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seat_rows",
                        to="teaching.eventgame",
                    ),
                ),
                ("white", models.BooleanField()),
                ("name_key", models.TextField(help_text="Of the name in the file.")),
                (
                    "student",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "settled",
                    models.BooleanField(
                        default=False, help_text="Until then, a student of that name may take it."
                    ),
                ),
                (
                    "moved",
                    models.BooleanField(
                        default=False, help_text="A coach said who sat there, whatever the file says."
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to="games.import",
                    ),
                ),
                (
                    "copy",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to="games.game",
                    ),
                ),
                (
                    "given",
                    models.CharField(
                        blank=True,
                        help_text="Digests of what the student was last given, to tell when it changes.",
                        max_length=40,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("game", "white"), name="one_seat_a_colour")],
            },
        ),
        migrations.CreateModel(
            name="Namesake",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "classroom",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="namesakes",
                        to="accounts.classroom",
                    ),
                ),
                ("name_key", models.TextField()),
                (
                    "student",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("classroom", "name_key", "student"), name="namesake_once")
                ],
            },
        ),
        migrations.AddField(
            model_name="tournament",
            name="games",
            field=models.ManyToManyField(related_name="files", to="teaching.eventgame"),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="coach",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="tournaments",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="encoded",
            field=models.TextField(help_text="The Skipped games that could not be read whole, as JSON."),
        ),
    ]
