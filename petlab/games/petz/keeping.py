"""The seven needs, and how a shop meets each or fails to.

A need card stands here for the event that showed it, so the cards that are still `unmet` are also the
causes of the harm that follows.
"""

from petlab.engine import Move, Steps
from petlab.games.petz import needs as reckon
from petlab.games.petz.cards import NEEDS
from petlab.games.petz.chores import clear_manure, discard_from_hand, possible_loads
from petlab.games.petz.menus import evaluation as menus
from petlab.games.petz.needs import EMPLOYEE_WORTH, FATAL_MUTATIONS
from petlab.games.petz.state import CagePlot, Causes, Pet, Petz, Shop


def ignore_needs(state: Petz, plot: CagePlot, pet: Pet) -> None:
    """The cards that a pet ignores ask nothing of its keeper. Judges and customers still see them."""
    for need, most in zip(NEEDS, pet.ignores, strict=True):
        if most and (cards := pet.need_causes.pop(need, ())):
            text = "{pet} ignores {count} " + need + "."
            report_met(state, plot, text, means="its nature", rule="ability-passive", causes=cards[:most])
            if cards[most:]:
                pet.need_causes[need] = cards[most:]
    pet.needs = pet.needs.less(pet.ignores)


def hunger(state: Petz, shop: Shop) -> Steps[None]:
    """Each hunger that the cage does not meet takes one food, or gives one suffering."""
    for plot, pet in shop.needing("hunger"):
        unmet = eat_in_cage(state, plot, pet)
        while unmet and (meals := menus.possible_meals(shop, plot, pet)):
            move = yield menus.ask_meal(state, shop, plot, pet, meals, len(unmet))
            if move.verb == "decline":
                break
            unmet = feed(state, shop, plot, move, unmet)
        if unmet:
            suffer(state, plot, pet, len(unmet), "{pet} goes hungry: {count} suffering.", causes=unmet)


def eat_in_cage(state: Petz, plot: CagePlot, pet: Pet) -> Causes:
    """Grazing and a meat feeder meet the hunger of a pet that eats such food; the rest is returned."""
    cards = pet.need_causes["hunger"]
    meals = len(cards) - reckon.hunger_left(len(cards), pet.diet, plot.home)
    if meals:
        text = "{pet} finds {count:#meal} in its cage."
        report_met(state, plot, text, means="cage", rule="cage-food", causes=cards[:meals])
    return cards[meals:]


def feed(state: Petz, shop: Shop, plot: CagePlot, move: Move, unmet: Causes) -> Causes:
    """One food meets one hunger, and canned food all of it; the rest is returned."""
    if move.verb == "feast":
        use_up(state, shop, move.card)
        report_met(state, plot, "{pet} eats {means}.", means=move.card, rule="canned-food", causes=unmet)
        return ()
    if move.verb == "box":
        shop.boxed -= 1
        report_met(state, plot, "{pet} eats from the {means}.", means=move.card, rule="box", causes=unmet[:1])
    else:
        shop.take_oldest(move.verb)
        report_met(state, plot, "{pet} eats {means}.", means=move.verb, rule="hunger", causes=unmet[:1])
    return unmet[1:]


def poop(state: Petz, shop: Shop) -> None:
    """Each poop that the cage does not soak up adds one manure."""
    for plot, pet in shop.needing("poop"):
        cards = pet.need_causes["poop"]
        soaked = len(cards) - reckon.manure_added(len(cards), plot.home)
        if soaked:
            text = "{pet}'s cage soaks up {count} poop."
            report_met(state, plot, text, means="cage", rule="absorbing", causes=cards[:soaked])
        for card in cards[soaked:]:
            plot.manure += 1
            pooped = report(
                state, "manure", plot, "{pet} poops: 1 manure.", count=1, rule="poop", causes=(card,)
            )
            plot.manure_causes += (pooped,)


