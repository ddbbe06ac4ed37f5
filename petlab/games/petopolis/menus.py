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
_ZONES = dict.fromkeys(ON_PETS, "pets") | dict.fromkeys(ON_EGGS, "eggs") | dict.fromkeys(ON_STONES, "")
_ZONES |= dict.fromkeys((*ON_CARDS, "peek"), "hands")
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


def picks(state: Petopolis, verb: str, cards: Iterable[int]) -> list[Move]:
    """To choose one of those cards, by name."""
    return [_pick(verb, name) for name in dict.fromkeys(state.variant.names[card] for card in sorted(cards))]


# Actions


class _Action:
    """A card or house rule that can be played or used. Most are one attack, which is quick to check."""

    def __init__(self, move: Move, power: PetPower, variant: Variant) -> None:
        self.move, self.power = move, power
        ability, strike, effect = power.ability, power.strike, power.sole_effect
        self.price = ability.cost.values["n"] if ability.cost and "stones" in ability.cost.values else 0
        is_quick = effect and not (
            ability.limit or variant.abilities.passives or (ability.cost and not self.price)
        )
        self.is_sure = bool(is_quick and effect and not effect.word.can and not self.price)
        self.reach = [players.seats for players in power.reach] if is_quick and power.reach else None
        self.zones = _ZONES[strike.attack] if strike else ""
        self.hittable = _sorts(variant)[strike.sort if strike else ""]

    def why_not(self, state: Petopolis, seat: int, pet: int | None, reserve: int) -> Hindrance | None:
        """A card that would do nothing cannot be played."""
        if self.reach is None:
            return None if self.is_sure else self._why_not_slowly(state, seat, pet, reserve)
        if self.price and state.stones[seat] < self.price + reserve:
            return _TOO_DEAR
        if not self.zones:
            return None if any(map(state.all_stones, self.reach[seat])) else _NO_TARGET
        zones = getattr(state, self.zones)
        for other in self.reach[seat]:
            if not self.hittable.isdisjoint(zones[other]):
                return None
        return _NO_TARGET

    def _why_not_slowly(self, state: Petopolis, seat: int, pet: int | None, reserve: int) -> Hindrance | None:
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
def _actions(variant: Variant) -> tuple[list[tuple[Move, _Action | None]], dict[int, _Action], list[_Action]]:
    """Each card's move from a hand, with its action if it is an event; the skills; and the house rules'."""
    rows: dict[str, tuple[Move, _Action | None]] = {}
    usable: dict[str, _Action] = {}
    for name, card in dict(zip(variant.names, variant.cards, strict=True)).items():
        power = variant.abilities.by_name.get(name)
        if card.kind == "event":
            rows[name] = (move := _action("play", name)), _Action(move, power, variant)
        else:
            rows[name] = _action("lay", name), None
            if power and power.ability.is_action:
                usable[name] = _Action(_action("use", name), power, variant)
    skills = {number: usable[name] for number, name in enumerate(variant.names) if name in usable}
    house = [
        _Action(Move("use", "use house rule {value}", value=power.house), power, variant)
        for power in variant.abilities.house
        if power.ability.is_action
    ]
    return [rows[name] for name in variant.names], skills, house


def actions(state: Petopolis, seat: int, extra: bool) -> list[Move]:
    """Each action on offer, and last what the seat may do instead."""
    from_hand, skills, house = _actions(state.variant)
    reserve = extra and not state.free_actions
    moves, previous = [], None
    for held in sorted(state.hands[seat]):  # which brings copies together
        move, event = from_hand[held]
        if move is not previous and (event is None or not event.why_not(state, seat, None, reserve)):
            moves.append(move)
        previous = move
    for pet in state.pets[seat]:
        if pet in skills and pet not in state.used:
            skill = skills[pet]
            if not skill.why_not(state, seat, pet, reserve) and skill.move not in moves:
                moves.append(skill.move)
    for rule in house:
        if -rule.power.house not in state.used and not rule.why_not(state, seat, None, reserve):
            moves.append(rule.move)
    moves.append(END_TURN if extra else COLLECT)
    return moves


def ready_pet(state: Petopolis, seat: int, name: str) -> int:
    """Of the seat's pets of that name, the first that has a use left."""
    names, skills = state.variant.names, _actions(state.variant)[1]
    unused = [pet for pet in state.pets[seat] if names[pet] == name and pet not in state.used]
    if len(unused) > 1 and skills[unused[0]].power.ability.limit:
        return next((pet for pet in unused if not skills[pet].why_not(state, seat, pet, 0)), unused[0])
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
        if skill := skills.get(pet):
            hindrances[skill.move] = _USED if pet in state.used else skill.why_not(state, seat, pet, reserve)
        else:
            hindrances[_action("use", names[pet])] = _NO_SKILL
    for held in sorted(state.hands[seat]):
        if event := from_hand[held][1]:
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
    if protected in state.variant.abilities.passives:
        return [
            aim for aim in moves if aim.rival == seat or not protector(state, aim.target, aim.verb, aim.value)
        ]
    return moves


def has_aim(state: Petopolis, seat: int, strike: Strike, seats: Sequence[int]) -> bool:
    """Whether `aims` would list any."""
    if state.variant.abilities.passives or strike.attack in ON_STONES:
        return bool(aims(state, seat, strike, seats))
    hittable, zones = _sorts(state.variant)[strike.sort], getattr(state, _ZONES[strike.attack])
    for other in seats:  # noqa: SIM110 - `any` is slower, and every reaction comes here
        if not hittable.isdisjoint(zones[other]):
            return True
    return False


def _targets(state: Petopolis, effect: str, sort: str, seats: Sequence[int]) -> list[Move]:
    if effect in ON_PETS:
        moves, names, hittable = [], state.variant.names, _sorts(state.variant)[sort]
        for seat in seats:
            met = set()
            for pet in state.pets[seat]:
                if pet in hittable and (name := names[pet]) not in met:
                    met.add(name)
                    moves.append(_aim(effect, seat, name))
        return moves
    if effect in ON_EGGS:
        hittable = _sorts(state.variant)[sort]
        return [
            _aim(effect, seat, place)
            for seat in seats
            for place, egg in enumerate(state.eggs[seat], 1)
            if egg in hittable
        ]
    if effect in ON_STONES:
        return [_aim(effect, seat) for seat in seats if state.all_stones(seat)]
    if effect == "peek":
        return [_aim(effect, seat) for seat in seats if state.hands[seat]]
    with_back = state.variant.with_back
    return [
        _aim(effect, seat, back)
        for seat in seats
        for back in COVERED[sort]
        if not with_back[back].isdisjoint(state.hands[seat])
    ]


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
