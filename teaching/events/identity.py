"""Which game that a class already has is the one in a new file, perhaps corrected."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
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
TELLING_BOARDS = 3
"""So many games with the same players and results show one file, although its date or round differs."""
_ANY_ROUND = "*"
_MIRRORED = {"1-0": "0-1", "0-1": "1-0"}


def event_key(record: GameRecord) -> str:
    return " ".join(re.findall(r"\w+", fold(record.event)))[:200]


def rating_order(record: GameRecord) -> str:
    """Text that sorts one day's games by round, whichever files they came in."""
    numbers = ".".join(f"{number[:4]:0>4}" for number in re.findall(r"[0-9]+", record.round)[:3])
    began = f"{record.started:%H%M%S}" if record.started else ""
    names = f"{name_key(record.white)[:20]} {name_key(record.black)[:20]}"
    return f"{numbers:0<4} {began} {record.index:04} {event_key(record)[:20]} {names}"


def earlier_copies(
    arriving: Sequence[GameRecord], known: Sequence[GameRecord], files: Iterable[Collection[int]] = ()
) -> dict[int, int]:
    """For each arriving game that is known, its place and the known one's. The closest pair off first.

    `files` are the places of the games that came together, the newest file first.
    """
    unchanged = {_as_stated(record): old for old, record in reversed(list(enumerate(known)))}
    pairs = {
        at: unchanged.pop(key) for at, new in enumerate(arriving) if (key := _as_stated(new)) in unchanged
    }
    taken, places = set(pairs.values()), defaultdict(set)
    for place, record in enumerate(known):
        for key in _keys(record, (_round(record), _ANY_ROUND)) if place not in taken else ():
            places[key].add(place)
    fits = [
        (closeness, -abs(new.index - known[old].index), -at, -old)
        for at, new in enumerate(arriving)
        if at not in pairs
        for old in set().union(*(places[key] for key in _keys(new, (_round(new) or _ANY_ROUND, ""))))
        if (closeness := _closeness(new, known[old]))
    ]
    for *_how_close, at, old in sorted(fits, reverse=True):
        if -at not in pairs and old not in taken:
            pairs[-at] = -old
            taken.add(old)
    for file in files:
        pairs |= _rest_of_file(arriving, known, file, pairs)
    return pairs


def bare_game(record: GameRecord) -> object:
    """What stays the same when a game's date, round or colours are corrected."""
    white, black = name_key(record.white), name_key(record.black)
    result = record.result if white <= black else mirrored(record.result)
    return event_key(record), *sorted((white, black)), result, record.start_fen, record.moves


def only_difference(new: GameRecord, old: GameRecord) -> str | None:
    """Which one of date, round and colours differs. None if more of them do, or none."""
    ours, theirs = circumstances(new), circumstances(old)
    differs = {
        "date": new.date != old.date,
        "round": ours.round != theirs.round,
        "colours": has_swapped_colours(new, old),
    }
    found = [part for part, does in differs.items() if does]
    return found[0] if len(found) == 1 and _agree(ours.site_id, theirs.site_id) else None


def mirrored(result: str) -> str:
    """The result once the players have changed colours."""
    return _MIRRORED.get(result, result)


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


def _rest_of_file(
    arriving: Sequence[GameRecord], known: Sequence[GameRecord], file: Collection[int], pairs: dict[int, int]
) -> dict[int, int]:
    """Games too short to tell alone, if with them the whole of an earlier file has come again."""
    if not (missing := sorted(set(file).difference(pairs.values()))):
        return {}
    unpaired, found = defaultdict(list), dict[int, int]()
    for at, record in enumerate(arriving):
        if at not in pairs:
            unpaired[bare_game(record)].append(at)
    is_recognised = len(missing) < len(file)
    # The same boards with the other colours may well be the return games.
    slips = {"date", "round", "colours"} if is_recognised else {"date", "round"}
    for old in missing:
        alike = unpaired[bare_game(known[old])]
        new = next((at for at in alike if only_difference(arriving[at], known[old]) in slips), None)
        if new is None:
            return {}
        alike.remove(new)
        found[new] = old
    return found if is_recognised or len(found) >= TELLING_BOARDS else {}


def _as_stated(record: GameRecord) -> object:
    return bare_game(record), name_key(record.white), circumstances(record)


def _round(record: GameRecord) -> str:
    return circumstances(record).round.partition(".")[0]


def _keys(record: GameRecord, rounds: Sequence[str]) -> Iterator[object]:
    """Two copies of a game share at least one of these. Names alone are looked for only within `rounds`."""
    round_ = _round(record)
    white, black = (
        [word for word in name_key(name).split() if word[1:]] for name in (record.white, record.black)
    )
    yield from ((one, other, where) for one in white for other in black for where in rounds)
    yield from ((name_key(record.white), name_key(record.black), where) for where in rounds)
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
        is_one_slip = only_difference(new, old) and new.result == old.result
        needed = TELLING_PLIES if is_one_slip else UNMISTAKABLE_PLIES
        is_moved = names == 2 and same_moves and len(new.moves) >= needed and events[0] == events[1]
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
    # A player has one game a round, so a different opponent or colour there is a correction.
    # But one who wins by forfeit is often given someone else to play.
    paired_again = Ending.FORFEIT in (new.ending, old.ending) and not same_moves
    in_one_round = (names or swapped) and one_round and one_goes_on and not paired_again
    is_renamed = (same_moves and len(new.moves) >= needed) or in_one_round
    return (names, likeness) if is_renamed else None


def _same_player(one: str, other: str) -> bool:
    return same_name(one, other) and not is_anonymous(name_key(one))


def _agree(one: str, other: str) -> bool:
    """Whether they are equal, or one is only vaguer."""
    return one.startswith(other) or other.startswith(one)
