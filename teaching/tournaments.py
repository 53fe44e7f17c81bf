"""What a coach does with a tournament's PGN: upload it, place a name, and take a name back."""

from itertools import islice
from typing import BinaryIO

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Classroom, User
from accounts.refusal import Refused
from games import aliases
from games.models import Alias
from games.owner import name_key
from games.pgn import read_games
from games.record import GameRecord, Skipped, Unreadable
from teaching.models import Tournament
from teaching.tournament_games import correct_earlier_files, share_out, take_games_back
from teaching.tournament_names import entrants_of, recognised

MOST_BYTES = 10 * 2**20
MOST_GAMES = 2000


@transaction.atomic
def upload(
    coach: User, classroom: Classroom, name: str, file: BinaryIO, *, for_ladder: bool, encoding: str = ""
) -> Tournament:
    if file.seek(0, 2) > MOST_BYTES:
        raise Refused(_("A tournament file can be at most %(limit)d MB.") % {"limit": MOST_BYTES // 2**20})
    file.seek(0)
    try:
        items = list(islice(read_games(file, encoding=encoding), MOST_GAMES + 1))
    except Unreadable as error:
        raise Refused(str(error)) from error
    if len(items) > MOST_GAMES:
        raise Refused(_("A tournament can have at most %(limit)d games.") % {"limit": MOST_GAMES})
    records = [item for item in items if isinstance(item, GameRecord)]
    contents = [records, [item.as_facts() for item in items if isinstance(item, Skipped)]]
    encoded = msgspec.json.encode(contents).decode()
    tournament = Tournament.objects.create(
        coach=coach, classroom=classroom, name=name[:200], for_ladder=for_ladder, encoded=encoded
    )
    share_out(tournament, recognised(tournament))
    correct_earlier_files(tournament)
    return tournament


@transaction.atomic
def identify(tournament: Tournament, name: str, student: User) -> None:
    """The coach says whose a name is. It is remembered as the student's, for the next file."""
    if all(one.name != name or one.student for one in entrants_of(tournament)):
        raise Refused(_("%(name)s is not a name that is waiting for a student.") % {"name": name})
    aliases.remember(student.pk, name)
    share_out(tournament, {name_key(name): student.pk})


@transaction.atomic
def take_back(tournament: Tournament, name: str) -> None:
    """The name was not that student's: their games and ladder results go, and the name is forgotten."""
    student = next((one.student for one in entrants_of(tournament) if one.name == name), None)
    if student is None:
        raise Refused(_("No student has the games of %(name)s.") % {"name": name})
    take_games_back(tournament, name_key(name), student.pk)
    tournament.players.filter(name_key=name_key(name)).delete()
    Alias.objects.filter(player=student, key=name_key(name)).delete()


def uploaded_by(coach: User) -> QuerySet[Tournament]:
    return coach.tournaments.filter(classroom__coaches=coach)