def play(state: Petz, shop: Shop) -> Steps[None]:
    """Each play need that no toy meets takes an imp beside the cage, or gives one suffering."""
    playful = shop.needing("play")
    for plot, pet in playful:
        play_with_toys(state, plot, pet)
    while playful and (games := menus.possible_games(shop)):
        move = yield menus.ask_game(state, shop, games)
        if move.verb == "decline":
            break
        if move.verb == "treat":
            give_treat(state, shop, move)
        else:
            play_with_imp(state, shop, move)
    for plot, pet in playful:
        if unmet := take_play_needs(pet, pet.bored):
            suffer(state, plot, pet, len(unmet), "{pet} is bored: {count} suffering.", causes=unmet)


def play_with_toys(state: Petz, plot: CagePlot, pet: Pet) -> None:
    """Each toy meets one play need."""
    pet.bored = reckon.play_left(pet.needs.play, plot.home)
    if met := pet.need_causes["play"][: pet.needs.play - pet.bored]:
        report_met(state, plot, "{pet} plays with {count:#toy}.", means="toy", rule="toy", causes=met)


def give_treat(state: Petz, shop: Shop, move: Move) -> None:
    """A treat is used up to meet all the play needs of one pet."""
    plot, pet = shop.plots[move.value], shop.pet_in(move.value)
    use_up(state, shop, move.card)
    met = take_play_needs(pet, pet.bored)
    report_met(state, plot, "{pet} is happy with its {means}.", means=move.card, rule="lollipop", causes=met)


def play_with_imp(state: Petz, shop: Shop, move: Move) -> None:
    """An imp between two plots meets one play need on each side, or two as the Employee of the Month."""
    gap, as_employee = move.value, bool(move.card)
    shop.put_to_work(as_employee=as_employee)
    shop.playing += (gap,)
    most, rule = (EMPLOYEE_WORTH, "employee") if as_employee else (1, "play")
    for index in gap:
        plot = shop.plots[index]
        if plot.pet and (met := take_play_needs(plot.pet, most)):
            text = "An imp meets {count:#play need} of {pet}."
            report_met(state, plot, text, means="imp", rule=rule, causes=met)


def take_play_needs(pet: Pet, most: int) -> Causes:
    """Up to that many of a pet's open play needs are open no longer, and are returned."""
    cards = pet.need_causes["play"][-pet.bored :][:most] if pet.bored else ()
    pet.bored -= len(cards)
    return cards


def anger(state: Petz, shop: Shop) -> Steps[None]:
    """A pet with more anger than its cage has strength escapes, unless imps hold it or catch it."""
    for plot, pet in shop.needing("anger"):
        unmet = hold_in_cage(state, plot, pet, reckon.excess_anger(pet.needs.anger, plot.home))
        while unmet and (ways := menus.possible_restraints(shop, pet, len(unmet))):
            move = yield menus.ask_restraint(state, shop, plot, pet, ways, len(unmet))
            if move.verb == "decline":
                break
            if move.verb == "armor":
                unmet = hold_with_armor(state, shop, plot, "strength", move.value, unmet)
            else:
                catch(state, shop, plot, move, causes=unmet)
                unmet = ()
        if pet.wrecks:
            wreck_addon(state, shop, plot, pet)
        if unmet:
            escape(state, shop, plot, pet, causes=unmet)


def hold_in_cage(state: Petz, plot: CagePlot, pet: Pet, excess: int) -> Causes:
    """The cage holds all but the excess of a pet's anger or magic, which is returned."""
    cards = pet.need_causes[state.step]
    held = len(cards) - excess
    if held:
        text = "{pet}'s cage holds {count} {need}."
        report_met(state, plot, text, means="cage", rule=state.step, causes=cards[:held])
    return cards[held:]


def hold_with_armor(
    state: Petz, shop: Shop, plot: CagePlot, feature: str, amount: int, unmet: Causes
) -> Causes:
    """An imp in armor holds one card, or two as the Employee of the Month; the rest is returned."""
    shop.used += ("armor",)
    shop.put_to_work(as_employee=amount > 1)
    plot.boost(feature, amount)
    text = "An imp in armor holds {count} of {pet}'s {need}."
    report_met(state, plot, text, means="armor", rule="armor", causes=unmet[:amount])
    return unmet[amount:]


