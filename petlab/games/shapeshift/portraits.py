"""Turns a figure into SVG. The shapes are in the templates; this mixes their paints and sets the pose."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, get_args

from markupsafe import Markup

from petlab.display.palette import seat_colour
from petlab.display.templating import render
from petlab.engine import View
from petlab.engine.options import Looks
from petlab.games import find_game
from petlab.games.shapeshift.avatars import Figure, figure_of
from petlab.games.shapeshift.cards import ShapeshiftCard
from petlab.games.shapeshift.species import Coat
from petlab.games.shapeshift.state import Look, Worn

_SKINS = ("#e9b48a", "#a9703f", "#f8d5b8", "#7d5033", "#d39b6a")
_HAIRS = ("#6b3d22", "#352b3a", "#e2a93b", "#352b3a", "#b5502a", "#54382a", "#8a5a34")
# Each stands for the skin and the hair at its place in those two.
_COLOURINGS = ("brown-haired", "black-haired", "fair-haired", "dark-skinned", "red-haired")
_GREY_AT = 45
_SCALES = {-4: 0.36, -3: 0.42, -2: 0.52, -1: 0.73, 0: 0.98, 1: 1.12, 2: 1.18}
# What a card's face zooms in on, as an SVG viewBox.
_WHOLE = "0 0 240 240"
_CLOSE_UPS = {
    **dict.fromkeys(("ears", "horns", "hair"), "60 16 120 116"),
    **dict.fromkeys(("wings", "material"), "20 45 200 150"),
    "head": "60 30 120 108",
    "eyes": "75 52 90 80",
    "legs": "60 142 120 92",
    "tail": "95 118 120 105",
    "torso": "40 92 160 100",
    "back": "50 92 140 108",
    "form": "25 30 190 205",
}
_MODEL = ShapeshiftCard(name="A model's tail", kind="animal", slot="tail", look="fox")


class Paint(NamedTuple):
    """How one part is filled in. `shape` is "human" where nothing has changed it."""

    shape: str
    fill: str  # the main colour, or a pattern over it
    main: str
    light: str
    dark: str
    pattern: str
    is_material: bool


def _blend(colour: str, other: str, share: float) -> str:
    ours, theirs = bytes.fromhex(colour[1:]), bytes.fromhex(other[1:])
    mixed = (round(one + (two - one) * share) for one, two in zip(ours, theirs, strict=True))
    return "#" + bytes(mixed).hex()


@lru_cache(maxsize=1024)
def _paint(shape: str, coat: Coat, is_material: bool) -> Paint:
    colour, pattern = coat.colour, coat.pattern
    fill = f"url(#ss-{pattern}-{colour[1:]}) {colour}" if pattern else colour
    light = _blend(colour, "#fffaf0", 0.35 if is_material else 0.68)
    return Paint(shape, fill, colour, light, _blend(colour, "#3a2440", 0.4), pattern, is_material)


def _paints(figure: Figure) -> dict[str, Paint]:
    seat = figure.seat
    colouring = _COLOURINGS.index(figure.look.split()[0]) if figure.look else seat
    skin = _SKINS[colouring % len(_SKINS)]
    human = {
        "skin": skin,
        "head": skin,
        "torso": _blend(seat_colour(seat), "#ffffff", 0.22),
        "legs": "#56699c",
        "locks": "#d9d9e0" if figure.age >= _GREY_AT else _HAIRS[colouring % len(_HAIRS)],
    }
    whole = figure.material
    paints = {slot: _paint("human", whole or Coat("", colour), bool(whole)) for slot, colour in human.items()}
    for slot, part in figure.parts.items():
        material = part.material or whole
        paints[slot] = _paint(part.shape, material or part.coat, bool(material))
    return paints


def portrait(figure: Figure, mood: str = "", frame: str = _WHOLE, labelled: bool = True) -> Markup:
    """An SVG picture of an avatar. Its mood may be "proud" or "dizzy"."""
    paints = _paints(figure)
    return render(
        "avatar.svg.j2",
        find_game("shapeshift"),
        figure=figure,
        paints=paints,
        patterns={(paint.pattern, paint.main): paint for paint in paints.values() if paint.pattern}.values(),
        scale=_SCALES[max(-4, min(2, figure.size))],
        # The young have big heads on short bodies.
        growth=round(min(1.04, 0.74 + 0.013 * figure.age), 2),
        mood=mood,
        frame=frame,
        label=figure.sentence if labelled else "",
    )


@lru_cache(maxsize=2048)
def card_picture(card: ShapeshiftCard) -> Markup:
    """A change card's face: a model who wears it."""
    changes: Sequence[Worn] = [Worn(card.name)]
    if card.slot == "form":
        changes = [Worn(_MODEL.name), Worn(card.name, _MODEL.name)]
    model = figure_of(changes, {card.name: card, _MODEL.name: _MODEL}, seat=5, theme=None)
    return portrait(model, frame=_CLOSE_UPS.get(card.slot, _WHOLE), labelled=False)


def _starting_portrait(seat: int, look: str) -> Markup:
    return portrait(figure_of((), {}, seat, look=look), frame=_CLOSE_UPS["head"], labelled=False)


LOOKS = Looks(
    "looks",
    {look: look.capitalize() or "The seat's usual look" for look in get_args(Look)},
    _starting_portrait,
)


def finishing_order(view: View) -> list[int]:
    """Those still in, then the others from the last one out to the first."""
    turns = [player.out_on_turn for player in view.board.seats]
    return sorted(range(view.players), key=lambda seat: (turns[seat] is not None, -(turns[seat] or 0)))
