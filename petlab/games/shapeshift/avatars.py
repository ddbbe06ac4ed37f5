"""What a player has become, worked out from their changes by the rulebook's notes on transformations."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from petlab.engine import View
from petlab.engine.words import listed
from petlab.games.shapeshift.cards import PARTS, ShapeshiftCard
from petlab.games.shapeshift.species import Coat, build_of, coat_of, is_stranger
from petlab.games.shapeshift.state import Worn

_SIZES = {-3: "teeny-tiny", -2: "tiny", -1: "hobbit-sized", 0: "", 1: "horse-sized", 2: "gigantic"}
_MADE_OF = {"wood": "wooden"}
_WINGED_TORSOS = ("feather", "leather")
_BY_SLOT = {
    "head": "{a} head",
    "tail": "{a} tail",
    "torso": "{a} torso and arms",
    "back": "{a} back",
}
_BY_SHAPE = {
    ("legs", "coil"): "{name} coils for legs",
    ("tail", "snake"): "{a} for a tail",
    ("hair", "snakes"): "a tangle of {name}s for hair",
    ("hair", "mane"): "{a} mane",
    ("horns", "spiral"): "{a} horn",
    ("horns", "antlers"): "{name} antlers",
    ("back", "shell"): "{a} shell",
    ("back", "bands"): "{name} armor",
    **{("torso", shape): "{a} torso with wings for arms" for shape in _WINGED_TORSOS},
}


class Part(NamedTuple):
    species: str
    shape: str
    coat: Coat
    material: Coat | None = None
    implied: bool = False  # it comes with the form or the head, so goes without saying


class Figure(NamedTuple):
    """An avatar. A slot that is missing from `parts` is still human."""

    seat: int
    parts: Mapping[str, Part]
    form: str  # "" while none is attached
    waiting_form: str
    animal: Part | None  # the part that the form is attached to
    material: Coat | None  # of the whole body
    female: bool
    age: int
    years: int  # older than at the start
    size: int  # in steps from the usual
    changed: frozenset[str]  # the slots that hold a card
    emblems: tuple[str, ...]  # the art of species that are drawn like some other
    look: str = ""  # as its player picked it

    @property
    def sentence(self) -> str:
        """The avatar in words, such as "An anthro grey wolf with bunny ears."."""
        features = [_feature(slot, part) for slot, part in self.parts.items() if not part.implied]
        words = _with_article(" ".join(filter(None, self._subject())))
        if self.material:
            words += f" made of {self.material.name}{',' if features else ''}"
        if features:
            words += f" with {listed(features)}"
        if self.waiting_form:
            words += f", who will turn {self.waiting_form} with the first animal change"
        if "size" in self.changed and not self.size:
            words += ", back to the usual size"
        return f"{words[0].upper()}{words[1:]}."

    def _subject(self) -> list[str]:
        size = _SIZES[max(-3, min(2, self.size))]
        age = f"{self.age}-year-old" if "age" in self.changed else ""
        if self.animal:
            gender = ("female" if self.female else "male") if "gender" in self.changed else ""
            name = self.animal.coat.name
            return [size, age, gender, f"{name} taur" if self.form == "taur" else f"{self.form} {name}"]
        person = ("girl", "boy") if self.age < 18 else ("woman", "man")
        return [size, age, "" if self.changed else "ordinary", person[not self.female]]


def _feature(slot: str, part: Part) -> str:
    name = part.coat.name
    if part.material:
        name = f"{_MADE_OF.get(part.material.name, part.material.name)} {name}"
    words = _BY_SHAPE.get((slot, part.shape)) or _BY_SLOT.get(slot, "{name} {slot}")
    return words.format(name=name, a=_with_article(name), slot=slot)


def _with_article(words: str) -> str:
    sounds_like_a_vowel = words.startswith((*"aeiou8", "11-", "18-")) and not words.startswith("uni")
    return f"{'an' if sounds_like_a_vowel else 'a'} {words}"


def figure_of(
    changes: Sequence[Worn],
    cards: Mapping[str, ShapeshiftCard],
    seat: int = 0,
    theme: int | None = 0,
    age: int = 20,
    look: str = "",
) -> Figure:
    """The avatar of a seat with these changes. With no look picked, even seats start out female."""
    rows = [cards[worn.name] for worn in changes]
    hosts = {cards[worn.name].slot: cards[worn.host] for worn in changes if worn.host}
    by_slot = {card.slot: card for card in rows}

    def part(card: ShapeshiftCard, slot: str) -> Part:
        return Part(card.look, getattr(build_of(card), slot), coat_of(card, theme))

    parts: dict[str, Part] = {card.slot: part(card, card.slot) for card in rows if card.slot in PARTS}
    form, animal = by_slot["form"].look if "form" in by_slot else "", None
    if host := hosts.get("form"):
        animal = parts[host.slot]
        for slot in ("head", "torso", "legs", *build_of(host).extras):
            # A head brings its own ears, so the form's go with the form's head.
            if slot != "ears" or parts["head"].species == host.look:
                given = parts.get(slot)
                if given is None or given.species == host.look:
                    parts[slot] = part(host, slot)._replace(implied=True)
    if (head := by_slot.get("head")) and "ears" not in parts and "ears" in build_of(head).extras:
        parts["ears"] = part(head, "ears")._replace(implied=True)

    material = coat_of(by_slot["material"], theme) if "material" in by_slot else None
    if (host := hosts.get("material")) and host.slot in PARTS:
        parts[host.slot] = parts[host.slot]._replace(material=material, implied=False)
        material = None

    starts_female = look.endswith("woman") if look else seat % 2 == 0
    now = age
    for card in rows:
        if card.slot == "age":
            now = max(1, now + card.amount)
    return Figure(
        seat,
        parts,
        form if animal else "",
        "" if animal else form,
        animal,
        material,
        starts_female != ("gender" in by_slot),
        now,
        now - age,
        sum(card.amount for card in rows if card.slot == "size"),
        frozenset(by_slot),
        tuple({card.art: None for card in rows if card.slot in PARTS and card.art and is_stranger(card)}),
        look,
    )


def figure(view: View, seat: int) -> Figure:
    """What a seat has become.

    >>> import petlab
    >>> game = petlab.scenario("shapeshift", "instant-griffin", played=True)
    >>> figure(game.view(None), 1).sentence
    'A feral griffin.'
    """
    player = view.board.seats[seat]
    look = view.options.looks[seat] if seat < len(view.options.looks) else ""
    return figure_of(player.showing, view.cards, seat, player.theme, view.options.starting_age, look)
