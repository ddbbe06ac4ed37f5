"""The ways to meet a need. Each menu lists the plainest way first, and giving up last."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Final

from petlab.engine import Move, Refusal
from petlab.engine.decisions import Decision
from petlab.games.petz.menus.offers import offer
from petlab.games.petz.needs import EMPLOYEE_WORTH, FOODS, GAPS
from petlab.games.petz.state import CagePlot, Pet, Petz, Shop

STOP_PLAYING: Final = Move("decline", "play no more")
NO_SHOVEL: Final = Move("decline", "leave the manure")


def possible_meals(shop: Shop, plot: CagePlot, pet: Pet) -> list[Move]:
    meals = [_meal(food, plot, pet) for food in FOODS[pet.diet] if any(shop.food[food])]
    if shop.boxed:
        box = shop.artifact("box").name
        meals.append(offer("box", "feed {pet} from {card}", box, plot.index, pet=pet.name))
    if "feast" in shop.powers:
        can = shop.artifact("feast").name
        meals.append(offer("feast", "feed {pet} {card}", can, plot.index, pet=pet.name))
    return meals


def ask_meal(state: Petz, shop: Shop, plot: CagePlot, pet: Pet, meals: list[Move], hunger: int) -> Decision:
    moves = [*meals, offer("decline", "let {pet} go hungry", "", plot.index, pet=pet.name)]
    prompt = "{pet} has {count} hunger left. What does it eat?"
    refused = partial(_refused_meals, shop, plot, pet)
    return state.ask(
        "feed", shop.seat, prompt, moves, rule="hunger", refused=refused, pet=pet.name, count=hunger
    )


def _meal(food: str, plot: CagePlot, pet: Pet) -> Move:
    return offer(food, "feed {pet} {food}", "", plot.index, pet=pet.name, food=food)


def _refused_meals(shop: Shop, plot: CagePlot, pet: Pet) -> Iterator[Refusal]:
    for food, chambers in shop.food.items():
        if food not in FOODS[pet.diet]:
            yield Refusal(_meal(food, plot, pet), "hunger", f"{pet.name} does not eat {food}.")
        elif not any(chambers):
            yield Refusal(_meal(food, plot, pet), "hunger", f"You have no {food}.")


def possible_games(shop: Shop) -> list[Move]:
    """The gaps in which an imp would amuse a pet, and the treats that would."""
    bored = [plot.pet.bored if plot.pet else 0 for plot in shop.plots]
    games = []
    if shop.imps:
        gaps = [gap for gap in GAPS if bored[gap[0]] or bored[gap[1]]]
        gaps.sort(key=lambda gap: not (bored[gap[0]] and bored[gap[1]]))
        words = "play between plots {one} and {other}"
        games = [offer("play", words, "", gap, one=gap[0] + 1, other=gap[1] + 1) for gap in gaps]
        if shop.uses_left("employee"):
            name, words = shop.artifact("employee").name, words + " with {card}"
            keen = [gap for gap in gaps if bored[gap[0]] > 1 or bored[gap[1]] > 1]
            games += [offer("play", words, name, gap, one=gap[0] + 1, other=gap[1] + 1) for gap in keen]
    if "treat" in shop.powers:
        name, words = shop.artifact("treat").name, "give {card} to {pet} in plot {plot}"
        games += [
            offer("treat", words, name, plot.index, pet=pet.name, plot=plot.number)
            for plot, pet in shop.occupied()
            if pet.bored
        ]
    return games


def ask_game(state: Petz, shop: Shop, games: list[Move]) -> Decision:
    prompt = "Your pets want to play. An imp between two plots plays with both."
    return state.ask("play", shop.seat, prompt, [*games, STOP_PLAYING], rule="play")


def possible_armor(shop: Shop, feature: str, excess: int) -> list[Move]:
    """The strength or antimagic that an imp in armor could add to a cage."""
    if not shop.imps or not shop.uses_left("armor"):
        return []
    name, words = shop.artifact("armor").name, "add {value} {feature} with {card}"
    amounts = (1, EMPLOYEE_WORTH) if excess > 1 and shop.uses_left("employee") else (1,)
    return [offer("armor", words, name, amount, feature=feature) for amount in amounts]


def possible_restraints(shop: Shop, pet: Pet, excess: int) -> list[Move]:
    """Armor, or enough imps to catch the pet: one for each anger that its cage does not hold."""
    ways, words = possible_armor(shop, "strength", excess), "catch {pet} with {value:#imp}"
    if shop.imps >= excess:
        ways.append(offer("catch", words, "", excess, pet=pet.name))
    fewer = excess - (EMPLOYEE_WORTH - 1)
    if 0 < fewer <= shop.imps and shop.uses_left("employee"):
        employee = shop.artifact("employee").name
        ways.append(offer("catch", words + ", using {card}", employee, fewer, pet=pet.name))
    return ways


def ask_restraint(
    state: Petz, shop: Shop, plot: CagePlot, pet: Pet, ways: list[Move], excess: int
) -> Decision:
    moves = [*ways, offer("decline", "let {pet} escape", "", plot.index, pet=pet.name)]
    prompt = "{pet} has {count} anger too many for its cage. Imps who catch it go to hospital."
    return state.ask("catch", shop.seat, prompt, moves, rule="anger", pet=pet.name, count=excess)


def ask_ward(state: Petz, shop: Shop, plot: CagePlot, pet: Pet, ways: list[Move], excess: int) -> Decision:
    moves = [*ways, offer("decline", "let the magic loose", "", plot.index)]
    prompt = "{pet} has {count} magic too many for its cage. Each causes a mutation."
    return state.ask("ward", shop.seat, prompt, moves, rule="magic", pet=pet.name, count=excess)


def ask_shovel(state: Petz, shop: Shop, loads: Sequence[int]) -> Decision:
    name = shop.artifact("shovel").name
    moves = [offer("shovel", "clear up to {value} manure with {card}", name, most) for most in loads]
    prompt = "Manure makes disease worse, and some judges mind it. Will an imp shovel some now?"
    return state.ask("shovel", shop.seat, prompt, [*moves, NO_SHOVEL], rule="shovel")


def ask_plot_to_clear(state: Petz, shop: Shop, dirty: Sequence[CagePlot], room: int, rule: str) -> Decision:
    moves = [offer("clear", "clear plot {plot}", "", plot.index, plot=plot.number) for plot in dirty]
    prompt = "The imp can carry {count} more manure. From where?"
    return state.ask("clear", shop.seat, prompt, moves, rule=rule, count=room)
