"""Showing off: the seven steps in which a shop meets its pets' needs, or fails to.

Each menu lists the plainest way to meet the need first, and giving up last. Each event of a step names
its `pet`, `plot` (from 1), `need` and `count`; one that meets a need also names the `means`.
"""

from collections.abc import Iterator
from functools import partial

from petlab.engine import EVERYONE, Move, Refusal, Steps
from petlab.games.petz import needs as reckon
from petlab.games.petz.chores import boost, clear_plots, discard_from_hand, set_up_cages
from petlab.games.petz.needs import EMPLOYEE_WORTH, FATAL_MUTATIONS, FOODS, GAPS
from petlab.games.petz.state import Pet, Petz, Plot, Shop, offer

STOP_PLAYING = Move("decline", "play no more")
NO_SHOVEL = Move("decline", "leave the manure")


def evaluate_shop(state: Petz, shop: Shop) -> Steps[None]:
    """One player's whole evaluation, from face-down cards to lost pets."""
    yield from set_up_cages(state, shop)
    yield from show_and_meet(state, shop)


def show_and_meet(state: Petz, shop: Shop) -> Steps[None]:
    state.active = shop.seat
    for plot, pet in shop.occupied():
        state.hand_over(plot.cards, EVERYONE)
        rows = [state.cards[card] for card in plot.cards]
        show(state, shop, plot, pet, [(row.name, row.back, row.need) for row in rows])
    yield from meet_needs(state, shop)


def show(state: Petz, shop: Shop, plot: Plot, pet: Pet, cards: list[tuple[str, str, str]]) -> None:
    """Turn up a pet's cards, given as (name, colour, need)."""
    pet.shown = tuple([(colour, need) for _, colour, need in cards])
    pet.needs = reckon.count_needs([need for _, _, need in cards])
    signs = pet.signs = {}
    for name, _, need in cards:
        text, cause = "{seat}'s {pet} shows {card}.", state.phase_event
        sign = state.emit(
            "need", "evaluate", cause, shop.seat, text, pet=pet.name, card=name, plot=plot.number, need=need
        )
        signs[need] = (*signs.get(need, ()), sign)


def meet_needs(state: Petz, shop: Shop) -> Steps[None]:
    for state.step, step in STEPS:
        yield from step(state, shop)
    state.step = ""
    for plot, pet in shop.occupied():
        if pet.suffering >= reckon.fatal_suffering(pet.size, state.options):
            text = "{seat}'s {pet} has suffered too much, and is lost."
            state.lose(shop, pet, plot, "lost-suffering", pet.suffering_causes, text)


def _tell(
    state: Petz,
    plot: Plot,
    kind: str,
    rule: str,
    causes: tuple[int, ...],
    text: str,
    count: int,
    means: str = "",
) -> int:
    assert plot.pet is not None
    return state.emit(
        kind,
        rule,
        causes[0] if causes else state.phase_event,
        state.active,
        text,
        pet=plot.pet.name,
        plot=plot.number,
        need=state.step,
        count=count,
        means=means,
        also=causes[1:],
    )


def _suffer(state: Petz, plot: Plot, pet: Pet, causes: tuple[int, ...], text: str, count: int) -> None:
    pet.suffering += count
    pet.suffering_causes += (_tell(state, plot, "suffering", state.step, causes, text, count),)


def _use_up(state: Petz, shop: Shop, name: str) -> None:
    artifacts = list(shop.artifacts)
    artifacts.remove(state.row(name))
    shop.keep(tuple(artifacts))
    state.scrap(state.row(name), shop.tiles)


