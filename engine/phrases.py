"""Findings as facts, put into words only when they are shown.

A `Phrase` is a key with its moves, squares and numbers. Stored reviews hold the keys, so a key and the
names of its facts stay once they are released, while its words can change and be translated.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from engine import wording
from translations import _

_Facts = ParamSpec("_Facts")
_Class = TypeVar("_Class", bound=type)

WORDINGS: dict[str, Callable[..., str]] = {}
"""What puts each key's facts into words."""


@dataclass(frozen=True)
class Phrase:
    key: str
    facts: "dict[str, str | int | float | Phrase | tuple[int | Phrase, ...]]" = field(
        default_factory=dict, hash=False
    )
    """Text here is notation: a square, or moves."""

    def __str__(self) -> str:
        return WORDINGS[self.key](**self.facts)


def phrase(key: str) -> Callable[[Callable[_Facts, str]], Callable[_Facts, Phrase]]:
    """Turns a function that words some facts into one that keeps them. It is called with keywords."""

    def register(words: Callable[_Facts, str]) -> Callable[_Facts, Phrase]:
        assert key not in WORDINGS, f"{key} has two wordings"
        WORDINGS[key] = words

        def keep(*_positional: Any, **facts: Any) -> Phrase:
            return Phrase(
                key, {name: round(v, 3) if isinstance(v, float) else v for name, v in facts.items()}
            )

        return keep

    return register


def template(key: str, text: str) -> Callable[..., Phrase]:
    """A phrase whose facts fill the fields of `text`, which is marked with `gettext_noop`."""

    @phrase(key)
    def fill(**facts: Any) -> str:
        return _(text).format_map({name: _shown(fact) for name, fact in facts.items()})

    return fill


def _shown(fact: Any) -> Any:
    return wording.listed([str(item) for item in fact]) if isinstance(fact, tuple) else fact


def say(sentences: Iterable[Phrase]) -> str:
    """The phrases as sentences, in the language that is active now."""
    return " ".join(text[0].upper() + text[1:] for text in map(str, sentences) if text)


def worded(**sources: str) -> Callable[[_Class], _Class]:
    """Makes a dataclass's text fields read as the words of its phrases: `@worded(sentence="phrases")`.

    Text that is given outright, as in reviews that were stored as text, is kept and shown instead.
    msgspec encodes the text as it is kept, which is empty beside phrases. `dataclasses.asdict` gives words.
    """

    def decorate(cls: Any) -> Any:
        construct = cls.__init__

        @wraps(construct)
        def keep_only_facts(self: Any, *arguments: Any, **keywords: Any) -> None:
            construct(self, *arguments, **keywords)
            # `dataclasses.replace` passes the words back in.
            for name, source in sources.items():
                if vars(self)[name] and vars(self)[name] == say(getattr(self, source)):
                    vars(self)[name] = ""

        cls.__init__ = keep_only_facts
        for name, source in sources.items():
            _on_reading(cls, name, lambda self, text, source=source: text or say(getattr(self, source)))
        return cls

    return decorate


def translated(*names: str) -> Callable[[_Class], _Class]:
    """Makes a dataclass's fields, which are marked with `gettext_noop`, read in the active language."""

    def decorate(cls: _Class) -> _Class:
        for name in names:
            _on_reading(cls, name, lambda self, text: text and _(text))
        return cls

    return decorate


def _on_reading(cls: type, name: str, show: Callable[..., str]) -> None:
    def keep(self: object, text: str) -> None:
        vars(self)[name] = text

    setattr(cls, name, property(lambda self: show(self, vars(self)[name]), keep))
