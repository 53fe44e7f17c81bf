"""Prints what this release makes of the data that write.py stored, and then of its queued jobs."""

import datetime as dt
import json
from pathlib import Path
from unittest.mock import patch

import django
from django.apps import apps
from django.core.management import call_command
from django.utils import timezone

from tests.elocoach.upgrades.version_2.write import api, work

STORED = json.loads(Path(__file__).with_name("contents.json").read_text())


def line_schedules():
    kept = apps.get_model("practice.Schedule").objects.filter(kept_line__isnull=False)
    return {one.kept_line.moves: one.due and str(one.due) for one in kept}


def contents():
    drills = apps.get_model("practice.Schedule").objects.filter(pk__in=STORED["drills"])
    return {
        "replies": [[name, path, api(name, "get", path)] for name, path, _reply in STORED["replies"]],
        "drills": {
            one.pk: {
                "due": one.due and str(one.due),
                "stability": one.stability,
                "hints": one.under_way.hints if hasattr(one, "under_way") else {},
                "answers": list(one.attempts.values_list("answer", "correct")),
                "grades": {move: option.grade for move, option in one.exercise.problem.options.items()},
            }
            for one in drills
        },
        "lines": line_schedules(),
        "jobs": list(apps.get_model("jobs.Job").objects.order_by("pk").values_list("kind", "target")),
    }


def afterwards():
    work("imports", "reviews")
    api("simulated-player", "post", "me/repertoire/", colour="black", action="undo")
    return {
        "failing": list(apps.get_model("jobs.Job").objects.exclude(error="").values_list("error", flat=True)),
        "unreviewed": apps.get_model("games.Game").objects.filter(review=None).count(),
        "newest_homework": len(api("simulated-player", "get", "homework/")["results"][-1]["drills"]),
        "line_brought_back": line_schedules()["h2h3 d7d5"],
    }


if __name__ == "__main__":
    django.setup()
    call_command("migrate", verbosity=0)
    # Ratings grow less sure with time away, and lines fall due.
    with patch.object(timezone, "now", lambda: dt.datetime.fromisoformat(STORED["written"])):
        found = contents()
    print(json.dumps(found | {"afterwards": afterwards()}))
