"""A cache for the few thousand short strings that make up nearly all of a PGN file."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

_MOST_KEYS = 2**15
_LONGEST_KEY = 64

_Value = TypeVar("_Value")


class ShortStringCache(dict[str, _Value]):
    """A function's values for short strings. `lru_cache` would keep any key, and relinks on every hit."""

    def __init__(self, compute: Callable[[str], _Value]) -> None:
        self._compute = compute

    def __missing__(self, key: str) -> _Value:
        value = self._compute(key)
        if len(key) <= _LONGEST_KEY:
            if len(self) >= _MOST_KEYS:
                self.clear()
            self[key] = value
        return value

    def of(self, keys: Iterable[str]) -> Iterator[_Value]:
        return map(self.__getitem__, keys)
