from dataclasses import dataclass
from pkgutil import resolve_name

import pytest

from schemas import replies, stored
from schemas.declarations import parse, schemas_in
from tests.schemas.code_shapes import type_of, written

DECLARED = f"""
[Line]
class = "{__name__}.Line"
moves = "list[str] from plies"
branches = "dict[Line | None]"
"""


@dataclass(frozen=True)
class Line:
    plies: tuple[str, ...]
    branches: dict[str, "Line | None"]


@pytest.fixture
def declare(monkeypatch):
    def use(text):
        for module in (stored, replies):
            monkeypatch.setattr(module, "schemas_in", lambda _file: parse(text))

    yield use
    stored._renaming.cache_clear()
    replies._fields_of.cache_clear()


@pytest.mark.parametrize("file", [stored.FILE, replies.FILE])
def test_each_declared_field_is_in_the_code_with_its_declared_type(file):
    schemas = schemas_in(file)
    for name, schema in schemas.items():
        for field in schema.fields:
            in_code = written(type_of(resolve_name(schema.origin), field.attribute), schemas.name_of)
            assert parse(f'[A]\nclass = ""\na = "{in_code}"')["A"].fields[0].shape == field.shape, (
                name,
                field.name,
            )


def test_each_stored_class_has_no_field_that_is_not_declared():
    for schema in schemas_in(stored.FILE).values():
        declared = {field.attribute for field in schema.fields}
        assert resolve_name(schema.origin).__dataclass_fields__.keys() == declared, schema.origin


def test_a_field_that_is_renamed_in_the_code_keeps_its_declared_name(declare):
    declare(DECLARED)
    line = Line(("e4",), {"c5": Line(("Nf3",), {}), "a5": None})
    text = '{"moves":["e4"],"branches":{"c5":{"moves":["Nf3"],"branches":{}},"a5":null}}'
    assert stored.to_json([line], list[Line]) == f"[{text}]"
    assert stored.from_json(text, Line) == line
    assert replies.reply(line)["branches"]["c5"] == {"moves": ["Nf3"], "branches": {}}


def test_nothing_is_stored_under_a_name_that_is_not_declared(declare):
    declare(DECLARED.replace(" from plies", ""))
    with pytest.raises(TypeError, match="not those of"):
        stored.to_json(Line((), {}))
