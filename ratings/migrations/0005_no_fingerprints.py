from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("ratings", "0004_typed_or_from_a_file"), ("teaching", "0006_files_to_event_games")]

    operations = [
        migrations.RemoveConstraint("match", "a_game_counts_once"),
        migrations.RemoveField("match", "fingerprint"),
    ]
