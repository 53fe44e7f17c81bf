from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("teaching", "0006_files_to_event_games")]

    operations = [
        migrations.RemoveField(
            model_name="tournament",
            name="for_ladder",
        ),
        migrations.DeleteModel(
            name="TournamentPlayer",
        ),
    ]
