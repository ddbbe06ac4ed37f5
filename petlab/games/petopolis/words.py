"""The words of Petopolis's card sentences and house rules.

A `worth` is in the bot's points, of which a plain pet is about five; a trigger's is how often it comes up.
"""

import csv
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from petlab.abilities import Heard, Phrase, Place, Reader, Vocabulary, Word, done_by
from petlab.abilities.common import ANYONE, THEM, YOU, word
from petlab.abilities.phrases import Pattern
from petlab.engine import View
from petlab.games.petopolis import benefits, menus, passives
from petlab.games.petopolis.abilities import (
    ATTACKS,
    COVERED,
    EGG_TRICKS,
    KINDS,
    ON_CARDS,
    ON_PETS,
    ON_STONES,
    PetPower,
)
from petlab.games.petopolis.aiming import PetUse
from petlab.games.petopolis.attacks import Defender, make_attacks
from petlab.games.petopolis.effects import EVENT_OF
from petlab.games.petopolis.examples import EXAMPLES

PET, ATTACK = "a pet", "a trigger that is an attack on you"


def _stock_pets() -> list[str]:
    with (Path(__file__).parent / "sheets" / "cards.csv").open(encoding="utf-8-sig", newline="") as sheet:
        return [row["name"] for row in csv.DictReader(sheet) if row["kind"] != "event"]


def _departed(event: Heard) -> Iterable[tuple[int, int]]:
    return [(event.fields["rival"], event.fields["card"])] if event.kind in ON_PETS else ()


WORDS = Vocabulary(
    in_play=lambda state, seat: state.pets[seat],
    departed=_departed,
    names=_stock_pets,
    places={
        "event": Place("An event", standing=False, otherwise="Make it a defense pet."),
        "skill": Place("A skill pet", standing=False, has=(PET,), otherwise="Make it a defense pet."),
        "defense": Place("A defense pet", actions=False, has=(PET,), otherwise="Or make it a skill pet."),
        "mythical": Place("A mythical", has=(PET,)),
        "house rule": Place("A house rule"),
    },
    examples=EXAMPLES,
    announced=(
        *("turn", "lay", "play", "use", "collect", "spend", "draw", "reshuffle", "attack", "block"),
        *("pay", "nap", "end", *dict.fromkeys(EVENT_OF.values())),
    ),
    use=PetUse,
    power=PetPower,
    home=f"{__name__}:WORDS",
)


def _add(role: str, meaning: Any, *patterns: Pattern, **details: Any) -> Word:
    return WORDS.add(word(role, meaning, *patterns, **details))


_effect, _cost, _passive = (partial(_add, role) for role in ("effect", "cost", "passive"))

_YOU = {"who": YOU.said()}
_SORT = "{sort:|ordinary|mythical|skill|defense}"  # of a hatched pet
_SHELL = "{sort:|ordinary|mythical}"  # of an egg
_BACK = "{sort:|ordinary|mythical|event|pet}"  # of a card in a hand


# Attacks


def _has_a_target(use: PetUse, **values: Any) -> bool:
    strike = use.strike_of(values)
    return menus.has_aim(use.state, use.seat, strike, use.reach(strike).seats)


def _attack(attack: str, *patterns: Pattern, **details: Any) -> Word:
    given = {"attack": attack, "who": YOU.said(), "sort": "", "n": 1, "every": False}
    return _effect(make_attacks, *patterns, given=given, can=_has_a_target, **details)


def _on_table(verb: str, noun: str, ending: str = "") -> list[Pattern]:
    sort = _SORT if noun == "pet" else _SHELL
    forms: list[Pattern] = [
        f"{verb} {{who:whose}} {sort} {noun} {ending}",
        f"{verb} {{n}} of {{who:whose}} {sort} {noun}s {ending}",
        f"{verb} {{n:a}} {sort} {noun}(s) {{_of:from|of}} {{who:whom}} {ending}",
        (f"{verb} all {{_of:|of}} {{who:whose}} {sort} {noun}s {ending}", {"every": True}),
    ]
    if noun == "pet":
        forms.append((f"{verb} {{who:whose}} mythical {ending}", {"sort": "mythical"}))
        forms.append((f"{verb} {{n}} of {{who:whose}} mythicals {ending}", {"sort": "mythical"}))
    return forms