def hunger(state: Petz, shop: Shop) -> Steps[None]:
    for plot, pet in shop.occupied():
        if not pet.needs.hunger:
            continue
        signs, left = pet.signs["hunger"], reckon.hunger_left(pet.needs.hunger, pet.diet, plot.home)
        if supplied := pet.needs.hunger - left:
            text = "{pet} finds {count:#meal} in its cage."
            _tell(state, plot, "met", "cage-food", signs[:supplied], text, supplied, "cage")
        while left and (meals := _meals(shop, plot, pet)):
            meals.append(offer("decline", "let {pet} go hungry", "", plot.index, pet=pet.name))
            prompt = "{pet} has {count} hunger left. What does it eat?"
            refused = partial(_refused_meals, shop, plot, pet)
            move = yield state.ask(
                "feed", "hunger", shop.seat, prompt, meals, refused, pet=pet.name, count=left
            )
            if move.verb == "decline":
                break
            if move.verb == "feast":
                _use_up(state, shop, move.card)
                _tell(
                    state, plot, "met", "canned-food", signs[-left:], "{pet} eats {means}.", left, move.card
                )
                left = 0
                break
            if move.verb == "box":
                shop.boxed -= 1
                _tell(
                    state, plot, "met", "box", (signs[-left],), "{pet} eats from the {means}.", 1, move.card
                )
            else:
                shop.take_oldest(move.verb)
                _tell(state, plot, "met", "hunger", (signs[-left],), "{pet} eats {means}.", 1, move.verb)
            left -= 1
        if left:
            _suffer(state, plot, pet, signs[-left:], "{pet} goes hungry: {count} suffering.", left)


def _meal(food: str, plot: Plot, pet: Pet) -> Move:
    return offer(food, "feed {pet} {food}", "", plot.index, pet=pet.name, food=food)


def _meals(shop: Shop, plot: Plot, pet: Pet) -> list[Move]:
    meals = [_meal(food, plot, pet) for food in FOODS[pet.diet] if any(shop.food[food])]
    if shop.boxed:
        meals.append(
            offer("box", "feed {pet} from {card}", shop.artifact("box").name, plot.index, pet=pet.name)
        )
    if "feast" in shop.powers:
        meals.append(
            offer("feast", "feed {pet} {card}", shop.artifact("feast").name, plot.index, pet=pet.name)
        )
    return meals


def _refused_meals(shop: Shop, plot: Plot, pet: Pet) -> Iterator[Refusal]:
    for food, chambers in shop.food.items():
        if food not in FOODS[pet.diet]:
            yield Refusal(_meal(food, plot, pet), "hunger", f"{pet.name} does not eat {food}.")
        elif not any(chambers):
            yield Refusal(_meal(food, plot, pet), "hunger", f"You have no {food}.")


def poop(state: Petz, shop: Shop) -> Steps[None]:
    for plot, pet in shop.occupied():
        if not pet.needs.poop:
            continue
        signs, added = pet.signs["poop"], reckon.manure_added(pet.needs.poop, plot.home)
        soaked = pet.needs.poop - added
        if soaked:
            text = "{pet}'s cage soaks up {count} poop."
            _tell(state, plot, "met", "absorbing", signs[:soaked], text, soaked, "cage")
        for sign in signs[soaked:]:
            plot.manure += 1
            plot.manure_causes += (
                _tell(state, plot, "manure", "poop", (sign,), "{pet} poops: 1 manure.", 1),
            )
    yield from ()  # a step like the others, though it has nothing to ask


def play(state: Petz, shop: Shop) -> Steps[None]:
    playful = [(plot, pet) for plot, pet in shop.occupied() if pet.needs.play]
    for plot, pet in playful:
        pet.bored = reckon.play_left(pet.needs.play, plot.home)
        if toys := pet.needs.play - pet.bored:
            text = "{pet} plays with {count:#toy}."
            _tell(state, plot, "met", "toy", pet.signs["play"][:toys], text, toys, "toy")
    while playful and (games := _games(shop)):
        prompt = "Your pets want to play. An imp between two plots plays with both."
        move = yield state.ask("play", "play", shop.seat, prompt, [*games, STOP_PLAYING])
        if move.verb == "decline":
            break
        if move.verb == "treat":
            _use_up(state, shop, move.card)
            _amuse(
                state, shop.plots[move.value], None, "lollipop", "{pet} is happy with its {means}.", move.card
            )
            continue
        shop.put_to_work()
        shop.playing += (move.value,)
        if move.card:
            shop.used += ("employee",)
        for index in move.value:
            most, rule = (EMPLOYEE_WORTH, "employee") if move.card else (1, "play")
            _amuse(state, shop.plots[index], most, rule, "An imp meets {count:#play need} of {pet}.", "imp")
    for plot, pet in playful:
        if left := pet.bored:
            pet.bored = 0
            _suffer(state, plot, pet, pet.signs["play"][-left:], "{pet} is bored: {count} suffering.", left)


