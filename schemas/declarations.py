"""Reading a file of schemas. stored.toml says how one is written."""

import ast
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files


@dataclass(frozen=True)
class Shape:
    name: str
    """A schema's, a plain type's, or list, dict, tuple or union."""
    parts: tuple["Shape", ...] = ()
    """A list's item, a dict's value, a tuple's items, or a union's choices."""


@dataclass(frozen=True)
class Field:
    name: str
    attribute: str
    """What the code calls it."""
    shape: Shape


@dataclass(frozen=True)
class Schema:
    origin: str
    """The dotted path of the class whose values it describes."""
    fields: tuple[Field, ...]


class Schemas(dict[str, Schema]):
    def name_of(self, kind: type) -> str:
        origin = f"{kind.__module__}.{kind.__qualname__}"
        if not (names := [name for name, schema in self.items() if schema.origin == origin]):
            raise LookupError(f"{origin} has no schema. Declare one in the schemas package.")
        return names[0]

    def choice_for(self, shape: Shape, *, is_list: bool) -> Shape:
        """Of a union's choices, the list, or else the schema or dict."""
        wanted = ("list", "tuple") if is_list else ("dict", *self)
        return next(part for part in shape.parts if part.name in wanted) if shape.name == "union" else shape


@cache
def schemas_in(file: str) -> Schemas:
    return parse(files(__package__).joinpath(file).read_text(encoding="utf-8"))


def parse(text: str) -> Schemas:
    schemas = Schemas()
    for name, table in tomllib.loads(text).items():
        origin, fields = table.pop("class"), []
        for field, declared in table.items():
            written, _from, attribute = declared.partition(" from ")
            fields.append(Field(field, attribute or field, _shape(ast.parse(written, mode="eval").body)))
        schemas[name] = Schema(origin, tuple(fields))
    return schemas


def _shape(node: ast.expr) -> Shape:
    if isinstance(node, ast.BinOp):
        left = _shape(node.left)
        return Shape("union", (*(left.parts if left.name == "union" else [left]), _shape(node.right)))
    if isinstance(node, ast.Subscript):
        parts = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        return Shape(ast.unparse(node.value), tuple(map(_shape, parts)))
    return Shape(ast.unparse(node))