ATTACK_WORDS = {
    "trash": _attack("trash", *_on_table("trash", "pet"), help="A hatched pet goes to the trash.", worth=-6),
    "steal": _attack(
        "steal", *_on_table("steal", "pet"), help="A rival's hatched pet becomes your egg.", worth=-12
    ),
    "flip": _attack(
        "flip", *_on_table("flip", "pet", "{_to:|back to an egg(s)}"), help="A pet is an egg again.", worth=-1
    ),
    "hatch": _attack("hatch", *_on_table("hatch", "egg"), help="An egg hatches at once.", worth=2),
    "return": _attack(
        "return",
        *_on_table("{_verb:send|return}", "egg", "{_to:back to hand|to hand|}"),
        help="An egg goes back to its owner's hand.",
        worth=-3,
    ),
    "take card": _attack(
        "take card",
        f"{{_verb:take|steal}} {{n:a}} {_BACK} card(s) from {{who:whom}}",
        help="You choose a back, and chance picks among the cards that have it.",
        worth=-8,
    ),
    "discard card": _attack(
        "discard card",
        f"make {{who:whom}} discard {{n:a}} {_BACK} card(s)",
        f"{{who}} discards {{n:a}} {_BACK} card(s)",
        f"discard {{n:a}} {_BACK} card(s)",
        help="Of a rival's hand you choose a back, and chance picks. Of your own, you choose the cards.",
        worth=-2,
    ),
    "peek": _attack("peek", "look at {who:whose} hand", help="Only you see it.", worth=-0.4),
    "take stones": _attack(
        "take stones",
        "{_verb:take|steal} {n:a} stone(s) from {who:whom}",
        help="They arrive fresh.",
        worth=-8,
    ),
    "discard stones": _attack(
        "discard stones",
        "make {who:whom} {_verb:lose|discard} {n:a} stone(s)",
        "{who} discards {n:a} stone(s)",
        "{who} loses {n:a} stone(s)",
        "{_verb:lose|discard} {n:a} stone(s)",
        help="Spendable stones go first.",
        worth=-3,
    ),
}


def _block(use: Defender, guards: str) -> None:
    """Stops the attack. A pet that may block is asked before the attack lands."""
    if not use.has_blocked:
        use.block()


BLOCK = _effect(
    _block,
    "block it",
    "block it if it is aimed at a {guards:ordinary|mythical} card",
    "block the attack",
    given={"guards": ""},
    can=lambda use, guards: use.guards(guards),
    needs=ATTACK,
    worth=5,
)

# Other effects

DRAW = _effect(
    benefits.draw, "draw {n:a} card(s)", "{who} draws {n:a} card(s)", given=_YOU, can=menus.can_draw, worth=2
)
GAIN = _effect(benefits.gain_stones, "gain {n:a} stone(s)", "{who} gains {n:a} stone(s)", given=_YOU, worth=4)
TOP_UP = _effect(
    benefits.top_up,
    "top up to {n:a} stone(s)",
    can=benefits.can_top_up,
    worth=2,
)
_effect(
    benefits.look_and_keep,
    "look at the top {n} card(s) {_of:of the deck|} and keep one",
    can=menus.can_draw,
    worth=lambda _, n: 1.5 + min(n, 8),
)
_effect(
    benefits.fetch,
    *(
        (f"take {{n:a}} {noun}(s) from the trash {{_to:|into your hand}}", {"sort": sort})
        for noun, sort in (("pet", "pet"), ("card", ""), ("event", "event"), ("mythical", "mythical"))
    ),
    can=benefits.in_trash,
    worth=4,
)
_effect(benefits.lay, "lay {n:a} egg(s)", can=benefits.can_lay, worth=4)
_effect(
    benefits.give_cards,
    "give {n:a} card(s) to {whom}",
    can=lambda use, n, whom: use.state.hands[use.seat] and set(whom(use).seats) - {use.seat},
    worth=-3,
)
_effect(
    benefits.give_stones,
    "give {n:a} stone(s) to {whom}",
    can=lambda use, n, whom: use.state.all_stones(use.seat) and set(whom(use).seats) - {use.seat},
    worth=-5,
)
_effect(
    benefits.take_extra_actions, "take {n:a} extra action(s)", can=benefits.can_take_extra_actions, worth=4
)
_effect(
    benefits.take_another_turn,
    "take another turn",
    can=lambda use: use.seat == use.state.active and not use.state.goes_again,
    worth=14,
)
_effect(benefits.skip_turn, "skip {who:whose} next turn", "skip {who:whom}", "{who} skips a turn", worth=-10)
_effect(benefits.win_the_game, "{_you:you|} win the game", worth=1000)
_effect(benefits.nap, "flip this pet", can=benefits.is_in_play, needs=PET, worth=-1)
_effect(benefits.trash_itself, "trash this pet", can=benefits.is_in_play, needs=PET, worth=-6)
_effect(benefits.return_itself, "return this pet to your hand", can=benefits.is_in_play, needs=PET, worth=-4)

