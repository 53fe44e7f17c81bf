from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("openings", "0004_repertoire_changes")]

    operations = [migrations.RemoveField("keptrepertoire", "previous")]
