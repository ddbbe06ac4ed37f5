"""The moves on offer in Petopolis, and why the others are refused.

An aim is a move whose verb is the effect, and whose rival is the seat that it hits.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from petlab.abilities import Hindrance, Use
from petlab.abilities.common import A_RIVAL, ANYONE, EACH_RIVAL, THEY
from petlab.abilities.triggers import answering
from petlab.engine import Move, Refusal, interned, per_variant
from petlab.engine.variant import Variant
from petlab.games.petopolis.abilities import (
    COVERED,
    EGG_TRICKS,
    KINDS,
    ON_CARDS,
    ON_EGGS,
    ON_PETS,
    ON_STONES,
    PetPower,
    Strike,
)
from petlab.games.petopolis.passives import forbidder, protected, protector
from petlab.games.petopolis.state import Petopolis

if TYPE_CHECKING:
    from petlab.games.petopolis.aiming import PetUse

COLLECT = Move("collect", "collect stones")
END_TURN = Move("end", "end turn")

_AIM_WORDS = {
    "trash": "trash {rival}'s {value}",
    "steal": "steal {rival}'s {value}",
    "flip": "flip {rival}'s {value}",
    "hatch": "hatch {rival}'s egg {value}",
    "return": "return {rival}'s egg {value}",
    "take card": "take {rival}'s {value} card",
    "discard card": "discard {rival}'s {value} card",
    "peek": "look at {rival}'s hand",
    "take stones": "take {rival}'s stones",
    "discard stones": "discard {rival}'s stones",
}


_USED = Hindrance("skill-once", "has been used this turn")
_TOO_DEAR = Hindrance("cost", "costs a stone that you cannot spare")
_NO_TARGET = Hindrance("needs-target", "has nothing to act on")
_ASLEEP = Hindrance("egg-asleep", "is still an egg")
_NO_SKILL = Hindrance("skill-only", "is not a skill pet")
_PLAINLY = {"cost": _TOO_DEAR, "fresh-stones": _TOO_DEAR, "needs-target": _NO_TARGET}
# What an effect needs to act on. The first three are places in (pets, eggs, hands).
_PETS, _EGGS, _HANDS, _STONES, _A_CARD, _NOTHING, _MORE = range(7)
_NEEDS = dict.fromkeys(ON_PETS, _PETS) | dict.fromkeys(ON_EGGS, _EGGS) | dict.fromkeys(ON_STONES, _STONES)
_NEEDS |= dict.fromkeys((*ON_CARDS, "peek"), _HANDS)
_PICK_WORDS = {"fetch": "take {value} from the trash", "nest": "lay {value}"}


@interned
def _action(verb: str, name: str) -> Move:
    return Move(verb, card=name)


@interned
def _aim(effect: str, seat: int, value: str | int | None = None) -> Move:
    """`value` is a pet's name, an egg's place from 1, or a back in a hand."""
    return Move(effect, _AIM_WORDS[effect], rival=seat, value=value)


@interned
def _pick(verb: str, name: str) -> Move:
    return Move(verb, _PICK_WORDS.get(verb, verb + " {value}"), value=name)


@per_variant
def _sorts(variant: Variant) -> dict[str, frozenset[int]]:
    """The cards of each sort."""
    cards = list(enumerate(variant.cards))
    return {sort: frozenset(at for at, card in cards if card.kind in kinds) for sort, kinds in KINDS.items()}


@per_variant
def woken_by(variant: Variant) -> dict[str, frozenset[int]]:
    """The cards that each kind of attack wakes."""
    powers = [
        (card, power) for card, power in enumerate(variant.abilities.by_card) if power and power.answers
    ]
    return {attack: frozenset(card for card, power in powers if attack in power.answers) for attack in _NEEDS}


def can_draw(use: "PetUse", **_: object) -> bool:
    return bool(use.state.deck or use.state.trash)


def picks(state: Petopolis, verb: str, cards: Iterable[int]) -> list[Move]:
    """To choose one of those cards, by name."""
    return [_pick(verb, name) for name in dict.fromkeys(state.variant.names[card] for card in sorted(cards))]


# Actions


class _Action:
    """A card or house rule that can be laid, played or used. Most are one effect, which is quick to check."""

    def __init__(self, move: Move, power: PetPower | None, variant: Variant) -> None:
        self.move, self.price, self.needs = move, 0, _NOTHING
        if power is None:  # a pet in the hand can always be laid
            return
        self.power = power
        ability, strike, effect = power.ability, power.strike, power.sole_effect
        self.price = ability.cost.values["n"] if ability.cost and "stones" in ability.cost.values else 0
        is_simple = not (ability.limit or variant.abilities.passives or (ability.cost and not self.price))
        # What settles whether it has something to act on, and for an attack whom and what it may hit.
        self.needs = _MORE
        if effect and is_simple and strike and power.reach:
            self.needs = _NEEDS[strike.attack]
            self.reach = [players.seats for players in power.reach]
            self.hittable = _sorts(variant)[strike.sort]
        elif effect and is_simple and effect.word.can in (None, can_draw):
            self.needs = _A_CARD if effect.word.can else _NOTHING

    def is_possible(self, state: Petopolis, seat: int, reserve: int) -> bool:
        if self.needs == _A_CARD:
            return bool(state.deck or state.trash)
        if self.needs == _STONES:
            for other in self.reach[seat]:  # noqa: SIM110 - `any` is slower
                if state.stones[other] or state.fresh_stones[other]:
                    return True
            return False
        is_skill = self.move.verb == "use" and self.move.card
        pet = ready_pet(state, seat, self.move.card) if is_skill else None
        return self.why_not(state, seat, pet, reserve) is None

    def why_not(self, state: Petopolis, seat: int, pet: int | None, reserve: int) -> Hindrance | None:
        """A card that would do nothing cannot be played."""
        abilities, verb = state.variant.abilities, self.move.verb
        if abilities.passives and not self.power.house and (passive := forbidder(state, seat, verb)):
            return Hindrance(passive.citing("ability-passive"), f"is barred by {_quoted(passive)}")
        use = abilities.words.use(state, seat, self.power, pet)
        use.reserve, use.in_hand = reserve, verb == "play"
        if (hindrance := use.hindrance()) is None:
            return None
        return _PLAINLY.get(hindrance.rule) or hindrance._replace(why=f"cannot be used now: {hindrance.why}")


def _quoted(use: Use) -> str:
    return f"{use.name}: “{str(use.power.ability).removesuffix('.')}”"


@per_variant
def _actions(variant: Variant) -> tuple[list[_Action], dict[int, _Action], list[_Action]]:
    """What each card offers from a hand, what each skill pet does on the table, and the house rules."""
    held: dict[str, _Action] = {}
    usable: dict[str, _Action] = {}
    for name, card in dict(zip(variant.names, variant.cards, strict=True)).items():
        power = variant.abilities.by_name.get(name)
        if card.kind == "event":
            held[name] = _Action(_action("play", name), power, variant)
            continue
        held[name] = _Action(_action("lay", name), None, variant)
        if power and power.ability.is_action:
            usable[name] = _Action(_action("use", name), power, variant)
    skills = {pet: usable[name] for pet, name in enumerate(variant.names) if name in usable}
    house = [
        _Action(Move("use", "use house rule {value}", value=power.house), power, variant)
        for power in variant.abilities.house
        if power.ability.is_action
    ]
    return [held[name] for name in variant.names], skills, house


def actions(state: Petopolis, seat: int, extra: bool) -> list[Move]:
    """Each action on offer, and last what the seat may do instead."""
    from_hand, skills, house = _actions(state.variant)
    used, reserve = state.used, extra and not state.free_actions
    candidates = {}  # a set that keeps its order
    for card in sorted(state.hands[seat]):
        candidates[from_hand[card]] = True
    for pet in state.pets[seat]:
        if pet in skills and pet not in used:
            candidates[skills[pet]] = True
    for rule in house:
        if -rule.power.house not in used:
            candidates[rule] = True

    moves, zones = [], (state.pets, state.eggs, state.hands)
    for action in candidates:  # the common cases are checked here, as every menu has several
        if action.price and state.stones[seat] < action.price + reserve:
            continue
        if (needs := action.needs) == _NOTHING:
            moves.append(action.move)
        elif needs < _STONES:
            for other in action.reach[seat]:
                if not action.hittable.isdisjoint(zones[needs][other]):
                    moves.append(action.move)
                    break
        elif action.is_possible(state, seat, reserve):
            moves.append(action.move)
    moves.append(END_TURN if extra else COLLECT)
    return moves


def ready_pet(state: Petopolis, seat: int, name: str) -> int:
    """Of the seat's pets of that name, the first that has a use left."""
    names, unused = state.variant.names, []
    for pet in state.pets[seat]:
        if names[pet] == name and pet not in state.used:
            unused.append(pet)
    if len(unused) > 1 and (skill := _actions(state.variant)[1][unused[0]]).power.ability.limit:
        for pet in unused:
            if not skill.why_not(state, seat, pet, 0):
                return pet
    return unused[0]


