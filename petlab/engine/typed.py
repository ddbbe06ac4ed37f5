"""Reads a position as a person types it: a line for each part, such as `pets: Snake, Owl | Tiger`."""

import json
import re
from typing import TYPE_CHECKING, Any

from petlab.engine.errors import SetupError, shorten, unknown
from petlab.engine.options import Position

if TYPE_CHECKING:
    from petlab.engine.game import Start

MAX_TEXT = 20_000


def write_position(position: Position) -> str:
    """The text that `read_position` turns back into this position."""
    model, lines = type(position), []
    for part, value in position.model_dump(mode="json", exclude_defaults=True).items():
        simple = f"{part}: {_write(value)}"
        try:
            exact = getattr(model.model_validate(read_position(model, simple)), part) == getattr(
                position, part
            )
        except (SetupError, ValueError):
            exact = False
        lines.append(simple if exact else f"{part}: {json.dumps(value, ensure_ascii=False)}")
    return "\n".join(lines)


def _write(value: Any) -> str:
    if not isinstance(value, list):
        return str(value)
    return (" | " if value and isinstance(value[0], list) else ", ").join(map(_write, value))


def read_position(model: type[Position], text: str) -> dict[str, Any]:
    """Commas part a list and bars part the seats. Anything deeper is written as JSON."""
    if len(text) > MAX_TEXT:
        raise SetupError(f"A position may be {MAX_TEXT} characters long at most.")
    shapes, parts = model.model_json_schema()["properties"], {}
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if not (match := re.fullmatch(r"\s*([\w ]+)[:=](.*)", line)):
            raise SetupError(f"Line {number} should read like 'part: value', not {shorten(line)}.")
        part = "_".join(match[1].lower().split())
        if part not in shapes:
            raise SetupError(f"Line {number}: {unknown('part', part, shapes)}")
        if part in parts:
            raise SetupError(f"Line {number} gives {part!r} a second time.")
        parts[part] = _read(match[2].strip(), shapes[part], number)
    return parts


def _read(text: str, shape: dict[str, Any], line: int) -> Any:
    if text.startswith(("[", "{", '"')):
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            raise SetupError(f"Line {line} starts like JSON, but is not valid JSON.") from None
    shape = shape.get("anyOf", [shape])[0]
    if shape.get("type") != "array":
        return text
    inner = shape.get("items", {})
    if inner.get("type") == "array":
        return [_read(seat.strip(), inner, line) for seat in text.split("|")]
    return [item.strip() for item in re.split(r"[,;|]", text) if item.strip()]


def write_call(start: "Start") -> str:
    """The Python that starts a game from this position. Cards of one's own stand in it as `my_deck`."""
    variant, seed, position, names = start
    keywords = {
        "players": variant.players,
        **({} if position is None else position.model_dump(mode="json", exclude_defaults=True)),
        **variant.options.model_dump(mode="json", exclude_defaults=True),
        **({"names": list(names)} if names != variant.wording.seats else {}),
        **({"seed": seed} if seed or position is None else {}),
    }
    lines = [
        _python(variant.definition.name),
        *(f"{name}={_python(value)}" for name, value in keywords.items()),
        *["deck=my_deck"] * (variant.deck != variant.definition.stock),
    ]
    function = "new_game" if position is None else "scenario"
    return f"petlab.{function}(\n" + "".join(f"    {line},\n" for line in lines) + ")"


def _python(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_python, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_python(key)}: {_python(item)}" for key, item in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)
