"""The words of Dungeon Petz's card sentences and house rules.

A `worth` is in VP; a trigger's is how often in a round it comes up.
"""

from collections.abc import Callable
from typing import Any

from petlab.abilities import Ability, Heard, Phrase, Place, Vocabulary, done_by
from petlab.abilities.common import ANYONE, TESTS, YOU, word
from petlab.engine import View
from petlab.games.petz import effects, passives, using, weighing
from petlab.games.petz.cards import NEEDS, PetCard
from petlab.games.petz.examples import EXAMPLES
from petlab.games.petz.using import PetzUse, amount_of

THIS_PET, THAT_PET = "this pet", "a trigger about a pet"

WORDS = Vocabulary(
    in_play=using.in_play,
    departed=using.departed,
    places={
        "pet": Place("A pet", actions=False, has=(THIS_PET,), otherwise="Say when it happens."),
        "house rule": Place("A house rule", actions=False, otherwise="Say when it happens."),
    },
    examples=EXAMPLES,
    turn="round",
    use=PetzUse,
    home=f"{__name__}:WORDS",
)
PetCard.words = WORDS  # not in its class, as the words are made from the rules, and the rules from the cards

_YOU = {"who": YOU.said()}
_GOODS = "{n} {good:gold|VP|meat|vegetable(s)}"
_TOKENS = "{n} {token:suffering|mutation(s)|manure}"
_NEED = f"{{need:{'|'.join(NEEDS[:-1])}}}"

# Pets

WORDS.word("pet", "this pet", needs=THIS_PET)(using.this_pet)
WORDS.word("pet", "that pet", needs=THAT_PET)(using.that_pet)
WORDS.word("pet", "one of {who:whose} pets", ("any pet", {"who": ANYONE.said()}), "{who:whose} pet")(
    using.one_pet
)
WORDS.word("pet", "each of {who:whose} pets")(using.each_pet)
WORDS.word("pet", "{which:one of|each of} your other pets", needs=THIS_PET)(using.other_pets)

# Effects

WORDS.effect(f"gain {_GOODS}", f"{{who}} gains {_GOODS}", given=_YOU, can=effects.can_gain, worth=1)(
    effects.gain
)
WORDS.effect(f"lose {_GOODS}", f"{{who}} loses {_GOODS}", given=_YOU, can=effects.with_stock, worth=-1)(
    effects.lose
)
WORDS.effect(f"take {_GOODS} from {{who:whom}}", can=effects.can_take, worth=-1)(effects.take)
WORDS.effect(f"give {_GOODS} to {{who:whom}}", can=effects.can_give, worth=1)(effects.give)
WORDS.effect("gain a potion", can=lambda use: use.state.potions, worth=1.6)(effects.gain_potion)
WORDS.effect(
    "fetch {n:a} imp(s) from hospital", can=lambda use, n: use.state.shops[use.seat].hospital, worth=2.5
)(effects.fetch_imps)
WORDS.effect(
    f"add {_TOKENS} to {{pet}}", f"{{pet}} gains {_TOKENS}", can=effects.can_add, worth=weighing.adding
)(effects.add)
WORDS.effect(
    f"remove {_TOKENS} from {{pet}}",
    f"{{pet}} loses {_TOKENS}",
    ("heal {n} suffering from {pet}", {"token": "suffering"}),
    ("clear {n} manure from {pet}", {"token": "manure"}),
    can=effects.can_remove,
    worth=weighing.removing,
)(effects.remove)

# Costs

WORDS.cost(f"pay {_GOODS}", can=effects.can_pay, worth=-1)(effects.pay)
WORDS.cost("put {n:a} imp(s) to work", can=lambda use, n: use.state.shops[use.seat].imps >= n, worth=-1)(
    effects.busy_imps
)

# Triggers

for _pattern, _kind, _help in (
    ("at the start of each round", "turn", "After income, and before shopping."),
    ("at the end of each round", "home", "Once the pets have grown and the imps are home."),
):
    WORDS.trigger(_pattern, on=_kind, help=_help)(lambda use, event: True)