def refused_actions(state: Petopolis, seat: int, extra: bool) -> Iterator[Refusal]:
    """Why each of the seat's other cards is not on offer."""
    from_hand, skills, house = _actions(state.variant)
    names, offered, reserve = (
        state.variant.names,
        actions(state, seat, extra),
        extra and not state.free_actions,
    )
    hindrances: dict[Move, Hindrance | None] = {}
    for egg in state.eggs[seat]:
        hindrances[_action("use", names[egg])] = _ASLEEP
    for pet in state.pets[seat]:
        if pet in skills:
            skill = skills[pet]
            hindrances[skill.move] = _USED if pet in state.used else skill.why_not(state, seat, pet, reserve)
        else:
            hindrances[_action("use", names[pet])] = _NO_SKILL
    for held in sorted(state.hands[seat]):
        if (event := from_hand[held]).move.verb == "play":
            hindrances[event.move] = event.why_not(state, seat, None, reserve)
    for rule in house:
        is_used = -rule.power.house in state.used
        hindrances[rule.move] = _USED if is_used else rule.why_not(state, seat, None, reserve)
    for move, hindrance in hindrances.items():
        if hindrance and move not in offered:
            yield Refusal(move, hindrance.rule, f"{move.card or f'House rule {move.value}'} {hindrance.why}.")
    if extra:
        yield Refusal(COLLECT, "collect", "You have already acted this turn.")
    else:
        yield Refusal(END_TURN, "must-act", "You have not acted yet.")


