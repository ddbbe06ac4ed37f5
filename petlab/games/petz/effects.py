"""What the effects of a sentence do. The first line of each docstring is the word's help."""

from typing import Final

from petlab.abilities import Phrase
from petlab.engine import Steps
from petlab.engine.words import counted
from petlab.games.petz import actions
from petlab.games.petz.keeping import lose_if_mutated, lose_if_suffering
from petlab.games.petz.state import MOST_GOODS, Pet, Shop, Traits
from petlab.games.petz.using import PetzUse, amount_of

MOST_VP: Final = 500  # that a sentence takes a shop to, above or below 0
_FOODS: Final = {"meat": "meat", "vegetable(s)": "vegetables"}


# Gold, VP and food


def stock(shop: Shop, good: str) -> int:
    """How much a shop has to give. Food in a box is safe."""
    if good in _FOODS:
        return sum(shop.food[_FOODS[good]])
    return shop.gold if good == "gold" else max(int(shop.reputation), 0)


def _room(shop: Shop, good: str) -> int:
    return max((MOST_VP if good == "VP" else MOST_GOODS) - stock(shop, good), 0)


def _change(use: PetzUse, seat: int, good: str, count: int) -> None:
    shop = use.state.shops[seat]
    if good == "gold":
        shop.gold += count
    elif good == "VP":
        shop.reputation += count
    elif count > 0:
        shop.food[_FOODS[good]][0] += count
    else:
        for _ in range(-count):
            shop.take_oldest(_FOODS[good])
    noun = "{count:#vegetable}" if good == "vegetable(s)" else "{count} " + good
    kind, verb = ("gain", "gains") if count > 0 else ("pay", "loses")
    use.say(f"{kind} VP" if good == "VP" else kind, f"{{seat}} {verb} {noun}.", seat=seat, count=abs(count))


def _with_room(use: PetzUse, who: Phrase, n: int, good: str) -> list[int]:
    return [seat for seat in who(use).seats if _room(use.state.shops[seat], good)]


def with_stock(use: PetzUse, who: Phrase, n: int, good: str) -> list[int]:
    return [seat for seat in who(use).seats if stock(use.state.shops[seat], good)]


def _chosen(use: PetzUse, who: Phrase, able: list[int]) -> Steps[list[int]]:
    return able if who(use).each else list((yield from use.one_of(able)))


def can_gain(use: PetzUse, who: Phrase, n: int, good: str) -> bool:
    return bool(_with_room(use, who, n, good))


def gain(use: PetzUse, who: Phrase, n: int, good: str) -> Steps[None]:
    """Food comes fresh. No sentence takes a shop past 50 gold, 50 of a food or 500 VP."""
    for seat in (yield from _chosen(use, who, _with_room(use, who, n, good))):
        _change(use, seat, good, min(n, _room(use.state.shops[seat], good)))


def lose(use: PetzUse, who: Phrase, n: int, good: str) -> Steps[None]:
    """As much as there is, the oldest food first. Gold in a group and food in a box are safe."""
    for seat in (yield from _chosen(use, who, with_stock(use, who, n, good))):
        _change(use, seat, good, -min(n, stock(use.state.shops[seat], good)))


def can_pay(use: PetzUse, n: int, good: str) -> bool:
    return stock(use.state.shops[use.seat], good) >= n


def pay(use: PetzUse, n: int, good: str) -> None:
    """In full, from what is at home."""
    _change(use, use.seat, good, -n)


def _movable(use: PetzUse, source: int, target: int, n: int, good: str) -> int:
    shops = use.state.shops
    return min(n, stock(shops[source], good), _room(shops[target], good)) if source != target else 0


def _hand_over(use: PetzUse, source: int, target: int, n: int, good: str) -> None:
    if count := _movable(use, source, target, n, good):
        _change(use, source, good, -count)
        _change(use, target, good, count)


def can_take(use: PetzUse, who: Phrase, n: int, good: str) -> list[int]:
    return [seat for seat in who(use).seats if _movable(use, seat, use.seat, n, good)]


def take(use: PetzUse, who: Phrase, n: int, good: str) -> Steps[None]:
    """As much as they have."""
    for seat in (yield from _chosen(use, who, can_take(use, who, n, good))):
        _hand_over(use, seat, use.seat, n, good)


