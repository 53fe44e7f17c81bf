"""The type of a class's attribute, written as a schema writes it."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import is_dataclass
from types import NoneType, UnionType
from typing import Union, get_args, get_origin, get_type_hints


def type_of(kind, attribute):
    hints = get_type_hints(kind)
    return hints[attribute] if attribute in hints else get_type_hints(getattr(kind, attribute).fget)["return"]


def written(kind, name_of):
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return " | ".join(written(part, name_of) for part in parts)
    if origin and issubclass(origin, Mapping):
        return f"dict[{written(parts[1], name_of)}]"
    if origin is tuple and ... not in parts:
        return f"tuple[{', '.join(written(part, name_of) for part in parts)}]"
    if origin:
        return f"list[{written(parts[0], name_of)}]"
    if hasattr(kind, "_fields"):
        return written(tuple[*get_type_hints(kind).values()], name_of)
    if is_dataclass(kind):
        return name_of(kind)
    plain = (bool, int, float, str, dt.datetime, dt.date)
    return "None" if kind is NoneType else next(one.__name__ for one in plain if issubclass(kind, one))
