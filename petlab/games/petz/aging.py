"""Aging, the last phase of a round."""

from petlab.abilities import in_force, settle
from petlab.engine import Steps
from petlab.games.petz import passives
from petlab.games.petz.cards import MAX_SIZE
from petlab.games.petz.menus import business as menus
from petlab.games.petz.state import Pet, Petz, Shop


def age(state: Petz) -> Steps[None]:
    """Pets grow, food spoils, the imps come home, and a new player goes first."""
    for shop in state.shops_in_order():
        state.active = shop.seat
        grow_pets(state, shop)
        yield from settle(state)
        if "box" in shop.powers:
            yield from refill_box(state, shop)
        age_food(state, shop)
    bring_imps_home(state)
    yield from settle(state)
    if state.turn < state.rounds:
        pass_start(state)


def grow_pets(state: Petz, shop: Shop) -> None:
    """Each pet grows, until it is full size."""
    for _, pet in shop.occupied():
        if (size := next_size(state, shop, pet)) > pet.size:
            pet.size = size
            text, cause = "{seat}'s {pet} grows to size {size}.", state.phase_event
            state.emit(
                "grow", shop.seat, text, rule="grow", cause=cause, pet=pet.name, size=size, copy=pet.card
            )


def next_size(state: Petz, shop: Shop, pet: Pet) -> int:
    """A pet's sentence may hurry its growth, or stop it."""
    if pet.row.ability:
        if passives.own(state, shop, pet, passives.stunted):
            return pet.size
        if use := passives.own(state, shop, pet, passives.growth):
            return min(grown(pet.size) + int(use.power.ability.passive(use)), MAX_SIZE)
    return grown(pet.size)


def grown(size: int) -> int:
    """A pet below size 4 grows by two, and a larger one by one.

    >>> [grown(size) for size in range(2, 8)]
    [4, 5, 5, 6, 7, 7]
    """
    return min(size + (2 if size < 4 else 1), MAX_SIZE)


def refill_box(state: Petz, shop: Shop) -> Steps[None]:
    """A box with room in it may take the oldest food, which then never spoils."""
    while shop.boxed < shop.powers["box"] and (foods := [food for food in shop.food if any(shop.food[food])]):
        move = yield menus.ask_food_to_box(state, shop, foods)
        if move.verb == "decline":
            return
        shop.take_oldest(move.value)
        shop.boxed += 1
        text, cause = "{seat} puts {food} in {card}.", state.phase_event
        state.emit("store", shop.seat, text, rule="box", cause=cause, food=move.value, card=move.card)


def age_food(state: Petz, shop: Shop) -> None:
    """Food moves on by one chamber, and what was in the last is thrown out."""
    keeps = in_force(state, passives.fresh, shop.seat)
    for food, chambers in shop.food.items():
        chambers.insert(0, 0)
        count = chambers.pop()
        if keeps:
            chambers[-1] += count
        elif count:
            spoiled = "{count} spoiled meat." if food == "meat" else "{count:#spoiled vegetable}."
            text = "{seat} throws out " + spoiled
            state.emit(
                "spoil", shop.seat, text, rule="spoil", cause=state.phase_event, food=food, count=count
            )


def bring_imps_home(state: Petz) -> None:
    """Every imp at work or at the market comes home, and all that lasted a round is over."""
    for shop in state.shops:
        shop.imps += shop.busy
        shop.busy = 0
        shop.used = shop.playing = ()
        shop.judging = False
        shop.score = None
        for plot in shop.plots:
            plot.end_boosts()
    state.visitors = {}
    state.emit("home", None, "The imps come home.", rule="imps-home", cause=state.phase_event)


def pass_start(state: Petz) -> None:
    """The next player goes first; but of four players, whoever trails starts the last round."""
    onward = state.around((state.starter + 1) % state.players)
    if state.players == 4 and state.turn + 1 == state.rounds and state.options.catch_up_start:
        state.starter = min(onward, key=lambda seat: state.shops[seat].reputation)
        rule, text = "catch-up", "{seat} trails, and so will start the last round."
    else:
        state.starter = onward[0]
        rule, text = "pass-start", "{seat} will go first."
    state.emit("starter", state.starter, text, rule=rule, cause=state.phase_event)