# Costs

PAY = _cost(
    benefits.pay_stones,
    "pay {n:a} stone(s)",
    given={"stones": True},
    can=lambda use, n, stones: use.state.stones[use.seat] >= n + use.reserve,
    worth=-1,
)
NAP = _cost(benefits.nap, "nap", "flip this pet", needs=PET)
_cost(benefits.trash_itself, "trash this pet", can=benefits.is_in_play, needs=PET, worth=-6)


@WORDS.cost(
    "discard {n:a} card(s)", can=lambda use, n: len(use.state.hands[use.seat]) >= n + use.in_hand, worth=-2
)
def _discard_to_pay(use: PetUse, n: int) -> Any:
    """You choose which."""
    return benefits.discard_your_own(use, n)


# Triggers. The attack rule wakes those of the first kind itself, and they may block.


def _attacked(does: str, attacks: tuple[str, ...], often: float = 0.15) -> Word:
    """No event fires such a trigger: the attack rule makes a `Defender` of it."""
    details = {"given": {"attacks": attacks}, "gives": (THEM, ATTACK), "worth": often}
    help = "Answers an attack on you, as a stock defense pet does."
    return _add("trigger", Defender, f"when a rival {does}", help=help, **details)


ATTACK_TRIGGERS = {
    "trash": _attacked("trashes your pet", ("trash",)),
    "steal": _attacked("steals your pet", ("steal",)),
    "hand": _attacked("attacks your hand", (*ON_CARDS, "peek")),
    "egg": _attacked("plays an egg trick on you", EGG_TRICKS),
    "hatch": _attacked("hatches your egg", ("hatch",), 0.02),
    "flip": _attacked("flips your pet", ("flip",), 0.05),
    "return": _attacked("returns your egg", ("return",), 0.05),
    "stones": _attacked("attacks your stones", ON_STONES),
    "any": _attacked("attacks you", ATTACKS, 0.6),
}

for _pattern, _kind, _often, _help in (
    ("at the start of {who:whose} turn", "turn", 1, "Before eggs hatch."),
    ("at the end of {who:whose} turn", "turn end", 1, "After the hand is refilled."),
    ("when {who} plays an event", "play", 0.4, "Before the event does what it says."),
    ("when {who} uses a skill", "use", 0.3, "Before the skill does what it says."),
    ("when {who} lays an egg", "lay", 0.6, "Of any sort."),
    ("when {who} collects stones", "collect", 0.3, "In place of acting."),
    ("when {who} draws cards", "draw", 1, "Once, however many are drawn."),
    ("when {who} makes an attack", "attack", 0.6, "Once it has landed or is blocked."),
    ("when {who} blocks an attack", "block", 0.05, "After the block."),
):
    WORDS.trigger(_pattern, on=_kind, worth=_often, help=_help)(done_by)


@WORDS.trigger("when {who} gains stones", on=("stones", "collect"), worth=0.5)
def _gains_stones(use: PetUse, event: Heard, who: Phrase) -> bool:
    """By collecting or from an ability, but not from a rival."""
    return "rival" not in event.fields and done_by(use, event, who)


def _hatched(event: Heard) -> tuple[int, ...]:
    return tuple(event.fields["cards"]) if "cards" in event.fields else (event.fields["card"],)


@WORDS.trigger(
    f"when {{_any:any|}} {_SHELL} egg hatches",
    f"when {{who:whose}} {_SHELL} egg hatches",
    ("when a mythical hatches", {"sort": "mythical"}),
    on="hatch",
    given={"who": ANYONE.said()},
    worth=0.5,
)
def _egg_hatches(use: PetUse, event: Heard, who: Phrase, sort: str) -> int:
    """Once for each egg, this pet's own too. "They" is the egg's owner."""
    use.them = event.fields.get("rival", event.seat)
    hatched = [use.state.cards[pet] for pet in _hatched(event)]
    return sum(pet.kind in KINDS[sort] for pet in hatched) if use.them in who(use).seats else 0


