"""Writes this folder's data.zip, backup.zip and contents.json from simulated games, in format version 2.

In a checkout of commit ccff35a:

    PYTHONPATH=. python PATH/TO/version_2/write.py
"""

import datetime as dt
import gzip
import json
import os
import tempfile
import zipfile
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import chess.pgn
import django
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.utils import timezone

HERE = Path(__file__).parent
FORK = "r3k3/pp3ppp/8/1N6/8/8/PP3PPP/6K1 w - - 0 25"
STUDY = f"""[Event "Simulated lesson: Fork"]
[SetUp "1"]
[FEN "{FORK}"]

{{Win the rook. [%cal Gb5c7]}} 25. Nc7+ {{A fork.}} (25. Nd6+? Ke7) 25... Kd7 26. Nxa8 *

[Event "Simulated lesson: Centre"]

{{Take the centre.}} 1. e4 *
"""
OTHERS = '[White "Simulated A"]\n[Black "Simulated B"]\n[Round "1"]\n\n1. e4 e5 2. Nf3 Qh4 3. Nxh4 1-0\n\n'


def work(*queues):
    while any(
        import_module("jobs.worker").run_next(queue) for queue in queues or ("imports", "reviews", "models")
    ):
        pass


def api(name, method, path, /, **body):
    client = Client(SERVER_NAME="localhost")
    client.force_login(apps.get_model("accounts.User").objects.get(username=name))
    options = {} if method == "get" or "file" in body else {"content_type": "application/json"}
    reply = getattr(client, method)(f"/api/v1/{path}", body, **options)
    assert reply.status_code < 300, (path, reply.content)
    return reply.json() if reply.content else None


def upload(text):
    return SimpleUploadedFile("simulated.pgn", text.encode())


def fill():
    """Returns the routes that show it all, each with a user who may read it."""
    import_module("elocoach.serving").migrate()
    coach, player, waiting = (f"simulated-{name}" for name in ("coach", "player", "waiting"))
    users = {
        name: apps.get_model("accounts.User").objects.create_user(name) for name in (coach, player, waiting)
    }
    games = gzip.decompress(Path("coaching/demo/games.pgn.gz").read_bytes()).decode().split("[Event")[1:17]
    api(player, "post", "imports/", file=upload("".join(f"[Event{game}" for game in games)))
    work()

    classroom = api(coach, "post", "classes/", name="Simulated class")["id"]
    invitations = import_module("accounts.invitations")
    invitation = invitations.invite(users[coach], users[coach].coached_classes.get())
    invitations.accept(invitation, users[player], [coach], on_ladder=True)
    api(coach, "post", f"classes/{classroom}/children/", names="Simulated A\nSimulated B")
    event = api(coach, "post", f"classes/{classroom}/tournaments/", file=upload(OTHERS), for_ladder=True)[
        "id"
    ]
    present = [one["player"] for one in api(coach, "get", f"classes/{classroom}/ladder/")["standings"]]
    api(coach, "post", f"classes/{classroom}/ladder/pairings/", present=present)

    lost = list(users[player].games.filter(outcome="loss").values_list("pk", flat=True))
    api(coach, "put", f"games/{lost[0]}/correction/", habits=["rushing"], note="Simulated reason")
    note = api(player, "post", f"games/{lost[1]}/notes/", text="Simulated question", ply=3, question=True)[
        "id"
    ]
    api(coach, "post", f"notes/{note}/replies/", text="Simulated reply")
    tree = chess.pgn.Game()
    tree.add_line(map(chess.Move.from_uci, users[player].games.get(pk=lost[1]).record.moves))
    tree.add_variation(chess.Move.from_uci("h2h3"), comment="[%cal Ge2e4] Simulated idea")
    api(player, "put", f"games/{lost[1]}/variations/", pgn=str(tree))

    lesson = api(coach, "post", "lessons/imports/", file=upload(STUDY))["lesson"]["id"]
    set_work = api(coach, "post", f"lessons/{lesson}/homework/", classroom=str(classroom), due="2099-01-01")
    assignment = set_work["assignment"]["id"]
    api(
        coach,
        "post",
        f"assignments/?classroom={classroom}",
        habit="mate_in_one",
        level=600,
        due="2099-01-02",
        students=[player],
    )
    api(player, "post", "practice/", habit="hanging_piece")
    work()
    answer_drills(coach, users[player], assignment)
    keep_lines(player)

    live = api(coach, "post", f"lessons/{lesson}/live/", classroom=str(classroom))["key"]
    api(player, "post", f"live/{live}/")
    api(coach, "post", f"live/{live}/lead/", mode="asking", shapes=[{"orig": "a8", "brush": "red"}])
    api(player, "post", f"live/{live}/moves/", fen=FORK, move="b5c7")
    api(coach, "post", f"players/{player}/log/", day="2026-03-02", text="Simulated entry")
    work()

    api(waiting, "post", "names/", name="Simulated B")
    api(waiting, "post", "imports/", file=upload(OTHERS))
    work("imports")
    import_module("coaching.pipeline").request_summary(users[player].pk)
    api(
        coach,
        "post",
        f"assignments/?classroom={classroom}",
        fens=["6k1/5ppp/8/8/8/8/r4PPP/3R2K1 w - - 0 1"],
        due="2099-01-03",
    )

    answers = (
        apps.get_model("coaching.Attempt").objects.filter(notes__isnull=False).values_list("pk", flat=True)
    )
    own = [
        *(f"games/{pk}/" for pk in users[player].games.values_list("pk", flat=True)),
        *(f"games/{lost[1]}/{part}/" for part in ("notes", "variations")),
        *(f"players/{player}/{part}/" for part in ("cards", "games", "log", "style")),
        *(f"players/{player}/openings/kept/?colour={colour}" for colour in ("white", "black")),
        *(f"drills/{pk}/" for pk in users[player].drills.exclude(kind="").values_list("pk", flat=True)),
        *(f"answers/{pk}/notes/" for pk in answers),
        *("homework/", "notes/new/", "imports/", f"live/{live}/"),
    ]
    coached = [
        *("classes/", "memberships/", "assignments/", f"assignments/{assignment}/answers/"),
        *(f"lessons/{lesson}/", f"live/{live}/", f"tournaments/{event}/"),
        *(f"classes/{classroom}/ladder/{part}" for part in ("", "results/", "pairings/")),
    ]
    return [(player, path) for path in own] + [(coach, path) for path in coached]


