"""A game's switches and the shape of its scenarios. Declared once here, they become checks and controls."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, field_validator

from petlab.engine.errors import SetupError, explain

Model = TypeVar("Model", bound=BaseModel)

MAX_TURN_CAP = 10_000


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
