"""Writes this folder's data.zip, backup.zip and contents.json from simulated games, in format version 1.

It uses that version's own code, and so its import paths. In a checkout of commit 2e7867f:

    PYTHONPATH=. python PATH/TO/version_1/write.py
"""

import datetime as dt
import gzip
import io
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from importlib import import_module
from pathlib import Path

import django

HERE = Path(__file__).parent
DAY = dt.date(2026, 3, 2)


def work(*queues):
    while any(import_module("jobs.worker").run_next(queue) for queue in queues):
        pass


def fill():
    def call(path, *arguments, **options):
        module, _, name = path.rpartition(".")
        return getattr(import_module(module), name)(*arguments, **options)

    call("elocoach.serving.migrate")
    users = import_module("accounts.models").User.objects
    coach, player, waiting = (
        users.create_user(f"simulated-{name}") for name in ("coach", "player", "waiting")
    )
    games = gzip.decompress(Path("coaching/demo/games.pgn.gz").read_bytes()).decode().split("[Event")[1:25]
    others = '[White "Simulated A"]\n[Black "Simulated B"]\n\n1. e4 e5 2. Nf3 Qh4 3. Nxh4 1-0\n\n'
    broken = '[White "Simulated player"]\n[Black "Simulated B"]\n\n1. e4 e5 2. Ke3 1-0\n\n'
    text = "".join(f"[Event{game}" for game in games) + others + broken
    call("games.importing.start_import", player.pk, "simulated.pgn", [text.encode()])
    work("imports", "reviews")

    losses = list(player.games.filter(outcome="loss"))
    call("coaching.reviewing.correct_tags", losses[0], ["rushing", "king_safety"], coach, "Simulated reason")
    call("coaching.teaching.notes.add_note", losses[1], coach, "Simulated note", 3)
    classroom = call("accounts.classes.create_class", coach, "Simulated class")
    invitation = call("accounts.invitations.invite", coach, classroom)
    call("accounts.invitations.accept", invitation, player, [coach.username], on_ladder=True)
    call("accounts.managed.create_managed", coach, classroom, ["Simulated A", "Simulated B", "Simulated C"])
    a, b, gone = (one.pk for one in coach.managed.order_by("pk"))
    ladder = call("ratings.ladder.Ladder", classroom)
    results = [
        ([a], [gone], "first"),
        ([gone], [b], "first"),
        ([b, player.pk], [gone, a], "draw"),
        ([a], [player.pk], "second"),
    ]
    for days, (first, second, result) in enumerate(results):
        played = call("ratings.replay.Played", DAY + dt.timedelta(days=days), first, second, result)
        call("ratings.recording.record", ladder, played)
    call(
        "coaching.teaching.tournaments.upload",
        coach,
        classroom,
        "Simulated night",
        io.BytesIO(others.encode()),
        for_ladder=True,
    )

    overview = call("coaching.overview.overview_of", player.pk)
    habit = overview.coaching.cards[0].habit.key
    group = call("coaching.teaching.group.Group", coach, classroom)
    call("coaching.teaching.assignments.assign", group, [player], dt.date(2099, 1, 1), habit=habit)
    call("coaching.practice.commitments.start_on", player.pk, habit, overview)
    work("reviews")
    drill = player.drills.exclude(kind="").filter(quiet=False).first()
    call(
        "coaching.practice.memory.record",
        drill.pk,
        call("coaching.practice.marking.mark_move", drill.problem, drill.problem.played, 30),
        30,
    )
    work("reviews")

    # The newest account goes, so that a restore frees its id.
    call("accounts.personal_data.delete_account", users.get(pk=gone))
    call("games.aliases.remember", waiting.pk, "Simulated B")
    call("games.importing.start_import", waiting.pk, "read.pgn", [others.encode()])
    work("imports")
    call(
        "games.importing.start_import",
        waiting.pk,
        "unread.pgn",
        [others.replace("Qh4 3. Nxh4", "Qg5 3. Nxg5").encode()],
    )
    call("elocoach.backup.back_up", HERE / "backup.zip")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"ELOCOACH_DATA": folder, "DJANGO_SETTINGS_MODULE": "elocoach.settings"}
        Path(folder, "secret_key").write_text("simulated")
        django.setup()
        fill()
        import_module("django.db").connection.close()
        with zipfile.ZipFile(HERE / "data.zip", "w", zipfile.ZIP_DEFLATED) as data:
            for file in sorted(Path(folder).iterdir()):
                data.write(file, file.name)
        contents = json.loads(subprocess.check_output([sys.executable, HERE / "contents.py"]))
        (HERE / "contents.json").write_text(json.dumps(contents, separators=(",", ":")) + "\n")
