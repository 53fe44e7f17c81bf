"""Makes one event game of each game in the uploaded files, joined to its ladder result and its students' copies."""

import datetime as dt
import json
import re
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.utils import timezone

from games.owner import name_key
from games.text import fold

WRITTEN = {"first": "1-0", "draw": "1/2-1/2", "second": "0-1"}


def make_event_games(apps: Apps, _editor: object) -> None:
    made: dict[str, Any] = {}
    for tournament in apps.get_model("teaching.Tournament").objects.order_by("pk"):
        records, skipped = json.loads(tournament.encoded)
        students = dict(tournament.players.values_list("name_key", "student"))
        faulty = [(one["legal_part"], json.dumps(one)) for one in skipped if one.get("legal_part")]
        for record, fault in [(record, "") for record in records] + faulty:
            keys = [name_key(record[side]) for side in ("white", "black")]
            identity = json.dumps(
                [tournament.classroom_id, keys, record["moves"], record["round"], record["date"]]
            )
            if identity not in made:
                made[identity] = _new_game(apps, tournament, record, fault, keys)
            tournament.games.add(game := made[identity])
            game.for_ladder |= tournament.for_ladder
            for seat in game.seat_rows.filter(name_key__in=students, settled=False):
                _seat(apps, seat, students[seat.name_key], record)
        tournament.encoded = json.dumps(skipped)
        tournament.save(update_fields=["encoded"])
    for game in made.values():
        _join_to_result(apps, game)


def _new_game(apps: Apps, tournament: Any, record: dict[str, Any], fault: str, keys: list[str]) -> Any:
    uploaded, date = (
        timezone.localdate(tournament.created),
        record["date"] and dt.date.fromisoformat(record["date"]),
    )
    game = apps.get_model("teaching.EventGame").objects.create(
        classroom_id=tournament.classroom_id,
        encoded=json.dumps(record),
        fault=fault,
        event=" ".join(re.findall(r"\w+", fold(record["event"])))[:200],
        day=min(date or uploaded, uploaded),
        dated=bool(date) and date <= uploaded,
        result=record["result"],
        for_ladder=False,
    )
    for white, key in zip((True, False), keys, strict=True):
        game.seat_rows.create(white=white, name_key=key)
    return game


def _seat(apps: Apps, seat: Any, student: int, record: dict[str, Any]) -> None:
    """`given` is no digest, so that the next change to the game brings the copy up to date."""
    seat.student_id, seat.settled = student, True
    games = apps.get_model("games.Game").objects.filter(
        player=student, as_white=seat.white, plies=len(record["moves"])
    )
    alike = games.filter(sources__owner_name=seat.name_key, seats=None).order_by("pk")
    same = [one for one in alike if json.loads(one.encoded)["moves"] == record["moves"]]
    if copy := min(same, key=lambda one: str(one.date) != str(record["date"]), default=None):
        seat.copy, seat.given = copy, "unknown"
        files = apps.get_model("teaching.Tournament").objects.filter(classroom=seat.game.classroom_id)
        seat.source = copy.sources.filter(owner_name=seat.name_key, name__in=files.values("name")).first()
    seat.save()


def _join_to_result(apps: Apps, game: Any) -> None:
    seats = list(game.seat_rows.order_by("-white"))
    matches = apps.get_model("ratings.Match").objects.filter(classroom=game.classroom_id, event_game=None)
    fingerprints = [seat.copy.fingerprint for seat in seats if seat.copy]
    if match := matches.filter(fingerprint__in=fingerprints).first():
        # Its place keeps the order in which the day's games were rated.
        match.typed, match.place = False, f"0000 {match.pk:012}"
        match.save()
        game.match, game.result, game.day = match, WRITTEN[match.result], match.day
        for seat in seats:
            rated = match.players.filter(first=seat.white).select_related("entrant").first().entrant.user_id
            seat.moved, seat.student_id, seat.settled = seat.student_id not in (None, rated), rated, True
            seat.save()
    elif game.result != "*" and not game.fault:
        on_ladder = game.classroom.memberships.filter(
            on_ladder=True, student__in=[seat.student_id for seat in seats]
        )
        # With both players on the ladder, its result was deleted or refused there, and must not come back unasked.
        game.for_ladder &= on_ladder.count() < 2
    game.save()


class Migration(migrations.Migration):
    dependencies = [("teaching", "0005_event_games")]

    operations = [migrations.RunPython(make_event_games)]
