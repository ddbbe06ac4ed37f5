"""A position that is being put together. It keeps whatever is entered, possible or not."""

import json
import math
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any, NamedTuple, Self

from petlab.analysis.answers import FRAMES
from petlab.display.scene import Scene
from petlab.engine import Card, SetupError, Token
from petlab.engine.errors import PetlabError, unknown, whole
from petlab.engine.game import Game, Start
from petlab.engine.options import validated
from petlab.engine.positions import PlainPosition, describe
from petlab.engine.timeline import Frame, Timeline
from petlab.engine.typed import read_position, write_position
from petlab.engine.variant import Variant
from petlab.engine.words import LETTERS, as_typed
from petlab.games.starting import make_variant, scenario
from petlab.pages.forms import Form
from petlab.pages.page import logger
from petlab.pages.stepper.fields import FieldSlots, applying
from petlab.pages.stepper.plain_table import applying_plainly, lay_plainly
from petlab.pages.stepper.slots import Layout, Slot, padded


class Offer(NamedTuple):
    """A card in the picker."""

    card: Card
    left: int
    lies: str  # where its copies are, if none is left


class DraftCheck(NamedTuple):
    """The game that a draft makes and what happens in it before anyone moves; or why it makes none."""

    game: Game | None
    fault: str = ""
    at_once: tuple[str, ...] = ()


