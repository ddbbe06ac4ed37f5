"""A form made from a pydantic model: it holds what was typed, lists controls, and reads into the model.

A field's `title` is its label and its `description` is its help. `forms.html.j2` draws the controls.

>>> from pydantic import Field
>>> class Deal(BaseModel):
...     hand_size: int = Field(default=5, ge=1, le=12)
>>> form = Form(Deal)
>>> form.take({"hand_size": "7"})
>>> form.read()
Deal(hand_size=7)
>>> form.take({"hand_size": "lots"})
>>> form.faults()
{'hand_size': '“Hand size” must be a whole number from 1 to 12.'}
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from petlab.engine.errors import SetupError, unknown
from petlab.engine.options import field_title, value_words
from petlab.engine.words import as_typed

Model = TypeVar("Model", bound=BaseModel)


class Control(NamedTuple):
    """One field, as a page shows it."""

    name: str
    key: str  # its name in the page, which starts with the form's prefix
    label: str
    help: str
    kind: Literal["choice", "integer", "number", "text", "lines"]
    value: str
    choices: dict[str, str]  # the words for each value
    least: float | None
    most: float | None  # of a text, its length

    @property
    def demand(self) -> str:
        """What this control takes, as a sentence."""
        if self.kind == "choice":
            return f"“{self.label}” must be one of the choices on offer."
        if self.kind in ("text", "lines"):
            if self.most is not None and len(self.value.strip()) > self.most:
                return f"“{self.label}” may be {self.most:,} characters long at most."
            return f"“{self.label}” {'cannot be read as it is typed' if self.value.strip() else 'is empty'}."
        if self.least is None:
            span = "" if self.most is None else f", {self.most:,} or less"
        elif self.most is None:
            span = f", {self.least:,} or more"
        else:
            span = f" from {self.least:,} to {self.most:,}"
        return f"“{self.label}” must be a {'whole ' if self.kind == 'integer' else ''}number{span}."


class Form(Generic[Model]):
    """`typed` holds each field's text. A `prefix` keeps two forms on one page apart."""

    def __init__(self, model: type[Model], prefix: str = "") -> None:
        self.model = model
        self._usual = {name: _usual_control(model, name, prefix) for name in model.model_fields}
        self.typed: dict[str, str] = {}
        self.reset()

    def __getitem__(self, name: str) -> Control:
        return self._usual[name]._replace(value=self.typed[name])

    def controls(self) -> list[Control]:
        return [self[name] for name in self._usual]

    def offer(self, name: str, choices: Mapping[Any, Any], help: str = "") -> None:
        """Make a field a choice among values that the model cannot know, each with its words."""
        words = {as_typed(value): str(label) for value, label in choices.items()}
        usual = self._usual[name]
        self._usual[name] = usual._replace(kind="choice", choices=words, help=help or usual.help)
        if self.typed[name] not in words:
            self.typed[name] = next(iter(words), "")

    def take(self, fields: Mapping[str, str]) -> None:
        """Keep this form's share of what a click sent, valid or not."""
        self.typed |= {name: fields[one.key] for name, one in self._usual.items() if one.key in fields}

    def fill(self, /, **values: Any) -> None:
        """Set fields from Python."""
        if strangers := [name for name in values if name not in self._usual]:
            raise SetupError(unknown("field", strangers[0], self._usual))
        self.typed |= {
            name: "\n".join(value)
            if self[name].kind == "lines" and isinstance(value, list | tuple)
            else as_typed(value)
            for name, value in values.items()
        }

    def reset(self) -> None:
        self.typed = {name: control.value for name, control in self._usual.items()}

    def edited(self) -> list[str]:
        """The fields whose text is not their default's."""
        return [name for name, control in self._usual.items() if self.typed[name].strip() != control.value]

    def faults(self) -> dict[str, str]:
        """Why the form cannot be read, by field. A fault of several fields together is under ""."""
        faults = {
            control.name: control.demand
            for control in self.controls()
            if control.choices and control.value.strip() not in control.choices
        }
        try:
            self.model.model_validate(self._values())
        except ValidationError as error:
            for fault in error.errors():
                name = str(fault["loc"][0]) if fault["loc"] else ""
                faults.setdefault(name, self._fault_words(name, fault))
        return faults

    def read(self) -> Model:
        """The model as it was filled in. Raises SetupError with every fault."""
        if faults := self.faults():
            raise SetupError(" ".join(faults.values()))
        return self.model.model_validate(self._values())

    def changes(self) -> dict[str, Any]:
        """The values that are not their defaults, checked as by `read`."""
        return self.read().model_dump(exclude_defaults=True)

    @contextmanager
    def by_label(self) -> Iterator[None]:
        """If the values are refused in here, such as by a game, call the fields by their labels."""
        try:
            yield
        except SetupError as error:
            raise type(error)(self._labelled(str(error))) from None

    def _values(self) -> dict[str, Any]:
        return {name: read_value(self.model, name, self.typed[name].strip()) for name in self.edited()}

    def _fault_words(self, name: str, fault: Mapping[str, Any]) -> str:
        if fault["type"] not in ("value_error", "assertion_error"):
            return self[name].demand
        # The model's author wrote this reason, and nothing else can say what is wrong.
        reason = self._labelled(str(fault["ctx"]["error"])).rstrip(".")
        return f"“{self[name].label}”: {reason}." if name else f"{reason[:1].upper()}{reason[1:]}."

    def _labelled(self, message: str) -> str:
        for name, control in self._usual.items():
            bare = rf"|\b{name}\b" if "_" in name else ""
            label = f"“{control.label}”".replace("\\", r"\\")
            message = re.sub(rf"['`]{name}['`]{bare}", label, message)
        return message