def _amuse(state: Petz, plot: Plot, most: int | None, rule: str, text: str, means: str) -> None:
    if (pet := plot.pet) and pet.bored:
        signs = pet.signs["play"][-pet.bored :][:most]
        pet.bored -= len(signs)
        _tell(state, plot, "met", rule, signs, text, len(signs), means)


def _games(shop: Shop) -> list[Move]:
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


def _armor(shop: Shop, feature: str, excess: int) -> list[Move]:
    if not shop.imps or not shop.uses_left("armor"):
        return []
    name, words = shop.artifact("armor").name, "add {value} {feature} with {card}"
    amounts = (1, EMPLOYEE_WORTH) if excess > 1 and shop.uses_left("employee") else (1,)
    return [offer("armor", words, name, amount, feature=feature) for amount in amounts]


def _held(state: Petz, plot: Plot, signs: tuple[int, ...], excess: int) -> None:
    if held := len(signs) - excess:
        _tell(
            state, plot, "met", state.step, signs[:held], "{pet}'s cage holds {count} {need}.", held, "cage"
        )


def _brace(state: Petz, shop: Shop, plot: Plot, feature: str, signs: tuple[int, ...]) -> None:
    """Send an imp in armor to hold one need card, or two if it is the Employee of the Month."""
    shop.put_to_work()
    shop.used += ("armor",) if len(signs) == 1 else ("armor", "employee")
    boost(plot, feature, len(signs))
    text = "An imp in armor holds {count} of {pet}'s {need}."
    _tell(state, plot, "met", "armor", signs, text, len(signs), "armor")


def anger(state: Petz, shop: Shop) -> Steps[None]:
    for plot, pet in shop.occupied():
        if not pet.needs.anger:
            continue
        signs, excess = pet.signs["anger"], reckon.excess_anger(pet.needs.anger, plot.home)
        _held(state, plot, signs, excess)
        while excess and (ways := [*_armor(shop, "strength", excess), *_catches(shop, pet, excess)]):
            ways.append(offer("decline", "let {pet} escape", "", plot.index, pet=pet.name))
            prompt = "{pet} has {count} anger too many for its cage. Imps who catch it go to hospital."
            move = yield state.ask("catch", "anger", shop.seat, prompt, ways, pet=pet.name, count=excess)
            if move.verb != "armor":
                if move.verb == "catch":
                    _catch(state, shop, plot, move, signs[-excess:])
                    excess = 0
                break
            _brace(state, shop, plot, "strength", signs[-excess:][: move.value])
            excess -= move.value
        if pet.row.ability == "wreck" and plot.addon and reckon.excess_anger(pet.needs.anger, plot.home):
            addon, plot.addon = plot.addon, None
            plot.refit()
            state.scrap(addon, shop.tiles)
            _tell(state, plot, "wreck", "wreckie", signs[-1:], "{pet} smashes its {means}.", 1, addon.name)
        if excess:
            text = "{pet} breaks out, with {count} anger too many."
            escape = _tell(state, plot, "escape", "anger", signs[-excess:], text, excess)
            state.lose(shop, pet, plot, "anger", (escape,), "{seat}'s {pet} runs away, and is lost.")


def _catches(shop: Shop, pet: Pet, excess: int) -> Iterator[Move]:
    words = "catch {pet} with {value:#imp}"
    if shop.imps >= excess:
        yield offer("catch", words, "", excess, pet=pet.name)
    fewer = excess - (EMPLOYEE_WORTH - 1)
    if 0 < fewer <= shop.imps and shop.uses_left("employee"):
        yield offer("catch", words + ", using {card}", shop.artifact("employee").name, fewer, pet=pet.name)


def _catch(state: Petz, shop: Shop, plot: Plot, move: Move, signs: tuple[int, ...]) -> None:
    shop.imps -= move.value
    shop.hospital += move.value
    if move.card:
        shop.used += ("employee",)
    text = "{pet} is caught, which puts {count:#imp} in hospital."
    _tell(state, plot, "hospital", "anger", signs, text, move.value, "imp")


