"""Who is ahead: the VP that each shop can expect to end with, and so its chance to win."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from petlab.bots.odds import softmax
from petlab.engine import per_variant
from petlab.engine.variant import Variant
from petlab.games.petz.aging import grown
from petlab.games.petz.cards import COLOURS, Judge, NeedCard
from petlab.games.petz.scoring import SELLING_SIZE
from petlab.games.petz.state import Pet, Petz, Shop

# Fitted to games between bots by `python -m tests.benchmarks.fit_petz`.
WEIGHTS = Path(__file__).with_name("prospects.json")


def chances(state: Petz) -> list[float]:
    """Each seat's chance to win."""
    fitted, left = _fitted(), rounds_left(state)
    at_the_end, each_round = fitted["luck"]
    return softmax(expected_points(state), 1 / (at_the_end + each_round * (left + 1) ** 0.5))


def expected_points(state: Petz) -> list[float]:
    """Each shop's final VP, less an amount that is the same for all."""
    weights = _weights_at(rounds_left(state))
    return [
        shop.reputation + sum([weights[name] * amount for name, amount in assets(state, shop).items()])
        for shop in state.shops
    ]


def rounds_left(state: Petz) -> int:
    """After this one."""
    return state.rounds - state.turn


def stage(left: int) -> tuple[float, float, float]:
    """An asset has three weights: one for always, one for the time to use it, and one for the last round."""
    return 1.0, left**0.5, float(not left)


@cache
def _fitted() -> dict[str, list[float]]:
    return dict(json.loads(WEIGHTS.read_text("utf-8")))


@cache
def _weights_at(left: int) -> dict[str, float]:
    parts = stage(left)
    return {name: sum(map(float.__mul__, parts, weights)) for name, weights in _fitted().items()}


def assets(state: Petz, shop: Shop) -> dict[str, float]:
    """All that bears on the VP that a shop has still to win."""
    housed, powers = shop.occupied(), shop.powers
    pets = [*shop.strays, *[pet for _, pet in housed]]
    cages = [plot for plot in shop.plots if plot.cage]
    crates = [tile.kind for tile in shop.crates]
    gold = shop.gold + sum([group.gold for group in shop.groups])
    imps = shop.imps + shop.busy + sum([group.imps for group in shop.groups])
    vegetables, meat = sum(shop.food["vegetables"]), sum(shop.food["meat"])
    appetite = dict.fromkeys(("carnivore", "herbivore", "omnivore"), 0.0)
    for pet in pets:
        appetite[pet.diet] += 0.3 + 0.5 * pet.slots().count("green")
    bars = [(plot.home, pet.slots()) for plot, pet in housed]
    room = min(len(cages) + crates.count("cage"), 4)
    return {
        "reputation": shop.reputation / 10,
        "first gold": min(gold, 5),
        "gold": gold,
        "imps": imps,
        "imps in hospital": shop.hospital,
        "imps waiting": shop.waiting,
        "imps on the platform": shop.platform,
        "platform ready": bool(shop.platform),
        "bodyguard": shop.bodyguard,
        "goes first": shop.seat == state.starter,
        "permit": shop.permission**0.5,
        "food": vegetables + meat + shop.boxed,
        "food short": max(sum(appetite.values()) - vegetables - meat - shop.boxed, 0),
        "diet short": max(appetite["carnivore"] - meat, 0) + max(appetite["herbivore"] - vegetables, 0),
        "potions": len(shop.potions),
        "artifacts": sum([artifact.worth for artifact in shop.artifacts]),
        "more cards": powers.get("book", 0) + bool(powers.get("swap")),
        "better imps": len(powers.keys() & {"armor", "employee", "shovel"}),
        "cages": room,
        "second cage": room > 1,
        "cage strength": sum([min(plot.home.strength, 3) for plot in cages]),
        "cage antimagic": sum([min(plot.home.antimagic, 3) for plot in cages]),
        "cage comforts": sum([sum(plot.home[2:]) for plot in cages]),
        "addons": sum([bool(plot.addon) for plot in shop.plots]) + crates.count("addon"),
        "accessories": sum([len(pet.accessories) for pet in pets]) + crates.count("accessory"),
        "pets": min(len(pets), room),
        "first pet": bool(pets),
        "second pet": len(pets) > 1,
        "pet sizes": sum([pet.size for pet in pets]),
        "suffering": sum([min(pet.suffering, 2) for pet in pets]),  # or a sick pet would be worse than none
        "mutations": sum([pet.mutations for pet in pets]),
        "manure under pets": sum([plot.manure for plot, _ in housed]),
        "manure": sum([plot.manure for plot in shop.plots]),
        "anger to fear": sum([max(slots.count("red") - home.strength, 0) for home, slots in bars]),
        "magic to fear": sum([max(slots.count("purple") - home.antimagic, 0) for home, slots in bars]),
        "play to meet": sum([max(slots.count("yellow") - home.toys, 0) for home, slots in bars]),
        "disease in hand": sum([state.cards[card].need == "disease" for card in shop.hand]),
        **_appeal(state, shop, pets),
    }


def _appeal(state: Petz, shop: Shop, pets: Sequence[Pet]) -> dict[str, float]:
    """How well the pets and the hand suit this round's judges and customers, and the next round's."""
    customers, exhibition = state.customers(), state.exhibition()
    first = max(state.turn - 2, 0)
    coming = state.known["customer"][first : first + 1 + (rounds_left(state) == 1)]
    later = [state.cards[card] for card in coming] if rounds_left(state) and state.turn > 1 else []
    hand = [state.cards[card].need for card in shop.hand]

    def sales(buyers: Sequence[Judge], ahead: bool) -> float:
        sizes = [(pet, grown(pet.size) if ahead else pet.size) for pet in pets]
        grown_up = [(pet, size) for pet, size in sizes if size >= SELLING_SIZE]
        best = [max([0.0, *[_suits(state, one, *seller) for seller in grown_up]]) for one in buyers]
        return sum(sorted(best, reverse=True)[: len(grown_up)])

    shown = [_suits(state, exhibition, pet, pet.size) for pet in pets] if exhibition else []
    now = sales(customers, ahead=False)
    liked = sum([max(getattr(one, need), 0) for one in customers for need in hand])
    return {
        "sale now": now,
        "sale from the platform": now * bool(shop.platform),
        "sale next round": sales(later, ahead=True),
        "sellers": min(sum([pet.size >= SELLING_SIZE for pet in pets]), len(customers)),
        "cards for the sale": liked if now else 0,
        "show": (max(shown) if exhibition.scope == "pet" else sum(shown)) if exhibition and shown else 0,
        "cards for the show": sum([getattr(exhibition, need) for need in hand]) if shown else 0,
    }


def _suits(state: Petz, judge: Judge, pet: Pet, size: int) -> float:
    """The points that a pet would get for average cards."""
    liking = _likings(state.variant)[judge.name]
    colours = (*pet.row.colours(size), *[worn.colour for worn in pet.accessories])
    flaws = judge.suffering * pet.suffering + judge.mutations * pet.mutations
    return sum([liking[colour] for colour in colours]) + flaws


@per_variant
def _likings(variant: Variant) -> dict[str, dict[str, float]]:
    """By exhibition or customer, and by colour: the points for an average card."""
    needs = [card for card in variant.cards if isinstance(card, NeedCard) and not card.spare]
    decks = {colour: [card.need for card in needs if card.colour == colour] for colour in COLOURS}
    return {
        judge.name: {
            colour: sum([getattr(judge, need) for need in deck]) / len(deck) for colour, deck in decks.items()
        }
        for judge in variant.deck
        if isinstance(judge, Judge)
    }
