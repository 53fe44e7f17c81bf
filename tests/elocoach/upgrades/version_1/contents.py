"""Prints what the simulated users can see of their data. It runs on commit 2e7867f and on this release."""

import json

import django
from django.apps import apps
from django.core.management import call_command
from django.test import Client


def picked(row, names):
    return {name: row[name] for name in names.split()}


def drills_of(player):
    def row(drill, exercise, stability, due):
        return {
            "columns": [exercise.habit, exercise.fen, exercise.kind, stability, str(due)[:10]],
            "marks": {move: [one.grade, one.why] for move, one in exercise.problem.options.items()},
            "answers": list(drill.attempts.values_list("answer", "correct")),
        }

    if apps.is_installed("practice"):
        return [row(one, one.exercise, one.stability, one.due) for one in player.schedules.order_by("pk")]
    drills = player.drills.exclude(kind="").order_by("pk")
    return [row(one, one, one.memory and one.memory["stability"], one.due) for one in drills]


def contents():
    users = apps.get_model("accounts.User").objects
    player, coach = (users.get(username=f"simulated-{name}") for name in ("player", "coach"))
    client = Client(SERVER_NAME="localhost")

    def get(user, path):
        client.force_login(user)
        reply = client.get(f"/api/v1/{path}").json()
        return reply.get("results", reply)

    ladder = f"classes/{coach.coached_classes.get().pk}/ladder/"
    known = set(users.values_list("pk", flat=True))
    games = get(player, f"players/{player.username}/games/")
    return {
        "games": [get(player, f"games/{game['id']}/") for game in games],
        "notes": [get(player, f"games/{game['id']}/notes/") for game in games],
        "corrections": list(apps.get_model("coaching.Correction").objects.values("game", "habits", "note")),
        "positions": [
            " ".join(tag.habit for tag in game.review.habit_tags.filter(has_position=True))
            for game in player.games.all()
        ],
        "cards": [
            picked(card, "habit status decided share elo interval")
            for card in get(player, f"players/{player.username}/cards/")["window"]["cards"]
        ],
        "drills": drills_of(player),
        "skipped": get(player, f"imports/{player.imports.get().pk}/skipped/"),
        "homework": get(player, "homework/"),
        "classes": get(coach, "classes/"),
        "members": get(coach, "memberships/"),
        "students": [picked(one, "student scale rating trend") for one in get(coach, "students/?sort=name")],
        "tournament": get(coach, f"tournaments/{coach.tournaments.get().pk}/"),
        "ladder": [
            picked(one, "name wins draws losses history")
            for one in sorted(get(coach, ladder)["standings"], key=lambda one: one["name"])
        ],
        "results": [
            one | {side: [pk if pk in known else "gone" for pk in one[side]] for side in ("first", "second")}
            for one in get(coach, f"{ladder}results/")
        ],
        "jobs": list(apps.get_model("jobs.Job").objects.order_by("pk").values("kind", "target", "state")),
    }


if __name__ == "__main__":
    django.setup()
    call_command("migrate", verbosity=0)
    print(json.dumps(contents()))
