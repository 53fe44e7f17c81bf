"""Whose games these are."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache

from games.record import GameRecord
from games.text import MAX_NAME, fold

_ANONYMOUS = {"", "?", "-", "nn", "n n", "anonymous"}
_OWNERS_SHARE = 0.8
"""The share of a file's games that its owner has. A few may be other people's, or have a misspelt name."""


@dataclass(frozen=True)
class OwnerGuess:
    name: str | None
    """The owner's name as the games most often spell it; None when the player has to be asked."""
    candidates: tuple[tuple[str, int], ...]
    """Each name with its number of games, most games first."""


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """A key that is the same for every case, accent and order of a name. Hyphens and underscores count."""
    return " ".join(sorted(re.findall(r"[^\s,.]+", fold(name))))[:MAX_NAME]


def is_anonymous(key: str) -> bool:
    """Whether a name key is a placeholder, which many people share."""
    return key in _ANONYMOUS


def side_of(record: GameRecord, keys: Collection[str]) -> bool | None:
    """True if the name keys are White's, False if Black's; None if neither's or both's."""
    white, black = name_key(record.white) in keys, name_key(record.black) in keys
    return None if white == black else white


def guess_owner(pairs: Iterable[tuple[str, str]], known: Collection[str] = ()) -> OwnerGuess:
    """Whose games these are, from each game's (White, Black) and the player's known names or name keys."""
    games: Counter[str] = Counter()
    spellings: dict[str, Counter[str]] = {}
    total = 0
    for pair in pairs:
        total += 1
        for key, name in {name_key(name): name for name in pair}.items():
            if not is_anonymous(key):
                games[key] += 1
                spellings.setdefault(key, Counter())[name] += 1
    ranked = games.most_common()
    candidates = tuple((spellings[key].most_common(1)[0][0], count) for key, count in ranked)
    known_keys = {name_key(name) for name in known}
    for (key, _), (name, _) in zip(ranked, candidates, strict=True):
        if key in known_keys:
            return OwnerGuess(name, candidates)
    first, second = [*(count for _, count in ranked[:2]), 0, 0][:2]
    # A rival who is in nearly as many games makes it a match, and either could be the owner.
    clear = first >= max(2, _OWNERS_SHARE * total) and second < _OWNERS_SHARE * first
    return OwnerGuess(candidates[0][0] if clear else None, candidates)