def can_give(use: PetzUse, who: Phrase, n: int, good: str) -> list[int]:
    return [seat for seat in who(use).seats if _movable(use, use.seat, seat, n, good)]


def give(use: PetzUse, who: Phrase, n: int, good: str) -> Steps[None]:
    """As much as you have."""
    for seat in (yield from _chosen(use, who, can_give(use, who, n, good))):
        _hand_over(use, use.seat, seat, n, good)


# Potions and imps


def gain_potion(use: PetzUse) -> None:
    """If one is left."""
    actions.gain_potion(use.state, use.state.shops[use.seat], rule=use.citing("ability"), cause=use.cause)


def fetch_imps(use: PetzUse, n: int) -> None:
    """They start work next round."""
    actions.discharge(use.state, use.state.shops[use.seat], n, rule=use.citing("ability"), cause=use.cause)


def busy_imps(use: PetzUse, n: int) -> None:
    """Free imps are busy until the round ends."""
    use.state.shops[use.seat].put_to_work(n)
    use.say("work", "{seat} puts {count:#imp} to work.", count=n)


# Suffering, mutations and manure


def takes_token(pet: Traits, token: str, adding: bool) -> bool:
    """Whether such a token can be put on that pet, or taken off it."""
    if not adding:
        return amount_of(token, pet) > 0
    return token != "manure" or (pet.plot > 0 and pet.manure < MOST_GOODS)


def _targets(use: PetzUse, pet: Phrase, token: str, adding: bool) -> list[Traits]:
    return [one for one in pet(use).pets if use.find(one) and takes_token(one, token, adding)]


def _aimed(use: PetzUse, pet: Phrase, token: str, adding: bool) -> Steps[list[tuple[Shop, Pet]]]:
    able = _targets(use, pet, token, adding)
    chosen = able if pet(use).each else (yield from use.one_pet_of(able))
    return [found for one in chosen if (found := use.find(one))]


def can_add(use: PetzUse, pet: Phrase, n: int, token: str) -> bool:
    return bool(_targets(use, pet, token, adding=True))


def add(use: PetzUse, pet: Phrase, n: int, token: str) -> Steps[None]:
    """Too much loses the pet at once; but suffering, while its own needs are met, only after the last."""
    state = use.state
    for shop, one in (yield from _aimed(use, pet, token, adding=True)):
        if token == "suffering":
            one.suffering += n
            one.suffering_causes += (_tell(use, "suffering", shop, one, "gains {count} suffering", n),)
            if not (state.step and state.active == shop.seat):
                lose_if_suffering(state, shop, one)
        elif token != "manure":
            one.mutations += n
            one.mutation_causes += (_tell(use, "mutation", shop, one, "gains {count:#mutation}", n),)
            lose_if_mutated(state, shop, one)
        elif plot := shop.plot_of(one):
            count = min(n, MOST_GOODS - plot.manure)
            plot.manure += count
            plot.manure_causes += (_tell(use, "soil", shop, one, "gets {count} manure", count),) * count


def can_remove(use: PetzUse, pet: Phrase, n: int, token: str) -> bool:
    return bool(_targets(use, pet, token, adding=False))


def remove(use: PetzUse, pet: Phrase, n: int, token: str) -> Steps[None]:
    """As many as it has. Manure is that of its cage."""
    for shop, one in (yield from _aimed(use, pet, token, adding=False)):
        count = min(n, amount_of(token, shop.traits(one)))
        if token == "suffering":
            one.suffering -= count
        elif token != "manure":
            one.mutations -= count
        elif plot := shop.plot_of(one):
            plot.clear_manure(count)
        tokens = counted(count, "mutation") if token == "mutation(s)" else f"{count} {token}"
        _tell(use, "relief", shop, one, f"is rid of {tokens}", count)


def _tell(use: PetzUse, kind: str, shop: Shop, pet: Pet, deed: str, count: int) -> int:
    """With the fields that the preview and the need lab read."""
    plot = shop.plot_of(pet)
    about = {"pet": pet.name, "copy": pet.card, "plot": plot and plot.number, "count": count}
    return use.say(kind, f"{{seat}}'s {{pet}} {deed}.", "ability", seat=shop.seat, **about)