# Aims


def aims(state: Petopolis, seat: int, strike: Strike, seats: Sequence[int]) -> list[Move]:
    """Every aim that the seat may take at those seats, each once, from public facts alone."""
    moves = _targets(state, strike.attack, strike.sort, seats)
    return _unprotected(state, seat, moves) if protected in state.variant.abilities.passives else moves


def _unprotected(state: Petopolis, seat: int, moves: list[Move]) -> list[Move]:
    return [
        aim for aim in moves if aim.rival == seat or not protector(state, aim.target, aim.verb, aim.value)
    ]


def has_aim(state: Petopolis, seat: int, strike: Strike, seats: Sequence[int]) -> bool:
    """Whether `aims` would list any."""
    if state.variant.abilities.passives or strike.attack in ON_STONES:
        return bool(aims(state, seat, strike, seats))
    hittable, zones = (
        _sorts(state.variant)[strike.sort],
        (state.pets, state.eggs, state.hands)[_NEEDS[strike.attack]],
    )
    for other in seats:  # noqa: SIM110 - `any` is slower, and every reaction comes here
        if not hittable.isdisjoint(zones[other]):
            return True
    return False


def _targets(state: Petopolis, effect: str, sort: str, seats: Sequence[int]) -> list[Move]:
    """In plain loops, which are quicker here than comprehensions."""
    variant, needs, moves = state.variant, _NEEDS[effect], []
    hittable = _sorts(variant)[sort]
    for seat in seats:
        if needs == _PETS:
            met = []
            for pet in state.pets[seat]:
                if pet in hittable and (name := variant.names[pet]) not in met:
                    met.append(name)
                    moves.append(_aim(effect, seat, name))
        elif needs == _EGGS:
            for place, egg in enumerate(state.eggs[seat], 1):
                if egg in hittable:
                    moves.append(_aim(effect, seat, place))
        elif effect in ON_CARDS:
            for back in COVERED[sort]:
                if not variant.with_back[back].isdisjoint(state.hands[seat]):
                    moves.append(_aim(effect, seat, back))
        elif state.all_stones(seat) if needs == _STONES else state.hands[seat]:
            moves.append(_aim(effect, seat))
    return moves


