"""What would have saved a pet, and where the two rule presets part."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, combinations_with_replacement, islice
from operator import ne
from typing import Final, NamedTuple

from petlab.engine import SetupError
from petlab.engine.words import counted, listed
from petlab.games.petz.lab.bounds import Bounds
from petlab.games.petz.lab.keeper import Rehearsal
from petlab.games.petz.lab.shops import LabShop, Which, expect_shop
from petlab.games.petz.lab.story import Fate, Story, resolve
from petlab.games.petz.needs import FOODS, fatal_suffering

PRESETS: Final = ("summary", "published")
MAX_CHANGES: Final = 6
MAX_TRIED: Final = 2500  # sets of one size
MAX_PLAYED: Final = 30


class Change(NamedTuple):
    """One small change. `{}` in its words stands for how often it is made."""

    words: str
    make: Callable[[LabShop], LabShop]
    noun: str = ""
    is_free: bool = False  # it only gives the same cards differently

    def told(self, times: int) -> str:
        if not self.noun:
            return self.words + (f" ({times} times)" if times > 1 else "")
        amount, _, noun = counted(times, self.noun).partition(" ")
        return self.words.replace("{}", f"{'one' if times == 1 else amount} {noun}", 1)


class Rescue(NamedTuple):
    words: str
    size: int  # how many changes it takes
    is_free: bool
    story: Story  # of the changed shop

    def __repr__(self) -> str:
        return f"<Rescue: {self.words}>"


def rescues(shop: LabShop | Story, pet: Which = None, most: int = 8) -> list[Rescue]:
    """The smallest changes that save a pet and cost no other. With no pet named, the first that is lost.

    The list is empty if the pet is safe, or if no few changes save it. Given a story in place of a shop,
    it first looks for a choice of that story's keeper that was to blame.

    >>> from petlab.games.petz.lab import example
    >>> "one more imp" in [rescue.words for rescue in rescues(example("doomed"))]
    True
    """
    told = shop if isinstance(shop, Story) else resolve(shop)
    shop, doomed = told.shop, sorted(_lost_plots(told))
    plot = shop.find(doomed[0] if pet is None and doomed else pet)[0]
    if plot.number not in doomed:
        return []
    state, others = Rehearsal(shop.variant), set(doomed) - {plot.number}
    if better := _better_choice(told, others):
        return [better]
    swaps, supplies = list(_swaps(shop, plot.index)), list(_supplies(shop, plot.index))
    for size in range(1, MAX_CHANGES + 1):
        changes = [*swaps, *_other_swaps(shop, plot.index), *supplies] if size == 1 else [*swaps, *supplies]
        if len(list(islice(combinations_with_replacement(changes, size), MAX_TRIED + 1))) > MAX_TRIED:
            changes = supplies
        found: list[Rescue] = []
        hopeful = _hopeful(state, shop, combinations_with_replacement(changes, size), len(doomed))
        for chosen, changed in islice(hopeful, MAX_PLAYED):
            story = resolve(changed)
            if _lost_plots(story) <= others:
                words = listed(change.told(chosen.count(change)) for change in dict.fromkeys(chosen))
                found.append(Rescue(words, size, all(change.is_free for change in chosen), story))
                if len(found) >= most:
                    break
        if found:
            return sorted(found, key=lambda rescue: not rescue.is_free)
    return []


def _lost_plots(story: Story) -> set[int]:
    return {number for number, fate in story.fates.items() if fate.lost}


def _better_choice(told: Story, others: set[int]) -> Rescue | None:
    """The last choice at which a careful keeper could have taken over, and lost only those other plots."""
    if len(resolve(told.shop).lost) > len(others):
        return None
    for choice in reversed(told.choices):
        story = resolve(told.shop, choices=told.moves[: choice.number])
        if _lost_plots(story) <= others:
            made, better = next(pair for pair in zip(told.moves, story.moves, strict=False) if ne(*pair))
            return Rescue(f"choose “{better}” in place of “{made}”", 1, True, story)
    return None


def _hopeful(
    state: Rehearsal, shop: LabShop, sets: Iterator[tuple[Change, ...]], lost: int
) -> Iterator[tuple[tuple[Change, ...], LabShop]]:
    for chosen in islice(sets, MAX_TRIED):
        try:
            changed = shop
            for change in chosen:
                changed = change.make(changed)
            bounds = Bounds(state, state.furnished(changed.position))
            hands = [changed.assigned[plot.index] for plot, _ in bounds.pets]
            if shop.unforeseeable or bounds.floor(hands).lost < lost:
                yield chosen, changed.checked()
        except SetupError:
            continue  # these changes cannot all be made


def _swapped(one: int, card: str, other: int | None, for_card: str, shop: LabShop) -> LabShop:
    assigned = [list(cards) for cards in shop.assigned]
    for index, old, new in ((one, card, for_card), (other, for_card, card)):
        if index is not None:
            if old not in assigned[index]:
                raise SetupError("That card has been swapped already.")
            assigned[index][assigned[index].index(old)] = new
    return replace(shop, assigned=tuple(map(tuple, assigned)))


def _swaps(shop: LabShop, index: int, partners: Sequence[int] | None = None) -> Iterator[Change]:
    names = {plot.index: pet.name for plot, pet in shop.pets}
    partners = [other for other in names if other != index] if partners is None else partners
    places = [(None, shop.hand), *[(other, shop.assigned[other]) for other in partners]]
    for card in dict.fromkeys(shop.assigned[index]):
        for other, cards in places:
            for new in dict.fromkeys(cards):
                colours = shop.card(card).colour, shop.card(new).colour
                if new != card and (colours[0] == colours[1] or not all(colours)):
                    whose = f"the {new} in hand" if other is None else f"{names[other]}'s {new}"
                    words = f"swap {names[index]}'s {card} for {whose}"
                    yield Change(words, partial(_swapped, index, card, other, new), is_free=True)


def _other_swaps(shop: LabShop, index: int) -> Iterator[Change]:
    """Swaps among the other pets, which may free an imp or some food."""
    others = [plot.index for plot, _ in shop.pets if plot.index != index]
    for one in others:
        yield from _swaps(shop, one, [other for first, other in combinations(others, 2) if first == one])


def _more(supply: str, shop: LabShop) -> LabShop:
    stock = getattr(shop.position, supply)
    return shop.altered(**{supply: stock + 1 if isinstance(stock, int) else [sum(stock[:1]) + 1, *stock[1:]]})


def _nudged(number: int, part: str, start: int, by: int, shop: LabShop) -> LabShop:
    now = getattr((shop.position.plots or [])[number - 1], part)
    return shop.altered_plot(number, **{part: (start if now is None else now) + by})


def _dosed(index: int, card: str, potion: str, shop: LabShop) -> LabShop:
    return _swapped(index, card, None, potion, shop.altered(hand=[*(shop.position.hand or ()), potion]))


def _supplies(shop: LabShop, index: int) -> Iterator[Change]:
    plot, pet = shop.find(index + 1)
    is_hungry = any(shop.card(name).need == "hunger" for name in shop.assigned[index])
    yield Change("{}", partial(_more, "imps"), "more imp")
    for food in FOODS[pet.diet] if is_hungry else ():
        yield Change(
            "{}", partial(_more, food), "more meat/more meat" if food == "meat" else "more vegetable"
        )
    for part in ("strength", "antimagic"):
        for other, its in shop.pets:
            needs = [shop.card(name).need for name in shop.assigned[other.index]]
            matters = other is plot or (part == "antimagic" and its.radiates)
            if matters and ("anger" if part == "strength" else "magic") in needs:
                more = partial(_nudged, other.number, part, getattr(other.bare, part), 1)
                yield Change(f"{{}} for {its.name}'s cage", more, f"more {part}/more {part}")
    if plot.manure:
        less = partial(_nudged, plot.number, "manure", plot.manure, -1)
        yield Change(f"{{}} in {pet.name}'s cage", less, "less manure/less manure")
    if potion := next((row.name for row in shop.variant.cards if row.back == "potion"), None):
        for card in [card for card in dict.fromkeys(shop.assigned[index]) if shop.card(card).colour]:
            yield Change(
                f"{{}} in place of {pet.name}'s {card}", partial(_dosed, index, card, potion), "new potion"
            )


class Verdicts(NamedTuple):
    """One pet under each preset. A fate is None where it would have been lost before this round."""

    pet: str
    summary: Fate | None
    published: Fate | None
    fatal: tuple[int, int]  # the suffering that loses it, under each

    @property
    def differ(self) -> bool:
        return self.summary != self.published


def under(shop: LabShop, preset: str) -> LabShop | None:
    """The shop under a preset, without the pets that it has lost already. None if that leaves no pet."""
    changed = shop.altered(rules=preset, lost_at="preset", finals="preset")
    gone = [
        plot for plot, pet in shop.pets if pet.suffering >= fatal_suffering(pet.size, changed.variant.options)
    ]
    if len(gone) == len(shop.pets):
        return None
    for plot in gone:
        cage = plot.cage.name if plot.cage else ""
        changed = changed.altered_plot(
            plot.number, pet="", suffering=0, mutations=0, accessories=[], cage=cage
        )
    return changed.change()


def compare_presets(shop: LabShop) -> list[Verdicts]:
    """Each pet's fate under `summary` and under `published`, with a careful keeper in both.

    >>> from petlab.games.petz.lab import example
    >>> [(row.summary.lost, row.published.lost) for row in compare_presets(example("presets"))]
    [(False, True)]
    """
    expect_shop(shop)
    shops = [under(shop, preset) for preset in PRESETS]
    fates = [resolve(changed).fates if changed else {} for changed in shops]
    options = [shop.altered(rules=preset, lost_at="preset").variant.options for preset in PRESETS]
    return [
        Verdicts(
            pet.name,
            fates[0].get(plot.number),
            fates[1].get(plot.number),
            (fatal_suffering(pet.size, options[0]), fatal_suffering(pet.size, options[1])),
        )
        for plot, pet in shop.pets
    ]
