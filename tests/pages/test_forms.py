from typing import Literal

import pytest
from pydantic import BaseModel, Field, model_validator

import petlab
from petlab.games import find_game, game_names
from petlab.pages.forms import Form


class Deal(BaseModel):
    hand_size: int = Field(default=5, ge=1, le=12)
    hand_limit: int | None = Field(default=9, ge=1)
    luck: float = Field(default=0.5, ge=0, le=1, title="Share of luck")
    jokers: bool = False
    order: Literal["left", "at_random"] = "left"
    prizes: tuple[int, ...] = (3, 1)
    note: str = Field(default="", max_length=5)

    @model_validator(mode="after")
    def _fits(self):
        if self.hand_limit and self.hand_size > self.hand_limit:
            raise ValueError("hand_size cannot pass hand_limit")
        return self


def filled(**typed):
    form = Form(Deal, "deal-")
    form.take({f"deal-{name}": text for name, text in typed.items()} | {"hand_size": "another form's"})
    return form


def test_what_was_typed_is_read_into_the_model():
    form = filled(hand_size=" 11 ", hand_limit="", jokers="true", order="at_random", prizes="5,2", luck=".50")
    changes = {"hand_size": 11, "hand_limit": None, "jokers": True, "order": "at_random", "prizes": (5, 2)}
    assert form.changes() == changes
    form.reset()
    assert form.read() == Deal()
    form.fill(**changes)
    assert form.changes() == changes


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("hand_size", "13", "“Hand size” must be a whole number from 1 to 12."),
        ("hand_size", "", "“Hand size” must be a whole number from 1 to 12."),
        ("hand_size", "9" * 9000, "“Hand size” must be a whole number from 1 to 12."),
        ("hand_limit", "2.5", "“Hand limit” must be a whole number, 1 or more."),
        ("luck", "nan", "“Share of luck” must be a number from 0 to 1."),
        ("order", "right", "“Order” must be one of the choices on offer."),
        ("prizes", "1, x", "“Prizes” cannot be read as it is typed."),
        ("note", "too long", "“Note” may be 5 characters long at most."),
        ("hand_size", "10", "“Hand size” cannot pass “Hand limit”."),
    ],
    ids=lambda value: value[:12],
)
def test_a_fault_is_said_by_its_label_and_the_typing_is_kept(name, text, words):
    form = filled(**{name: text})
    with pytest.raises(petlab.SetupError) as refusal:
        form.read()
    assert str(refusal.value) == words
    assert form[name].value == text


def test_only_what_is_offered_can_be_chosen():
    form = filled()
    form.offer("hand_size", {2: "two", 3: "three"})
    assert form.read().hand_size == 2
    form.take({"deal-hand_size": "4"})
    assert list(form.faults()) == ["hand_size"]


@pytest.mark.parametrize("game", game_names())
def test_a_games_own_refusal_names_the_label(game):
    form = Form(find_game(game).options)
    assert form.changes() == {}
    form.fill(starting_seat=40)
    with pytest.raises(petlab.SetupError, match="“First player” must be a seat"), form.by_label():
        petlab.new_game(game, **form.changes())
