"""Which game that a class already has is the one in a new file, perhaps corrected."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from games.editing import shared_plies
from games.identity import circumstances, same_name
from games.owner import is_anonymous, name_key
from games.record import Ending, GameRecord
from games.text import fold

TELLING_PLIES, UNMISTAKABLE_PLIES = 10, 24
"""So many equal moves show one game although one name differs, or although both do."""
MISCOPIED = 0.6
"""The least part of two score sheets' moves that agree when they are of one game."""


def event_key(record: GameRecord) -> str:
    return " ".join(re.findall(r"\w+", fold(record.event)))[:200]


def rating_order(record: GameRecord) -> str:
    """Text that sorts one day's games by round, whichever files they came in."""
    numbers = ".".join(f"{number[:4]:0>4}" for number in re.findall(r"[0-9]+", record.round)[:3])
    began = f"{record.started:%H%M%S}" if record.started else ""
    names = f"{name_key(record.white)[:20]} {name_key(record.black)[:20]}"
    return f"{numbers:0<4} {began} {record.index:04} {event_key(record)[:20]} {names}"


def earlier_copies(arriving: Sequence[GameRecord], known: Sequence[GameRecord]) -> dict[int, int]:
    """For each arriving game that is known, its place and the known one's. The closest pair off first."""
    places = defaultdict(set)
    for place, record in enumerate(known):
        for key in _keys(record):
            places[key].add(place)
    fits = [
        (closeness, -abs(new.index - known[old].index), -at, -old)
        for at, new in enumerate(arriving)
        for old in set().union(*(places[key] for key in _keys(new)))
        if (closeness := _closeness(new, known[old]))
    ]
    pairs, taken = dict[int, int](), set[int]()
    for *_how_close, at, old in sorted(fits, reverse=True):
        if -at not in pairs and old not in taken:
            pairs[-at] = -old
            taken.add(old)
    return pairs


def has_swapped_colours(new: GameRecord, old: GameRecord) -> bool:
    return not same_name(new.white, old.white) and same_name(new.white, old.black)


def contradicts(new: GameRecord, old: GameRecord) -> bool:
    """Whether it changes something that the earlier copy stated, and does not only add to it."""
    return not (
        same_name(new.white, old.white)
        and same_name(new.black, old.black)
        and old.result in (new.result, "*")
        and new.moves[: len(old.moves)] == old.moves
        and all(map(_agree, circumstances(new), circumstances(old)))
    )


def _keys(record: GameRecord) -> Iterator[object]:
    """Two copies of a game share at least one of these."""
    round_ = circumstances(record).round.partition(".")[0]
    white, black = (
        [word for word in name_key(name).split() if word[1:]] for name in (record.white, record.black)
    )
    yield from ((one, other) for one in white for other in black)
    yield name_key(record.white), name_key(record.black)
    yield from (("round", round_, name_key(name)) for name in (record.white, record.black) if round_)
    if len(record.moves) >= TELLING_PLIES:
        yield record.moves


def _closeness(new: GameRecord, old: GameRecord) -> tuple[int, float] | None:
    """How many of the names agree, and how well the moves do. None for two different games."""
    ours, theirs = circumstances(new), circumstances(old)
    events = event_key(new), event_key(old)
    if new.start_fen != old.start_fen or not _agree(ours.site_id, theirs.site_id):
        return None
    same_moves = new.moves == old.moves
    if all(events) and events[0] != events[1] and not (same_moves and len(new.moves) >= TELLING_PLIES):
        return None
    names = sum(_same_player(*pair) for pair in ((new.white, old.white), (new.black, old.black)))
    if not all(map(_agree, ours, theirs)):
        # Two players do not repeat a long game in one event, so its date or round has been corrected.
        is_moved = (
            names == 2 and same_moves and len(new.moves) >= UNMISTAKABLE_PLIES and events[0] == events[1]
        )
        return (2, 0.0) if is_moved else None
    one_round = bool(ours.round and theirs.round and ((new.date and old.date) or all(events)))
    one_goes_on = shared_plies(new.moves, old.moves) == min(len(new.moves), len(old.moves))
    likeness = 2.0 if same_moves else 1.5 if one_goes_on else 0.0
    if names == 2 or (
        same_moves
        and (name_key(new.white), name_key(new.black)) == (name_key(old.white), name_key(old.black))
    ):
        likeness = likeness or SequenceMatcher(None, new.moves, old.moves, autojunk=False).ratio()
        return (2, likeness) if likeness >= MISCOPIED or (one_round and new.date and old.date) else None
    swapped = _same_player(new.white, old.black) and _same_player(new.black, old.white)
    needed = TELLING_PLIES if names or swapped else UNMISTAKABLE_PLIES
    # A player has one game a round, so a different opponent there is a corrected name.
    # But one who wins by forfeit is often given someone else to play.
    paired_again = Ending.FORFEIT in (new.ending, old.ending) and not same_moves
    in_one_round = names and one_round and one_goes_on and not paired_again
    is_renamed = (same_moves and len(new.moves) >= needed) or in_one_round
    return (names, likeness) if is_renamed else None


def _same_player(one: str, other: str) -> bool:
    return same_name(one, other) and not is_anonymous(name_key(one))


def _agree(one: str, other: str) -> bool:
    """Whether they are equal, or one is only vaguer."""
    return one.startswith(other) or other.startswith(one)
