"""Which student each name in a class's files means."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from accounts.models import Classroom, User
from games.identity import same_name
from games.models import Alias
from games.owner import is_anonymous, name_key
from teaching.models import EventGame, Seat

SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "ø": "oe"})
"""How these letters are written where they cannot be typed."""


@dataclass(frozen=True)
class Entrant:
    name: str
    games: int
    student: User | None


def recognise(classroom: Classroom, seats: Iterable[Seat]) -> None:
    """A name goes to a student unasked only if it is theirs word for word, and nobody else's."""
    by_key = defaultdict(set)
    for pk, name in _known_names(User.objects.filter(memberships__classroom=classroom)):
        by_key[name_key(name)].add(pk)
    for key, pk in classroom.namesakes.values_list("name_key", "student"):
        by_key[key].discard(pk)
    placed = [seat for seat in seats if not seat.settled and len(by_key[seat.name_key]) == 1]
    for seat in placed:
        seat.student_id, seat.settled = min(by_key[seat.name_key]), True
    Seat.objects.bulk_update(placed, ["student", "settled"], batch_size=200)


def entrants_of(games: Iterable[EventGame], visible: QuerySet[User]) -> list[Entrant]:
    """Each name with the student who has its games. One whom the viewer may not see is left out."""
    students = visible.in_bulk()
    seats = [seat for game in games if not game.removed for seat in game.seats if not seat.moved]
    spelling = {seat.name_key: seat.name_in_file for seat in seats if not is_anonymous(seat.name_key)}
    shown = (
        seat
        for seat in seats
        if seat.name_key in spelling and (seat.student_id in students or not seat.settled)
    )
    counts = Counter((seat.name_key, seat.student_id or 0) for seat in shown)
    entrants = (Entrant(spelling[key], count, students.get(pk)) for (key, pk), count in counts.items())
    return sorted(entrants, key=lambda one: one.name)


def possible_students(
    classroom: Classroom, entrants: Sequence[Entrant], visible: QuerySet[User]
) -> list[tuple[Entrant, User]]:
    """Names that went to nobody, each with a student whom it would fit but for an initial or a spelling."""
    students, by_word = visible.in_bulk(), defaultdict(set)
    refused = set(classroom.namesakes.values_list("name_key", "student"))
    for pk, name in _known_names(visible):
        for word in _plain(name).split():
            by_word[word].add((pk, _plain(name)))
    pairs = []
    for entrant in entrants:
        plain = "" if entrant.student else _plain(entrant.name)
        fitting = {pk for word in plain.split() for pk, name in by_word[word] if same_name(name, plain)}
        pairs += [
            (entrant, students[pk]) for pk in sorted(fitting) if (name_key(entrant.name), pk) not in refused
        ]
    return pairs


def _known_names(students: QuerySet[User]) -> list[tuple[int, str]]:
    known = [(one.pk, name) for one in students for name in {one.name, one.username}]
    known += Alias.objects.filter(player__in=students).values_list("player", "name")
    return known + [(pk, name.lower().translate(SPELLED_OUT)) for pk, name in known]


def _plain(name: str) -> str:
    """The name key with ue, oe and ae as one letter, as they are once an umlaut has lost its dots."""
    return name_key(name).replace("ue", "u").replace("oe", "o").replace("ae", "a")
