from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("teaching", "0003_point_at_exercises")]

    operations = [
        migrations.RemoveField(
            model_name="follower",
            name="answer",
        ),
    ]
