from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0010_who_may_invite")]

    operations = [migrations.RemoveField(model_name="user", name="coach_may_reset")]
