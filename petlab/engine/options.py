"""A game's switches and the shape of its scenarios. Declared once here, they become checks and controls."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, field_validator

from petlab.engine.errors import SetupError, explain

Model = TypeVar("Model", bound=BaseModel)

MAX_TURN_CAP = 10_000
MAX_HOUSE_RULES = 12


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
    # Without any it is left out of dumps, so that saved games and digests stay as they were.
    house_rules: tuple[str, ...] = Field(
        default=(),
        exclude_if=lambda sentences: sentences == (),
        description="Sentences that hold for all players, one to a line.",
        json_schema_extra={"lines": True},
    )

    @field_validator("house_rules", mode="before")
    @classmethod
    def _one_to_a_line(cls, given: Any) -> Any:
        if cls.model_fields["house_rules"].annotation != tuple[str, ...]:
            return given  # a game's own option of that name
        lines = given.splitlines() if isinstance(given, str) else () if given is None else given
        if not isinstance(lines, list | tuple) or not all(isinstance(line, str) for line in lines):
            raise ValueError("it takes a list of sentences")
        sentences = tuple(" ".join(line.split()) for line in lines if line.strip(" \t\ufeff\xa0"))
        if len(sentences) > MAX_HOUSE_RULES:
            raise ValueError(f"a game may have {MAX_HOUSE_RULES} house rules at most")
        return sentences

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
