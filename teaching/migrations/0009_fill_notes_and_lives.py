from typing import Any

from django.db import migrations


def fill(apps: Any, _editor: object) -> None:
    for note in apps.get_model("teaching.Note").objects.select_related("game", "answer__schedule__exercise"):
        if game := note.game:
            note.player_id = game.player_id
            note.subject = ", ".join(str(part) for part in (game.opponent or "?", game.date) if part)
        elif note.answer:
            note.player_id, note.fen = note.answer.schedule.player_id, note.answer.schedule.exercise.fen
        else:
            note.player_id = note.author_id
        note.save()
    for live in apps.get_model("teaching.LiveLesson").objects.select_related("lesson"):
        live.coach_id, live.title, live.led_version = live.lesson.coach_id, live.lesson.title, live.version
        live.save()


class Migration(migrations.Migration):
    dependencies = [("teaching", "0008_notes_and_lives_stand_alone")]

    operations = [migrations.RunPython(fill)]
