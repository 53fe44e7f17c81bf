"""The replies that are a page's whole tree of values, with the fields that replies.toml declares."""

from dataclasses import is_dataclass
from functools import cache
from typing import Any, cast

from schemas.declarations import Shape, schemas_in

FILE = "replies.toml"
PLAIN_TYPES: dict[str, dict[str, str]] = {
    "str": {"type": "string"},
    "int": {"type": "integer"},
    "float": {"type": "number"},
    "bool": {"type": "boolean"},
    "date": {"type": "string", "format": "date"},
    "datetime": {"type": "string", "format": "date-time"},
}


def reply(value: Any) -> Any:
    """The value as dicts and lists. A field that is not declared is not given."""
    if is_dataclass(value):
        return {
            name: reply(getattr(value, attribute)) for name, attribute in _fields_of(cast(Any, type(value)))
        }
    if isinstance(value, dict):
        return {key: reply(item) for key, item in value.items()}
    return [reply(item) for item in value] if isinstance(value, list | tuple) else value


def described(kind: type) -> dict[str, str]:
    """Where the OpenAPI schema describes such a reply."""
    return _openapi(Shape(schemas_in(FILE).name_of(kind)))


def add_components(result: dict[str, Any], **_generator: Any) -> dict[str, Any]:
    """Adds every declared reply to the OpenAPI schema."""
    for name, schema in schemas_in(FILE).items():
        properties = {field.name: _openapi(field.shape) for field in schema.fields}
        component = {"type": "object", "properties": properties, "required": list(properties)}
        result["components"]["schemas"][f"{name}Value"] = component
    return result


@cache
def _fields_of(kind: type) -> list[tuple[str, str]]:
    schemas = schemas_in(FILE)
    return [(field.name, field.attribute) for field in schemas[schemas.name_of(kind)].fields]


def _openapi(shape: Shape) -> dict[str, Any]:
    if not shape.parts:
        return {**PLAIN_TYPES.get(shape.name, {"$ref": f"#/components/schemas/{shape.name}Value"})}
    parts = [_openapi(part) for part in dict.fromkeys(shape.parts) if part.name != "None"]
    inner = parts[0] if len(parts) == 1 else {"anyOf": parts}
    if shape.name == "union":
        # OpenAPI 3.0 ignores whatever stands beside a reference.
        inner = {"allOf": [inner]} if "$ref" in inner else inner
        return inner | {"nullable": True} if Shape("None") in shape.parts else inner
    return (
        {"type": "object", "additionalProperties": inner}
        if shape.name == "dict"
        else {"type": "array", "items": inner}
    )