class DraftPosition:
    """It takes the cards, seed and seats' names of `start`. `remarks` say what was assumed in making it."""

    def __init__(
        self, start: Start, parts: dict[str, Any] | None = None, remarks: tuple[str, ...] = ()
    ) -> None:
        self._start, self.definition = start, start.variant.definition
        self.parts, self.remarks = deepcopy(parts or {}), remarks
        self.tokens: Sequence[Token] = ()  # those that the game is known to use
        self.is_mid_turn = False  # whether it was read from a table on which a turn was under way
        self.options: Form[Any] = Form(self.definition.options, "option-")
        self.options.fill(**start.variant.options.model_dump())
        self.set_players(start.variant.players)

    @classmethod
    def at(cls, timeline: Timeline, index: int, rewind: bool = False) -> Self:
        """The table at a frame. A position cannot stand in mid-turn, so that turn begins anew.

        With `rewind`, it is the table as the turn began. So it is if nobody has moved since, or if no turn
        could begin with the table as it is.
        """
        start, frame, opening = timeline.game.start, timeline.frames[index], timeline.opening(index)
        part = "stage" if timeline.game.definition.is_in_rounds else "turn"
        if opening.steps != frame.steps and not rewind:
            draft = cls._read(
                start, frame, frame, f"This is the table as it was shown. The {part} begins anew from it."
            )
            draft.is_mid_turn = True
            if draft.judge().game:
                return draft
        remark = f"This is the table as the {part} was about to begin."
        if start.position is not None and (not frame.steps or opening.events == timeline.opening(0).events):
            draft = cls(
                start,
                start.position.model_dump(mode="json", exclude_defaults=True),
                (remark,) * bool(frame.steps),
            )
            if draft.judge().game:
                return draft
        # Whose turn it is shows only once it has begun.
        begun = timeline.frames[
            max(index, timeline.frame_of(min(opening.events, timeline.frames[-1].events - 1)))
        ]
        return cls._read(start, opening, begun, remark)

    @classmethod
    def _read(cls, start: Start, frame: Frame, mover: Frame, remark: str) -> Self:
        parts, left_out = describe(frame.state)
        seat = parts.pop("starting_seat", mover.state.active)
        draft = cls(start, parts, (remark, *left_out))
        draft.options.fill(starting_seat=seat)
        return draft

    def content(self) -> dict[str, Any]:
        """All that was entered, in JSON's types."""
        entered = {"players": self.players, "options": self.options.typed, "parts": self.parts}
        return dict(json.loads(json.dumps(entered | {"remarks": self.remarks})))

    def restore(self, content: dict[str, Any]) -> None:
        self.parts, self.remarks = deepcopy(dict(content["parts"])), tuple(content["remarks"])
        self.options.typed |= {
            name: str(text) for name, text in content["options"].items() if name in self.options.typed
        }
        self.set_players(content["players"])

    # What there is to set

    @property
    def names(self) -> tuple[str, ...]:
        return (*self._start.names, *LETTERS[len(self._start.names) :])[: self.players]

    @property
    def variant(self) -> Variant:
        """With the options as they are entered, or failing that as they were."""
        with suppress(SetupError):
            return self._variant(self._chosen_options())
        with suppress(SetupError):
            return self._variant(self._start.variant.options.model_dump(exclude={"starting_seat"}))
        return self._start.variant

    def layout(self) -> Layout:
        variant = self.variant
        layout = Layout(padded(self.names, variant.players, "?")[: variant.players])
        if self.definition.position is PlainPosition:
            lay_plainly(layout, variant, self.parts, self.tokens)
        else:
            FieldSlots(layout, variant, self.parts).lay()
        return layout

    def slot(self, key: str) -> Slot:
        if (slot := self.layout().slots.get(key)) is None:
            raise SetupError("That part of the table is no longer there.")
        return slot

    def offers(self, key: str, words: str = "") -> list[Offer]:
        """The cards that fit a slot and match a search: by name first, and then by what they do."""
        slots, variant, wanted = self.layout().slots, self.variant, words.casefold().split()
        holds, copies = slots[key].part.holds, Counter(variant.names)
        used = Counter(name for slot in slots.values() for name in slot.cards)
        found = []
        for card in variant.deck:
            about = f"{card.name} {card.back} {getattr(card, 'kind', '')} {card.describe()}".casefold()
            if copies[card.name] and (holds is None or holds(card)) and all(word in about for word in wanted):
                lies = "; ".join(slot.title for slot in slots.values() if card.name in slot.cards)
                found.append(Offer(card, max(copies[card.name] - used[card.name], 0), lies))
        typed = " ".join(wanted)
        return sorted(
            found,
            key=lambda offer: (
                offer.card.name.casefold() != typed,
                not all(word in offer.card.name.casefold() for word in wanted),
            ),
        )

    # Setting it

    def set_players(self, players: object) -> None:
        allowed = self.definition.players
        self.players = whole(players, "The number of players", allowed[0], allowed[-1])
        self.options.offer("starting_seat", dict(enumerate(self.names)))

    def add(self, key: str, card: str) -> None:
        slot, name = self.slot(key), self._start.variant.deck[card].name
        if slot.kind == "cards" and slot.most is not None and len(slot.cards) >= slot.most:
            raise SetupError(f"{slot.title} has room for {slot.most} cards.")
        if slot.kind in ("cards", "card"):
            slot.write([*slot.cards, name] if slot.kind == "cards" else name)

    def remove(self, key: str, index: object) -> None:
        slot = self.slot(key)
        if cards := slot.cards:
            del cards[whole(index, "The card", 0, len(cards) - 1)]
            slot.write(cards if slot.kind == "cards" else "")

    def enter(self, key: str, text: str) -> None:
        """Set a slot from its control. A number that cannot be read stays as it was typed."""
        slot, text = self.slot(key), text.strip()[:100]
        if slot.kind == "choice":
            if text not in slot.choices:
                raise SetupError(unknown("choice", text, slot.choices))
            slot.write(slot.choices[text][0])
        elif slot.kind == "space":
            slot.write(slot.choices[text][0] if text in slot.choices else None)
        elif slot.kind == "flag":
            slot.write(text == "true")
        elif slot.kind == "counter":
            slot.write(_number(text) if text else None if slot.is_optional else slot.least or 0)
        elif slot.kind == "text":
            slot.write(text)

    def nudge(self, key: str, by: int) -> None:
        slot = self.slot(key)
        if slot.kind == "counter":
            value = slot.value + by if isinstance(slot.value, int | float) else max(by, 0)
            value = value if slot.least is None else max(value, slot.least)
            slot.write(value if slot.most is None else min(value, slot.most))

    def clear(self) -> None:
        self.parts, self.remarks, self.is_mid_turn = {}, (), False

    def type_in(self, text: str) -> None:
        """Take the parts from the typed form, and as many seats as it describes."""
        model = self.definition.position
        position = validated(model, read_position(model, text), "part")
        if position.seats():
            self.set_players(max(position.seats(), self.definition.players[0]))
        self.parts, self.remarks = position.model_dump(mode="json", exclude_defaults=True), ()
        for slot in self.layout().slots.values():  # as the deck spells them, so that they can be drawn
            for index, name in enumerate(slot.cards):
                with suppress(SetupError):
                    if (spelt := self._start.variant.deck[name].name) != name:
                        now = self.slot(slot.key)
                        now.write(
                            [*now.cards[:index], spelt, *now.cards[index + 1 :]]
                            if now.kind == "cards"
                            else spelt
                        )

    # What it comes to

    def build(self) -> Game:
        for slot in self.layout().slots.values():
            if fault := _fault_of(slot):
                raise SetupError(fault)
        start = self._start
        with self.options.by_label():
            keywords = self._position() | self._chosen_options()
            return scenario(
                self.definition,
                players=self.players,
                seed=start.seed,
                deck=start.variant.deck,
                names=self.names,
                **keywords,
            )

    def judge(self) -> DraftCheck:
        try:
            game = self.build()
            Scene(game.view("all"), live=True)
        except PetlabError as error:
            return DraftCheck(None, str(error))
        except Exception:  # one's own rules may count on what their deal ensures, such as a full hand
            logger.exception("A game's rules failed on a position")
            return DraftCheck(None, "The game's own rules fail on this table. The log has the details.")
        kinds = [event.kind for event in game.events]
        later = game.events[kinds.index("scenario") + 1 :]
        return DraftCheck(game, at_once=tuple(event.text for event in later if event.kind not in FRAMES))

    def typed(self) -> str:
        """The typed form, or nothing while a counter is out of bounds."""
        try:
            return write_position(validated(self.definition.position, self._position(), "part"))
        except SetupError:
            return ""

    def _chosen_options(self) -> dict[str, Any]:
        """An option that was left alone keeps its very value, which its text may not give back."""
        given = self._start.variant.options.model_dump(exclude_defaults=True)
        untouched = {
            name: value for name, value in given.items() if self.options.typed[name] == as_typed(value)
        }
        return self.options.changes() | untouched

    def _variant(self, options: dict[str, Any]) -> Variant:
        deck = self._start.variant.deck
        return make_variant(
            self.definition, self.players, options, None if deck == self.definition.stock else deck
        )

    def _position(self) -> dict[str, Any]:
        return (applying_plainly if self.definition.position is PlainPosition else applying)(
            self.variant, self.parts
        )


def _number(text: str) -> int | float | str:
    with suppress(ValueError):
        if math.isfinite(number := float(text)):
            return int(number) if number.is_integer() else number
    return text


def _fault_of(slot: Slot) -> str:
    if slot.kind != "counter" or (slot.value is None and slot.is_optional):
        return ""
    least, most = (
        -math.inf if slot.least is None else slot.least,
        math.inf if slot.most is None else slot.most,
    )
    if isinstance(slot.value, int if slot.is_whole else int | float) and least <= slot.value <= most:
        return ""
    span = f" from {least}" * (slot.least is not None) + f" up to {most}" * (slot.most is not None)
    return f"“{slot.title}” must be a {'whole ' * slot.is_whole}number{span}."
