from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0008_submissions_without_sessions")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="time_zone",
            field=models.CharField(blank=True, help_text="Empty until a browser has told it.", max_length=64),
        ),
    ]