@WORDS.trigger("at the end of the game", on="home", worth=0.1)
def _game_ends(use: PetzUse, event: Heard) -> bool:
    """Before the two finals."""
    return use.state.turn == use.state.rounds


def _is_about(use: PetzUse, event: Heard, pet: Phrase) -> bool:
    use.event = event
    return any(one in pet(use).pets for one in use.that_pet())


def _pet_trigger(deed: str, on: str, often: float, help: str = "") -> Callable[[Any], Any]:
    worth = weighing.how_often(often)
    details: dict[str, Any] = {"help": help} if help else {}
    return WORDS.trigger(f"when {{pet}} {deed}", on=on, gives=(THAT_PET,), worth=worth, **details)


for _deed, _kind, _often, _help in (
    ("is bought", "buy", 0.33, "Before it has a cage."),
    ("is sold", "sell", 0.3, "It is counted as it was when it left."),
    ("is lost", "lost", 0.05, "It is counted as it was when it left."),
    ("grows", "grow", 0.9, "When the pets age."),
    ("poops", "manure", 0.5, "Once for each manure."),
    ("is caught", "hospital", 0.1, "By imps, who go to hospital."),
    ("falls ill", "illness", 0.1, "From disease and manure."),
    ("suffers", "suffering", 0.3, "Once, however much it gains."),
    ("mutates", "mutation", 0.1, "Once, however many it gains."),
):
    _pet_trigger(_deed, _kind, _often, _help)(_is_about)


def _times_met(need: str) -> Callable[..., int]:
    def times(use: PetzUse, event: Heard, pet: Phrase) -> int:
        is_met = event.fields["need"] == need and _is_about(use, event, pet)
        return int(event.fields["count"]) if is_met else 0

    return times


_pet_trigger("is fed", "met", 1, "Once for each hunger that food or its cage meets.")(_times_met("hunger"))
_pet_trigger("plays", "met", 0.8, "Once for each play need that is met.")(_times_met("play"))


@_pet_trigger(f"shows {{need:{'|'.join(NEEDS)}}}", "need", 0.7)
def _shows(use: PetzUse, event: Heard, pet: Phrase, need: str) -> bool:
    """Once for each such card, before any need is met."""
    return event.fields["need"] == need and _is_about(use, event, pet)


WORDS.trigger("when {who} sells a pet", on="sell", gives=(THAT_PET,), worth=0.5, help="To any customer.")(
    done_by
)
WORDS.trigger("when {who} buys food", on="food", worth=0.7, help="At a stand or the black market.")(done_by)


@WORDS.trigger("when {who} buys a {tile:pet|cage|addon|artifact|accessory}", on="buy", worth=0.5)
def _buys(use: PetzUse, event: Heard, who: Phrase, tile: str) -> bool:
    """Once for each."""
    return use.state.row(event.fields["card"]).back == tile and done_by(use, event, who)


@WORDS.trigger("when {who} wins an exhibition", on="award", worth=0.3)
def _wins(use: PetzUse, event: Heard, who: Phrase) -> bool:
    """A shared first place counts, but not the finals."""
    best = max(shop.score or 0 for shop in use.state.shops)
    return event.fields["score"] == best > 0 and done_by(use, event, who)


# Conditions, and things to count

