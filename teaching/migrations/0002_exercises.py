import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("teaching", "0001_initial"), ("practice", "0004_schedules_alone")]

    operations = [
        migrations.AddField(
            model_name="assignment",
            name="withdrawn",
            field=models.BooleanField(
                default=False, help_text="It is owed no more. Its answers and notes stay."
            ),
        ),
        migrations.AddField(
            model_name="setposition",
            name="exercise",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="set_positions",
                to="practice.exercise",
            ),
        ),
        migrations.CreateModel(
            name="AskedQuestion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "live",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="questions",
                        to="teaching.livelesson",
                    ),
                ),
                (
                    "exercise",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="asked",
                        to="practice.exercise",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
    ]
