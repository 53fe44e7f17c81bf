from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("openings", "0002_repairs_and_kept_lines"), ("practice", "0003_drills_to_exercises")]

    operations = [
        migrations.RemoveField(
            model_name="keptline",
            name="memory",
        ),
        migrations.RemoveField(
            model_name="keptline",
            name="due",
        ),
        migrations.RemoveField(
            model_name="keptline",
            name="answered_at",
        ),
        migrations.RemoveField(
            model_name="keptline",
            name="correct",
        ),
        migrations.AlterField(
            model_name="keptrepertoire",
            name="previous",
            field=models.JSONField(
                help_text="Its lines' moves before the last change, to undo that.", null=True
            ),
        ),
    ]
