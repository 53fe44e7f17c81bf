"""Which student each name in a tournament's file means."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from accounts.models import User
from games.identity import same_name
from games.models import Alias
from games.owner import is_anonymous, name_key
from games.record import GameRecord, Skipped
from teaching.group import Group
from teaching.models import Tournament


@dataclass(frozen=True)
class Entrant:
    name: str
    games: int
    student: User | None


def entrants_of(tournament: Tournament) -> list[Entrant]:
    students = Group(tournament.coach, tournament.classroom).students.in_bulk()
    known = tournament.students
    names = [name for _item, record in games_of(tournament) for name in (record.white, record.black)]
    games, spelling = Counter(map(name_key, names)), {name_key(name): name for name in names}
    return [
        Entrant(spelling[key], games[key], students.get(known.get(key, 0)))
        for key in sorted(games, key=spelling.__getitem__)
        if not is_anonymous(key)
    ]


def games_of(tournament: Tournament) -> Iterator[tuple[GameRecord | Skipped, GameRecord]]:
    """A game with an illegal move goes to its players too, who can repair it."""
    records, skipped = tournament.contents
    yield from zip(records, records, strict=True)
    yield from ((item, item.legal_part) for item in skipped if item.legal_part)


def recognised(tournament: Tournament) -> dict[str, int]:
    """By name key. A name goes to a student unasked only if it is theirs word for word, and nobody else's."""
    by_key = defaultdict(set)
    for pk, name in _known_names(tournament):
        by_key[name_key(name)].add(pk)
    keys = (name_key(one.name) for one in entrants_of(tournament))
    return {key: min(by_key[key]) for key in keys if len(by_key[key]) == 1}


def possible_students(tournament: Tournament) -> list[tuple[Entrant, User]]:
    """Names that went to nobody, each with a student whom it would fit but for an initial."""
    students, by_word = Group(tournament.coach, tournament.classroom).students.in_bulk(), defaultdict(set)
    for pk, name in _known_names(tournament):
        for word in name_key(name).split():
            by_word[word].add((pk, name))
    pairs = []
    for entrant in entrants_of(tournament):
        words = () if entrant.student else name_key(entrant.name).split()
        fitting = {pk for word in words for pk, name in by_word[word] if same_name(name, entrant.name)}
        pairs += [(entrant, students[pk]) for pk in sorted(fitting)]
    return pairs


def _known_names(tournament: Tournament) -> list[tuple[int, str]]:
    students = Group(tournament.coach, tournament.classroom).students
    known = [(one.pk, name) for one in students for name in {one.name, one.username}]
    return known + list(Alias.objects.filter(player__in=students).values_list("player", "name"))