_TALLIES: dict[str, tuple[Callable[[Any], float], str]] = {
    "VP": (lambda shop: shop.reputation, "Reputation."),
    "gold": (lambda shop: shop.gold, "At home, and not in a group."),
    "food": (lambda shop: sum(shop.vegetables) + sum(shop.meat) + shop.boxed, "Of both kinds, and boxed."),
    "potion(s)": (lambda shop: len(shop.potions), "Not yet given to a pet."),
    "artifact(s)": (lambda shop: len(shop.artifacts), "Of any kind."),
    "free imp(s)": (lambda shop: shop.imps, "At home, and free to work."),
    "imp(s) in hospital": (lambda shop: shop.hospital, "Until they are fetched."),
    "cage(s)": (lambda shop: sum(bool(plot.cage) for plot in shop.plots), "On a plot."),
    "pet(s)": (lambda shop: len(shop.strays) + sum(bool(one.pet) for one in shop.plots), "New ones too."),
    "manure": (lambda shop: sum(plot.manure for plot in shop.plots), "In all the cages."),
    "suffering": (lambda shop: sum(one.pet.suffering for one in shop.plots if one.pet), "Of all caged pets."),
    "mutation(s)": (
        lambda shop: sum(one.pet.mutations for one in shop.plots if one.pet),
        "Of all caged pets.",
    ),
}


def _of_a_shop(count: Callable[[Any], float]) -> Callable[[View, int], int]:
    return lambda view, seat: int(count(view.board.seats[seat]))


for _pattern, (_count, _help) in _TALLIES.items():
    WORDS.tally(_pattern, help=_help)(_of_a_shop(_count))


@WORDS.count(
    "of its {what:mutations|suffering|manure|accessories}",
    f"of its {{what:{'|'.join(NEEDS)}}} cards",
    ("point of its size", {"what": "size"}),
    needs=THIS_PET,
)
def _its(reader: Any, what: str) -> int:
    """This pet's. Its cards count while they lie face up, until the round's sales are over."""
    return sum(amount_of(what, pet) for pet in reader.this_pet())


@WORDS.condition(
    f"{{pet}} has {{test:{'|'.join(TESTS)}}} {{n}} {{what:suffering|mutation(s)|manure}}",
    ("{pet} has no {what:suffering|mutations|manure}", {"test": "at most", "n": 0}),
    ("{pet} is {test:at least|at most|exactly} size {n}", {"what": "size"}),
    ("{pet} shows {n} or more " + _NEED.replace("need", "what"), {"test": "at least"}),
)
def _pet_has(reader: Any, pet: Phrase, test: str, n: int, what: str) -> bool:
    """A pet shows its cards while they lie face up."""
    pets, each = pet(reader)
    return bool(pets) and (all if each else any)(TESTS[test](amount_of(what, one), n) for one in pets)


@WORDS.condition("it is round {n} or {way:later|earlier}", ("it is the last round", {"n": 0, "way": "last"}))
def _is_round(reader: Any, n: int, way: str) -> bool:
    """Rounds are counted from 1."""
    view = reader.table()
    return bool(view.turn <= n if way == "earlier" else view.turn >= (n or view.board.rounds))


# Passives

WORDS.passive(f"this pet ignores {{n}} {_NEED}", needs=THIS_PET, worth=weighing.ignoring)(passives.ignores)
WORDS.passive(f"{{who:whose}} pets ignore {{n}} {_NEED}", worth=3)(passives.all_ignore)
WORDS.passive("this pet cannot be sold", needs=THIS_PET, worth=-8)(passives.unsellable)
WORDS.passive("this pet grows {n} more size(s) each round", needs=THIS_PET, worth=0.5)(passives.growth)
WORDS.passive("this pet never grows", needs=THIS_PET, worth=-8)(passives.stunted)
WORDS.passive("{who:whose} income is {n} {way:higher|lower}", worth=2)(passives.income)
WORDS.passive("{who:whose} food never spoils", worth=1.5)(passives.fresh)

# The three keywords of the stock pets are short for these, in their second form.
for _keyword, _meaning, _patterns in (
    ("potion", passives.brings_potion, ("this pet comes with a potion", "comes with a potion")),
    ("wreck", passives.wrecks, ("this pet's excess anger wrecks its addon", "excess anger wrecks its addon")),
    (
        "radiate",
        passives.radiates,
        ("this pet's magic mutates your other pets", "its magic mutates your other pets"),
    ),
):
    _word = WORDS.add(word("passive", _meaning, *_patterns, needs=THIS_PET))
    WORDS.keywords[_keyword] = Ability(passive=_word.said(1))