def answer_drills(coach, player, assignment):
    """One on two days running, one missed, one under way, and homework that is commented on and set again."""
    twice, missed, hinted = player.drills.filter(kind__in=["move", "threat"], quiet=False).exclude(habit="")[
        :3
    ]
    right = {"move": twice.problem.accepted[0], "threat": next(iter(twice.problem.threats), None)}
    for moment, body in (((3, 1, 20, 0), {}), ((3, 2, 19, 50), right)):
        with patch.object(timezone, "now", lambda moment=moment: dt.datetime(2026, *moment, tzinfo=dt.UTC)):
            api(player.username, "post", f"drills/{twice.pk}/answer/", **body)
    api(player.username, "post", f"drills/{missed.pk}/answer/")
    api(player.username, "post", f"drills/{hinted.pk}/hint/")
    for fen, move in ((FORK, "b5d6"), ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "e2e4")):
        api(player.username, "post", f"drills/{player.drills.get(habit='', fen=fen).pk}/answer/", move=move)
    wrong = player.drills.get(habit="", fen=FORK).attempts.get().pk
    api(coach, "post", f"answers/{wrong}/notes/", text="Simulated comment")
    api(coach, "post", f"assignments/{assignment}/answers/{wrong}/again/")


def keep_lines(player):
    """Two answered lines, one of which is then removed, and a new one."""
    api(
        player,
        "post",
        "me/repertoire/",
        colour="black",
        action="import",
        pgn="1. a3 (1. h3 d5) (1. a4 c5) e5 *",
    )
    lines = apps.get_model("openings.KeptLine").objects
    for moves in ("a2a3 e7e5", "h2h3 d7d5"):
        api(player, "post", f"me/lines/{lines.get(moves=moves).pk}/answer/", moves=moves.split()[1:])
    api(player, "post", "me/repertoire/", colour="black", action="remove", moves="h2h3")


def schedules():
    def day(moment):
        return moment and str(moment.date())

    drills = apps.get_model("coaching.Drill").objects.exclude(kind="").order_by("pk")
    lines = apps.get_model("openings.KeptLine").objects.filter(drilled=True)
    return {
        "drills": {
            one.pk: {
                "due": day(one.due),
                "stability": one.memory and one.memory["stability"],
                "hints": one.progress.get("hints", {}),
                "answers": list(one.attempts.values_list("answer", "correct")),
                "grades": {move: option.grade for move, option in one.problem.options.items()},
            }
            for one in drills
        },
        "lines": {one.moves: day(one.due) for one in lines},
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"ELOCOACH_DATA": folder, "DJANGO_SETTINGS_MODULE": "elocoach.settings"}
        Path(folder, "secret_key").write_text("simulated")
        django.setup()
        contents = {
            "replies": [[name, path, api(name, "get", path)] for name, path in fill()],
            **schedules(),
            "written": timezone.now().isoformat(),
            "jobs": list(apps.get_model("jobs.Job").objects.order_by("pk").values_list("kind", "target")),
        }
        (HERE / "contents.json").write_text(json.dumps(contents, separators=(",", ":")) + "\n")
        apps.get_model("sessions.Session").objects.all().delete()
        import_module("elocoach.backup").back_up(HERE / "backup.zip")
        connection.close()
        with zipfile.ZipFile(HERE / "data.zip", "w", zipfile.ZIP_DEFLATED) as data:
            for file in sorted(filter(Path.is_file, Path(folder).iterdir())):
                data.write(file, file.name)
