"""A game's switches and the shape of its scenarios. Declared once here, they become checks and controls."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, field_validator

from petlab.engine.errors import SetupError, explain
from petlab.engine.words import LETTERS, as_typed

Model = TypeVar("Model", bound=BaseModel)

MAX_TURN_CAP = 10_000
MAX_HOUSE_RULES = 12


@dataclass(frozen=True)
class Formerly:
    """Marks an option that is newer than some stored games, with the value that they were played by.

    reshuffle_traps: Annotated[bool, Formerly(True)] = Field(default=False, description="...")
    """

    value: Any


@dataclass(frozen=True)
class Worded:
    """Marks an option with a player's words for each of its values.

    calls: Annotated[Literal["manual", "auto"], Worded({"manual": "by hand", "auto": "made for you"})]
    """

    words: Mapping[Any, str]

    def __hash__(self) -> int:
        return hash(tuple(self.words))


class Cosmetic:
    """Marks an option that changes nothing in play, so that games which differ in it are one variant."""


class Looks(NamedTuple):
    """Lets each player pick how they look. `option` holds a look for each seat, with "" for the usual one."""

    option: str
    words: Mapping[str, str]
    draw: Callable[[int, str], str]  # the HTML of a seat with a look

    def chosen(self, options: "Options", seat: int) -> str:
        looks = getattr(options, self.option)
        return str(looks[seat]) if seat < len(looks) else ""


class Options(BaseModel):
    """Subclass this with a described field for each switch. Its `title` is what players call it."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    starting_seat: Annotated[int, Worded({seat: f"seat {letter}" for seat, letter in enumerate(LETTERS)})] = (
        Field(default=0, ge=0, title="First player", description="The seat that goes first, from 0.")
    )
    turn_cap: int = Field(
        default=500, ge=1, le=MAX_TURN_CAP, title="Turn limit", description="Turns before a game is stopped."
    )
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
    return options.model_dump(mode="json", exclude=unchanged | _cosmetic(model))


def _cosmetic(model: type[Options]) -> set[str]:
    return {name for name, field in model.model_fields.items() if Cosmetic in field.metadata}


def field_title(model: type[BaseModel], name: str) -> str:
    return model.model_fields[name].title or name.replace("_", " ").capitalize()


def own_words(model: type[BaseModel], name: str, value: object) -> str | None:
    """What a field's `Worded` mark calls that value, if it does."""
    for mark in model.model_fields[name].metadata:
        if isinstance(mark, Worded) and value in mark.words:
            return mark.words[value]
    return None


def value_words(model: type[BaseModel], name: str, value: object) -> str:
    """A field's value as a player would say it."""
    if (words := own_words(model, name, value)) is not None:
        return words
    return ("on" if value else "off") if isinstance(value, bool) else as_typed(value).replace("_", " ")


def changes_in_words(options: Options, but: str = "") -> list[str]:
    """Each option that changes play, as a player would say it.

    >>> changes_in_words(Options(starting_seat=1))
    ['First player: seat B']
    """
    model = type(options)
    changes = options.model_dump(exclude_defaults=True, exclude={but} | _cosmetic(model))
    return [
        f"{field_title(model, name)}: {value_words(model, name, value) or 'none'}"
        for name, value in changes.items()
    ]