def read_value(model: type[BaseModel], name: str, text: str) -> Any:
    """Typed text as a field wants it. pydantic reads numbers itself, but not lists, choices or a gap."""
    shapes = _shapes(model).get(name, [])
    if not text and any(shape.get("type") == "null" for shape in shapes):
        return None
    for shape in shapes:
        if shape.get("type") == "array" and not shape.get("lines"):
            return [part.strip() for part in text.split(",")] if text else []
        for value in shape.get("enum", ()):
            if as_typed(value) == text:
                return value
    return text


def _usual_control(model: type[BaseModel], name: str, prefix: str) -> Control:
    field, shapes = model.model_fields[name], _shapes(model)[name]
    shape = next(shape for shape in shapes if shape.get("type") != "null")
    choices = {
        as_typed(value): value_words(model, name, value) or "(none)" for value in shape.get("enum", ())
    }
    if shape.get("type") == "boolean":
        choices = {"true": "yes", "false": "no"}
    if choices and any(shape.get("type") == "null" for shape in shapes):
        choices = {"": "(usual)"} | choices
    plain: Any = shape["type"] if shape.get("type") in ("integer", "number") else "text"
    return Control(
        name,
        key=prefix + name,
        label=field_title(model, name),
        help=field.description or "",
        kind="choice" if choices else "lines" if shape.get("lines") else plain,
        value="" if field.is_required() else as_typed(field.get_default(call_default_factory=True)),
        choices=choices,
        least=shape.get("minimum"),
        most=shape.get("maximum", shape.get("maxLength")),
    )


@lru_cache(maxsize=64)
def _shapes(model: type[BaseModel]) -> dict[str, list[dict[str, Any]]]:
    """For each field, the JSON schema of each type that it may have."""
    schema = model.model_json_schema(by_alias=False)
    return {
        name: [
            schema["$defs"][shape["$ref"].rpartition("/")[2]] if "$ref" in shape else shape
            for shape in field.get("anyOf", [field])
        ]
        for name, field in schema["properties"].items()
    }