def catch(state: Petz, shop: Shop, plot: CagePlot, move: Move, causes: Causes) -> None:
    """The imps who catch a pet go to hospital."""
    shop.imps -= move.value
    shop.hospital += move.value
    if move.card:
        shop.used += ("employee",)
    text = "{pet} is caught, which puts {count:#imp} in hospital."
    report(state, "hospital", plot, text, count=move.value, means="imp", rule="anger", causes=causes)


def wreck_addon(state: Petz, shop: Shop, plot: CagePlot, pet: Pet) -> None:
    """A wrecker with more anger than its cage holds smashes the addon, even if it is caught."""
    if (addon := plot.addon) and reckon.excess_anger(pet.needs.anger, plot.home):
        plot.attach(None)
        state.scrap(addon, shop.tiles)
        text, last_card = "{pet} smashes its {means}.", pet.need_causes["anger"][-1:]
        report(state, "wreck", plot, text, count=1, means=addon.name, rule="wreckie", causes=last_card)


def escape(state: Petz, shop: Shop, plot: CagePlot, pet: Pet, causes: Causes) -> None:
    """A pet that breaks out is lost."""
    text = "{pet} breaks out, with {count} anger too many."
    broke_out = report(state, "escape", plot, text, count=len(causes), rule="anger", causes=causes)
    state.lose(shop, pet, "{seat}'s {pet} runs away, and is lost.", rule="anger", causes=(broke_out,))


def magic(state: Petz, shop: Shop) -> Steps[None]:
    """Each magic beyond the cage's antimagic causes a mutation, unless an imp in armor holds it."""
    for plot, pet in shop.needing("magic"):
        if plot.pet is None:  # a neighbour's magic has just taken it
            continue
        unmet = hold_in_cage(state, plot, pet, reckon.excess_magic(pet.needs.magic, plot.home))
        while unmet and (ways := menus.possible_armor(shop, "antimagic", len(unmet))):
            move = yield menus.ask_ward(state, shop, plot, pet, ways, len(unmet))
            if move.verb == "decline":
                break
            unmet = hold_with_armor(state, shop, plot, "antimagic", move.value, unmet)
        if unmet and pet.radiates:
            radiate(state, shop, plot, causes=unmet)
        elif unmet:
            mutate(state, shop, plot, pet, len(unmet), causes=unmet)


def radiate(state: Petz, shop: Shop, plot: CagePlot, causes: Causes) -> None:
    """A radiating pet's magic mutates every other pet in the shop instead."""
    others = [(other_plot, other) for other_plot, other in shop.occupied() if other_plot is not plot]
    hits = "hits the other pets." if others else "finds no other pet to hit."
    text = "{pet} gives off {count} magic, which " + hits
    glow = report(state, "radiate", plot, text, count=len(causes), rule="radiate", causes=causes)
    for other_plot, other in others:
        mutate(state, shop, other_plot, other, len(causes), causes=(glow,))


def mutate(state: Petz, shop: Shop, plot: CagePlot, pet: Pet, count: int, causes: Causes) -> None:
    """A pet gains mutations, and is lost with its second."""
    pet.mutations += count
    text = "{pet} gains {count:#mutation}."
    pet.mutation_causes += (report(state, "mutation", plot, text, count=count, rule="magic", causes=causes),)
    lose_if_mutated(state, shop, pet)


def lose_if_mutated(state: Petz, shop: Shop, pet: Pet) -> None:
    """A pet is lost with its second mutation."""
    if pet.mutations >= FATAL_MUTATIONS:
        text = "{seat}'s {pet} has mutated too far, and is lost."
        state.lose(shop, pet, text, rule="lost-mutation", causes=pet.mutation_causes)


