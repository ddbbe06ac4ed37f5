"""A game's switches and the shape of its scenarios. Declared once here, they become checks and controls."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, field_validator

from petlab.engine.errors import SetupError, explain

Model = TypeVar("Model", bound=BaseModel)

MAX_TURN_CAP = 10_000


@dataclass(frozen=True)
class Formerly:
    """Marks an option that is newer than some stored games, with the value that they were played by.

    reshuffle_traps: Annotated[bool, Formerly(True)] = Field(default=False, description="...")
    """

    value: Any


class Options(BaseModel):
    """Subclass this with a described field for each switch."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    starting_seat: int = Field(default=0, ge=0, description="The seat that goes first, from 0.")
    turn_cap: int = Field(default=500, ge=1, le=MAX_TURN_CAP, description="Turns before a game is stopped.")

    @field_validator("*", mode="before")
    @classmethod
    def _is_no_yes_or_no(cls, value: Any, field: ValidationInfo) -> Any:
        if isinstance(value, bool) and cls.model_fields[str(field.field_name)].annotation in (int, float):
            raise ValueError("it takes a number")
        return value


class Position(BaseModel):
    """Subclass this with what a scenario may describe."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def seats(self) -> int:
        """How many seats the position describes; 0 if it does not say."""
        return 0


def validated(model: type[Model], values: Mapping[str, Any], what: str) -> Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise SetupError(explain(error, what, model)) from None


def former_values(model: type[Options]) -> dict[str, Any]:
    """What a stored game means by leaving out an option that did not exist yet."""
    marks = ((name, mark) for name, field in model.model_fields.items() for mark in field.metadata)
    return {name: mark.value for name, mark in marks if isinstance(mark, Formerly)}


def for_digest(options: Options) -> dict[str, Any]:
    """The options' values, without the newer ones at their defaults, so that digests stay as they were."""
    model = type(options)
    unchanged = {
        name for name in former_values(model) if getattr(options, name) == model.model_fields[name].default
    }
    return options.model_dump(mode="json", exclude=unchanged)