def refused_aims(use: "PetUse", strike: Strike, seats: Sequence[int]) -> Iterator[Refusal]:
    """Why each other thing on the table is out of the card's reach."""
    state, effect, allowed = use.state, strike.attack, aims(use.state, use.seat, strike, seats)
    for other in range(state.players):
        for move in _targets(state, effect, "", [other]):
            if move not in allowed:
                yield Refusal(move, *_why_out_of_reach(use, strike, move, seats))
        if effect in ON_PETS:
            rule = "flip" if effect == "flip" else "eggs-safe"
            for place in range(1, len(state.eggs[other]) + 1):
                move = _aim(effect, other, f"egg {place}")
                yield Refusal(move, rule, f"That is an egg, and {use.name} needs a pet.")
        else:
            rule = "hand-attack" if effect in (*ON_CARDS, "peek") else "attack"
            for name in state.by_name(state.pets[other]):
                move = Move(effect, "aim at {rival}'s {value}", rival=other, value=name)
                yield Refusal(move, rule, f"{name} is a hatched pet. {_title(use)} says: {_says(use)}")


def _title(use: Use) -> str:
    return use.name.capitalize() if use.power.house else use.name


def _says(use: Use) -> str:
    return str(use.power.ability) if use.power.house else str(use.state.row(use.name).describe())


def _why_out_of_reach(use: "PetUse", strike: Strike, aim: Move, seats: Sequence[int]) -> Hindrance:
    other, who, name = aim.target, strike.who.word, _title(use)
    if other != use.seat and (passive := protector(use.state, other, aim.verb, aim.value)):
        return Hindrance(passive.citing("ability-passive"), f"That is protected by {_quoted(passive)}.")
    if other not in seats and who in (A_RIVAL, EACH_RIVAL, ANYONE, THEY):
        if other == use.seat and strike.attack not in EGG_TRICKS:
            return Hindrance("rivals-only", f"{name} must be aimed at a rival.")
        if other != use.seat and who is EACH_RIVAL:
            return Hindrance("each-rival", f"{name} is aimed at one rival at a time.")
        if other != use.seat and use.attacker is not None:
            return Hindrance("revenge-target", "That rival did not attack you.")
    return Hindrance("attack", f"{name} cannot reach that. It says: {_says(use)}")


# Answers to an attack


def refused_answers(state: Petopolis, seat: int, verb: str, offered: Collection[Move]) -> Iterator[Refusal]:
    """Why each of the seat's other pets cannot block or react."""
    for name in state.by_name(state.pets[seat]):
        if (move := answering(verb, name)) not in offered:
            card = state.row(name)
            says = (
                f"It says: {card.describe()}" if card.trigger or card.ability else "It is not a defense pet."
            )
            yield Refusal(move, "defend", f"{name} cannot {verb} now. {says}")