def magic(state: Petz, shop: Shop) -> Steps[None]:
    for plot, pet in shop.occupied():
        if not pet.needs.magic or plot.pet is None:  # a neighbour's magic may just have taken it
            continue
        signs, excess = pet.signs["magic"], reckon.excess_magic(pet.needs.magic, plot.home)
        _held(state, plot, signs, excess)
        while excess and (ways := _armor(shop, "antimagic", excess)):
            ways.append(offer("decline", "let the magic loose", "", plot.index))
            prompt = "{pet} has {count} magic too many for its cage. Each causes a mutation."
            move = yield state.ask("ward", "magic", shop.seat, prompt, ways, pet=pet.name, count=excess)
            if move.verb == "decline":
                break
            _brace(state, shop, plot, "antimagic", signs[-excess:][: move.value])
            excess -= move.value
        if excess and pet.row.ability == "radiate":
            hits = "hits the other pets." if len(shop.occupied()) > 1 else "finds no other pet to hit."
            text = "{pet} gives off {count} magic, which " + hits
            glow = _tell(state, plot, "radiate", "radiate", signs[-excess:], text, excess)
            for other_plot, other in shop.occupied():
                if other is not pet:
                    _mutate(state, shop, other_plot, other, (glow,), excess)
        elif excess:
            _mutate(state, shop, plot, pet, signs[-excess:], excess)


def _mutate(state: Petz, shop: Shop, plot: Plot, pet: Pet, causes: tuple[int, ...], count: int) -> None:
    pet.mutations += count
    pet.mutation_causes += (
        _tell(state, plot, "mutation", "magic", causes, "{pet} gains {count:#mutation}.", count),
    )
    if pet.mutations >= FATAL_MUTATIONS:
        text = "{seat}'s {pet} has mutated too far, and is lost."
        state.lose(shop, pet, plot, "lost-mutation", pet.mutation_causes, text)


def disease(state: Petz, shop: Shop) -> Steps[None]:
    if "shovel" in shop.powers:
        yield from _shovel(state, shop)
    for plot, pet in shop.occupied():
        signs = pet.signs.get("disease", ())
        if count := reckon.illness(pet.needs.disease, plot.manure, state.options):
            sources = "{count} disease and {means}" if signs else "{means}"
            text = "{pet} falls ill from " + (sources if plot.manure else "{count} disease") + "."
            causes, manure = signs + plot.manure_causes, f"{plot.manure} manure"
            ill = _tell(state, plot, "illness", "disease", causes, text, pet.needs.disease, manure)
            _suffer(state, plot, pet, (ill,), "{pet} is ill: {count} suffering.", count)
        elif signs:
            text = "{pet} shakes off {count} disease."
            _tell(state, plot, "met", "disease", signs, text, len(signs), "clean cage")


def _shovel(state: Petz, shop: Shop) -> Steps[None]:
    dirt, load = sum([plot.manure for plot in shop.plots]), shop.powers["shovel"]
    if not dirt or not shop.imps:
        return
    loads = (load, load * EMPLOYEE_WORTH) if dirt > load and shop.uses_left("employee") else (load,)
    name = shop.artifact("shovel").name
    moves = [offer("shovel", "clear up to {value} manure with {card}", name, most) for most in loads]
    prompt = "Manure makes disease worse, and some judges mind it. Will an imp shovel some now?"
    move = yield state.ask("shovel", "shovel", shop.seat, prompt, [*moves, NO_SHOVEL])
    if move.verb == "shovel":
        shop.put_to_work()
        if move.value > load:
            shop.used += ("employee",)
        yield from clear_plots(state, shop, shop.plots, move.value, "shovel")


def potions(state: Petz, shop: Shop) -> Steps[None]:
    for plot, pet in shop.occupied():
        for sign in pet.signs.get("potion", ()):
            _tell(state, plot, "met", "potion", (sign,), "{pet} sleeps on its potion.", 1, "potion")
    # The card is owed even if the pet that drank the potion is gone.
    while shop.owed:
        yield from discard_from_hand(
            state, shop, shop.owed[0], "potion", "A potion replaced a {colour} card."
        )
        shop.owed = shop.owed[1:]


STEPS = (
    ("hunger", hunger),
    ("poop", poop),
    ("play", play),
    ("anger", anger),
    ("magic", magic),
    ("disease", disease),
    ("potion", potions),
)
