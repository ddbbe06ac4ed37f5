"""What each species and material looks like. All of it is petlab's own, and no rule reads it."""

from typing import NamedTuple

from petlab.engine.chance import stable_hash
from petlab.games.shapeshift.cards import ShapeshiftCard

COLOURS = {
    "red": "#e2574c",
    "orange": "#f29444",
    "yellow": "#f7d84b",
    "gold": "#dfb04a",
    "lime": "#9bd34f",
    "green": "#55b06a",
    "teal": "#45b8b0",
    "blue": "#5b9be6",
    "purple": "#a57ad8",
    "pink": "#f59ac0",
    "brown": "#a9744a",
    "grey": "#a3a9b5",
    "black": "#5a566b",
    "white": "#f4f1ee",
}
_BRIGHT = ("orange", "gold", "lime", "teal", "blue", "purple", "pink", "brown")


class Coat(NamedTuple):
    """A breed or a material: what it is called, its colour, and the pattern on it."""

    name: str
    colour: str
    pattern: str = ""


class Build(NamedTuple):
    """The shape that the templates draw in each slot. `extras` are the slots that a whole animal adds."""

    head: str = "round"
    ears: str = "round"
    torso: str = "paws"
    legs: str = "paws"
    tail: str = "tuft"
    wings: str = "feather"
    horns: str = "curled"
    back: str = "spikes"
    eyes: str = "big"
    hair: str = "mane"
    extras: tuple[str, ...] = ("ears", "tail")


_REPTILE = Build("lizard", "fin", "claws", "claws", "taper", "leather", eyes="slit", extras=("tail",))
_DRAGON = _REPTILE._replace(
    head="dragon", tail="spiked", wings="dragon", horns="swept", extras=("tail", "wings")
)
_HORSE = Build("horse", "leaf", "hooves", "hooves", "flowing")
_BUG = Build("bug", "feelers", "thin", "thin", "rings", "glass", "feelers", extras=("wings", "tail", "ears"))

BUILDS = {
    "canine": Build("canine", "tall", tail="bushy"),
    "feline": Build("feline", "pointed", tail="curl", eyes="slit"),
    "horse": _HORSE,
    "unicorn": _HORSE._replace(horns="spiral", extras=("ears", "tail", "horns")),
    "deer": _HORSE._replace(head="deer", tail="puff", horns="antlers", extras=("ears", "tail", "horns")),
    "bunny": Build("bunny", "long", tail="puff"),
    "mouse": Build("mouse", "dish", tail="thin"),
    "bat": Build("bat", "tall", tail="puff", wings="leather", extras=("ears", "wings")),
    "armadillo": Build(
        "mouse", "leaf", "claws", "claws", "rings", back="bands", extras=("ears", "tail", "back")
    ),
    "bird": Build("bird", "pointed", "feather", "talons", "fan", extras=("tail",)),
    "griffin": Build("eagle", "pointed", "talons", extras=("ears", "tail", "wings")),
    "lizard": _REPTILE,
    "snake": _REPTILE._replace(head="snake", legs="coil", tail="snake", hair="snakes", extras=()),
    "basilisk": _REPTILE._replace(
        head="snake", legs="coil", eyes="glare", horns="crown", extras=("eyes", "horns")
    ),
    "tortoise": _REPTILE._replace(head="tortoise", tail="stub", back="shell", extras=("tail", "back")),
    "dragon": _DRAGON,
    "wyvern": _DRAGON._replace(torso="leather", extras=("tail",)),
    "demon": Build(
        "imp", "fin", "claws", "hooves", "arrow", "leather", "devil", extras=("ears", "tail", "horns")
    ),
    "dragonfly": _BUG,
    "butterfly": _BUG._replace(wings="painted", extras=("wings", "ears")),
}


def _coats(*rows: str) -> tuple[Coat, ...]:
    cells = (row.split("/") for row in rows)
    return tuple(Coat(name, COLOURS[colour], *pattern) for name, colour, *pattern in cells)


BREEDS = {
    "canine": _coats(
        "red fox/orange", "grey wolf/grey", "dingo/gold", "arctic fox/white", "dalmatian/white/spots"
    ),
    "feline": _coats("tiger/orange/stripes", "panther/black", "leopard/gold/spots", "tabby cat/grey/stripes"),
    "horse": _coats("bay horse/brown", "palomino/gold", "zebra/white/stripes", "dappled pony/grey/spots"),
    "bird": _coats("parrot/red", "bluebird/blue", "canary/yellow", "raven/black"),
    "lizard": _coats("iguana/green/scales", "gecko/lime/spots", "chameleon/teal/scales"),
    "snake": _coats("python/lime/spots", "grass snake/green/scales", "corn snake/orange/scales"),
    "dragon": _coats("red dragon/red/scales", "purple dragon/purple/scales", "sea-green dragon/teal/scales"),
}
COATS = {
    coat.name: coat
    for coat in _coats(
        *("bat/purple", "dragonfly/teal", "butterfly/orange", "bunny/white", "mouse/grey", "deer/brown"),
        *("tortoise/green", "armadillo/brown", "wyvern/blue/scales", "griffin/gold", "unicorn/white"),
        *("basilisk/lime/scales", "demon/red", "plush/pink/plush", "rubber/yellow/rubber"),
        *("plastic/blue/plastic", "stone/grey/stone"),
    )
} | {"metal": Coat("metal", "#b9cfe0", "metal"), "wood": Coat("wood", "#cf9a5c", "wood")}


def build_of(card: ShapeshiftCard) -> Build:
    """A new species is drawn `like` another, as the breed of its name, or as a plain beast."""
    return BUILDS.get(card.like or card.look) or BUILDS.get(_known_breed(card.look)[0], Build())


def is_stranger(card: ShapeshiftCard) -> bool:
    """Whether the species has no drawing of its own."""
    return card.look not in BUILDS and not _known_breed(card.look)[0]


def coat_of(card: ShapeshiftCard, theme: int | None) -> Coat:
    """The card's breed or material. One theme always gives one family the same breed."""
    if breeds := BREEDS.get(card.look):
        coat = breeds[0 if theme is None else stable_hash(theme, card.look) % len(breeds)]
    elif known := COATS.get(card.look) or _known_breed(card.look)[1]:
        coat = known._replace(name=card.look)
    elif card.slot == "material" and card.like:
        coat = COATS[card.like]._replace(name=card.look)
    else:
        colour = COLOURS.get(card.look) or COLOURS[_BRIGHT[stable_hash(card.look) % len(_BRIGHT)]]
        coat = Coat(card.look, colour, "sparkle" if card.slot == "material" else "")
    if not card.colour:
        return coat
    return coat._replace(name=card.look, colour=COLOURS[card.colour])


def _known_breed(look: str) -> tuple[str, Coat | None]:
    for family, breeds in BREEDS.items():
        for coat in breeds:
            if look in (coat.name, coat.name.split()[-1]):
                return family, coat
    return "", None
