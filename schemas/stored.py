"""Writing and reading stored JSON under the names that stored.toml declares."""

from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import cycle
from pkgutil import resolve_name
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin

import msgspec

from schemas.declarations import Schemas, Shape, schemas_in

Value = TypeVar("Value")
FILE = "stored.toml"


def to_json(value: Value, kind: type[Value] | UnionType | None = None) -> str:
    """`kind` is needed unless the value is itself a dataclass."""
    renamed = _renaming(kind or type(value))
    return msgspec.json.encode(to_plain(value, kind) if renamed else value).decode()


def from_json(text: str | bytes | msgspec.Raw, kind: type[Value]) -> Value:
    if _renaming(kind):
        return from_plain(msgspec.json.decode(text), kind)
    return msgspec.json.decode(text, type=kind)


def to_plain(value: Value, kind: type[Value] | UnionType | None = None) -> Any:
    """The dicts and lists that a JSON column takes."""
    shape, plain = _renaming(kind or type(value)), msgspec.to_builtins(value)
    return _rename(plain, shape, schemas_in(FILE), storing=True) if shape else plain


def from_plain(plain: Any, kind: type[Value]) -> Value:
    shape = _renaming(kind)
    renamed = _rename(plain, shape, schemas_in(FILE), storing=False) if shape else plain
    return msgspec.convert(renamed, kind, str_keys=True)


def _shape_to_rename(kind: Any) -> Shape | None:
    """The shape to rename by, or None if the code uses the declared names throughout.

    It refuses a class whose fields are not those declared, so that no other format is ever stored.
    """
    schemas = schemas_in(FILE)
    shape = _shape_of(kind, schemas)
    for name in _reached(shape, schemas, set()):
        schema = schemas[name]
        if {one.name for one in fields(resolve_name(schema.origin))} != {
            one.attribute for one in schema.fields
        }:
            raise TypeError(f"The fields of {schema.origin} are not those of [{name}] in {FILE}.")
    return shape if _renames(shape) else None


@cache
def _renames(shape: Shape) -> bool:
    schemas = schemas_in(FILE)
    return any(
        one.name != one.attribute for name in _reached(shape, schemas, set()) for one in schemas[name].fields
    )


_renaming: Callable[[Any], Shape | None] = cache(_shape_to_rename)


def _shape_of(kind: Any, schemas: Schemas) -> Shape:
    if is_dataclass(kind):
        return Shape(schemas.name_of(cast(type, kind)))
    parts = tuple(_shape_of(part, schemas) for part in get_args(kind))
    if get_origin(kind) is dict:
        return Shape("dict", parts[1:])
    return Shape("union" if isinstance(kind, UnionType) else "list" if parts else "plain", parts)


def _reached(shape: Shape, schemas: Schemas, seen: set[str]) -> Iterator[str]:
    inner = shape.parts
    if shape.name in schemas and shape.name not in seen:
        seen.add(shape.name)
        inner = tuple(field.shape for field in schemas[shape.name].fields)
        yield shape.name
    for part in inner:
        yield from _reached(part, schemas, seen)


def _rename(plain: Any, shape: Shape, schemas: Schemas, *, storing: bool) -> Any:
    if not isinstance(plain, dict | list | tuple) or not _renames(shape):
        return plain
    shape = schemas.choice_for(shape, is_list=not isinstance(plain, dict))
    if not isinstance(plain, dict):
        return [
            _rename(item, part, schemas, storing=storing) for item, part in zip(plain, cycle(shape.parts))
        ]
    if shape.name == "dict":
        return {key: _rename(item, shape.parts[0], schemas, storing=storing) for key, item in plain.items()}
    renamed = {}
    for field in schemas[shape.name].fields:
        old, new = (field.attribute, field.name) if storing else (field.name, field.attribute)
        if old in plain:
            renamed[new] = _rename(plain[old], field.shape, schemas, storing=storing)
    return renamed
