from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_children_left_behind")]

    operations = [migrations.RemoveField(model_name="submission", name="session")]
