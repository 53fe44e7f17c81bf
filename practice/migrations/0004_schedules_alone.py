import django.db.models.deletion
from django.db import migrations, models

MOVED = (
    "habit",
    "fen",
    "game",
    "ply",
    "quiet",
    "kind",
    "encoded",
    "version",
    "from_library",
    "progress",
    "memory",
    "due_at",
)


class Migration(migrations.Migration):
    dependencies = [("practice", "0003_drills_to_exercises")]

    operations = [
        *(migrations.RemoveField("schedule", name) for name in MOVED),
        migrations.AlterField(
            model_name="schedule",
            name="exercise",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="schedules", to="practice.exercise"
            ),
        ),
        migrations.AddConstraint(
            model_name="schedule",
            constraint=models.UniqueConstraint(
                fields=("player", "exercise"), name="one_schedule_an_exercise"
            ),
        ),
    ]
