"""Some summaries hold their scale's English label. All now hold its key."""

import json

from django.apps.registry import Apps
from django.db import migrations

SITES = {"Lichess": "lichess", "Chess.com": "chesscom"}
SPEEDS = ("ultrabullet", "bullet", "blitz", "rapid", "classical", "daily")


def label_to_key(apps: Apps, _editor: object) -> None:
    for row in apps.get_model("coaching.StoredSummary").objects.filter(version=1):
        summary = json.loads(row.encoded)
        words = summary["scale"].split()
        speed = next((word for word in words if word in SPEEDS), "unknown")
        summary["scale"] = f"{SITES.get(words[0], 'other')}-{speed}" + "-casual" * ("(casual)" in words)
        row.encoded = json.dumps(summary)
        row.save(update_fields=["encoded"])


class Migration(migrations.Migration):
    dependencies = [("coaching", "0010_tables_of_practice_and_teaching")]

    operations = [migrations.RunPython(label_to_key), migrations.RemoveField("storedsummary", "version")]