@WORDS.trigger("when this pet hatches", on="hatch", needs=PET, worth=0.3)
def _hatches(use: PetUse, event: Heard) -> bool:
    """In its turn, or early."""
    return use.card in _hatched(event)


_DONE = {"trashed": "trash", "stolen": "steal", "flipped": "flip"}


@WORDS.trigger("when this pet is {done:trashed|stolen|flipped}", on=ON_PETS, needs=PET, worth=0.08)
def _is_hit(use: PetUse, event: Heard, done: str) -> bool:
    """It answers on its way out. "They" is whoever did it."""
    return event.kind == _DONE[done] and event.fields["card"] == use.card


@WORDS.trigger(f"when {{_any:any|}} {_SORT} pet is {{done:trashed|stolen|flipped}}", on=ON_PETS, worth=0.4)
def _any_is_hit(use: PetUse, event: Heard, sort: str, done: str) -> bool:
    """Whosever it is. "They" is whoever did it."""
    return event.kind == _DONE[done] and use.state.cards[event.fields["card"]].kind in KINDS[sort]


# Things to count


@WORDS.tally("stone(s)")
def _stones(view: View, seat: int) -> int:
    """Fresh ones too."""
    yard = view.board.seats[seat]
    return int(yard.stones + yard.fresh_stones)


@WORDS.tally(f"{_SORT} pet(s)", ("mythical(s)", {"sort": "mythical"}))
def _pets(view: View, seat: int, sort: str) -> int:
    """Hatched ones."""
    return sum(view.cards[name].kind in KINDS[sort] for name in view.board.seats[seat].pets)


@WORDS.tally("{card:name}")
def _named(view: View, seat: int, card: str) -> int:
    """Hatched pets of that name. Put a name of your own in quotation marks."""
    return sum(name.casefold() == card.casefold() for name in view.board.seats[seat].pets)


@WORDS.tally(f"{_SHELL} egg(s)")
def _eggs(view: View, seat: int, sort: str) -> int:
    """By their backs."""
    return sum(egg.back in COVERED[sort] for egg in view.board.seats[seat].eggs)


@WORDS.tally(f"{_BACK} card(s) {{_in:in hand|in your hand|}}")
def _cards(view: View, seat: int, sort: str) -> int:
    """By their backs."""
    return sum(card.back in COVERED[sort] for card in view.board.seats[seat].hand)


@WORDS.count(f"{_BACK} card in the trash")
def _trashed(reader: Reader, sort: str) -> int:
    """The trash is public."""
    view = reader.table()
    return sum(view.cards[name].kind in KINDS[sort] for name in view.board.trash)


# Passives

_passive(passives.hand_size, "{who:whose} hand size is {n} higher", given={"way": 1}, worth=5)
_passive(passives.hand_size, "{who:whose} hand size is {n} lower", given={"way": -1}, worth=-5)
_passive(passives.more_collected, "{who} collects {n} more stone(s)", worth=5)
_passive(
    passives.stone_limit,
    "{who} cannot have more than {n} stone(s)",
    worth=lambda guess, who, n: sum(guess.for_owner(seat, -8 / n) for seat in who(guess).seats),
)
_passive(passives.forbidden, "{who} cannot {deed:play events|use skills}", worth=-12)
_passive(
    passives.protected,
    "rivals cannot {verb:trash|steal|flip|attack} this pet",
    ("this pet cannot be trashed", {"verb": "trash"}),
    ("this pet cannot be stolen", {"verb": "steal"}),
    ("this pet cannot be flipped", {"verb": "flip"}),
    given={"things": "this pet"},
    needs=PET,
    worth=3,
)
_passive(
    passives.protected,
    ("rivals cannot {verb:trash|steal|flip} your pets", {"things": "pets"}),
    ("rivals cannot {verb:hatch|return} your eggs", {"things": "eggs"}),
    ("rivals cannot attack your {things:pets|eggs|hand|stones}", {"verb": "attack"}),
    worth=10,
)