def disease(state: Petz, shop: Shop) -> Steps[None]:
    """A pet suffers if its disease cards and the manure in its cage come to more than two."""
    if "shovel" in shop.powers:
        yield from shovel(state, shop)
    for plot, pet in shop.occupied():
        if suffering := reckon.illness(pet.needs.disease, plot.manure, state.options):
            fall_ill(state, plot, pet, suffering)
        elif cards := pet.need_causes.get("disease"):
            text = "{pet} shakes off {count} disease."
            report_met(state, plot, text, means="clean cage", rule="disease", causes=cards)


def shovel(state: Petz, shop: Shop) -> Steps[None]:
    """One imp with a shovel may first clear manure, even around a pet."""
    manure, load = sum([plot.manure for plot in shop.plots]), shop.powers["shovel"]
    if manure and shop.imps:
        move = yield menus.ask_shovel(state, shop, possible_loads(shop, load, manure))
        if move.verb == "shovel":
            shop.put_to_work(as_employee=move.value > load)
            yield from clear_manure(state, shop, shop.plots, move.value, rule="shovel")


def fall_ill(state: Petz, plot: CagePlot, pet: Pet, suffering: int) -> None:
    """An illness follows from each disease card and each manure in the cage."""
    cards = pet.need_causes.get("disease", ())
    sources = "{count} disease and {means}" if cards else "{means}"
    text = "{pet} falls ill from " + (sources if plot.manure else "{count} disease") + "."
    manure, causes = f"{plot.manure} manure", cards + plot.manure_causes
    ill = report(state, "illness", plot, text, count=len(cards), means=manure, rule="disease", causes=causes)
    suffer(state, plot, pet, suffering, "{pet} is ill: {count} suffering.", causes=(ill,))


def potions(state: Petz, shop: Shop) -> Steps[None]:
    """A potion asks nothing of the keeper but a card of the colour that it replaced."""
    for plot, pet in shop.needing("potion"):
        for card in pet.need_causes["potion"]:
            text = "{pet} sleeps on its potion."
            report_met(state, plot, text, means="potion", rule="potion", causes=(card,))
    while shop.owed:  # even if the pet that drank the potion is gone
        why = "A potion replaced a {colour} card."
        yield from discard_from_hand(state, shop, shop.owed[0], why, rule="potion")
        shop.owed = shop.owed[1:]


def suffer(state: Petz, plot: CagePlot, pet: Pet, count: int, text: str, causes: Causes) -> None:
    """A pet gains suffering, which stays with it from round to round."""
    pet.suffering += count
    pet.suffering_causes += (
        report(state, "suffering", plot, text, count=count, rule=state.step, causes=causes),
    )


def lose_if_suffering(state: Petz, shop: Shop, pet: Pet) -> None:
    """A pet is lost once its suffering is too much for its size."""
    if pet.suffering >= reckon.fatal_suffering(pet.size, state.options):
        text = "{seat}'s {pet} has suffered too much, and is lost."
        state.lose(shop, pet, text, rule="lost-suffering", causes=pet.suffering_causes)


def use_up(state: Petz, shop: Shop, name: str) -> None:
    """An artifact that works once is discarded."""
    artifacts = list(shop.artifacts)
    artifacts.remove(state.row(name))
    shop.keep(tuple(artifacts))
    state.scrap(state.row(name), shop.tiles)


def report_met(state: Petz, plot: CagePlot, text: str, means: str, rule: str, causes: Causes) -> None:
    """Log that some need cards are met, and by what means."""
    report(state, "met", plot, text, count=len(causes), means=means, rule=rule, causes=causes)


def report(
    state: Petz,
    kind: str,
    plot: CagePlot,
    text: str,
    *,
    count: int,
    means: str = "",
    rule: str,
    causes: Causes,
) -> int:
    """Log what a need does to a pet, with the fields that the preview and the need lab read."""
    assert plot.pet is not None
    return state.emit(
        kind,
        state.active,
        text,
        rule=rule,
        cause=causes[0] if causes else state.phase_event,
        pet=plot.pet.name,
        copy=plot.pet.card,
        plot=plot.number,
        need=state.step,
        count=count,
        means=means,
        also=causes[1:],
    )
