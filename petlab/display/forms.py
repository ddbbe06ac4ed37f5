"""Turns a model's fields, such as a game's options, into form controls and back."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel


class Control(NamedTuple):
    """What `forms.html.j2` needs to draw one field. `choices` maps a value to its label."""

    name: str
    label: str
    help: str
    kind: str  # "choice", "integer", "number" or "text"
    value: str
    choices: dict[str, str]
    least: float | None
    most: float | None


def as_typed(value: Any) -> str:
    """A value as a form holds it."""
    if isinstance(value, list | tuple):
        return ", ".join(map(as_typed, value))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def controls(model: type[BaseModel], values: Mapping[str, Any] | None = None) -> list[Control]:
    """A control for each field, showing `values` where given and else the default."""
    schema, made = model.model_json_schema(), []
    for name, field in schema["properties"].items():
        shapes = [_resolved(shape, schema) for shape in field.get("anyOf", [field])]
        shape = next(shape for shape in shapes if shape.get("type") != "null")
        choices = {
            as_typed(value): as_typed(value).replace("_", " ") or "(none)" for value in shape.get("enum", ())
        }
        if shape.get("type") == "boolean":
            choices = {"true": "yes", "false": "no"}
        if choices and any(shape.get("type") == "null" for shape in shapes):
            choices = {"": "(usual)"} | choices
        kind = (
            "choice" if choices else shape["type"] if shape.get("type") in ("integer", "number") else "text"
        )
        value = as_typed((values or {}).get(name, field.get("default")))
        label, words = name.replace("_", " ").capitalize(), field.get("description", "")
        made.append(
            Control(name, label, words, kind, value, choices, shape.get("minimum"), shape.get("maximum"))
        )
    return made


def read_controls(model: type[BaseModel], typed: Mapping[str, str], prefix: str = "") -> dict[str, Any]:
    """The fields that a form set to something other than their default, for the model to check."""
    values: dict[str, Any] = {}
    for control in controls(model):
        text = typed.get(prefix + control.name, control.value).strip()
        if text != control.value and (text or control.kind in ("choice", "text")):
            values[control.name] = read_value(model, control.name, text)
    return values


def read_value(model: type[BaseModel], name: str, text: str) -> Any:
    """Typed text as a field wants it. pydantic reads numbers itself, but not lists or choices."""
    schema = model.model_json_schema()
    field = schema["properties"].get(name, {})
    for shape in (_resolved(shape, schema) for shape in field.get("anyOf", [field])):
        if shape.get("type") == "array":
            return [part.strip() for part in text.split(",")]
        for value in shape.get("enum", ()):
            if as_typed(value) == text:
                return value
    return text


def _resolved(shape: dict[str, Any], schema: dict[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = schema["$defs"][shape["$ref"].rpartition("/")[2]] if "$ref" in shape else shape
    return found
