"""Laying out a game, and the first phase of each round: new tiles, food, income and stock."""

from typing import Any, Final

from petlab.games.petz.cards import COLOURS, FACILITIES, ExhibitionCard, PetCard
from petlab.games.petz.menus.offers import goods
from petlab.games.petz.passives import changed_income
from petlab.games.petz.spaces import blocked_spaces
from petlab.games.petz.state import Petz

BLACK_MARKET: Final = ("exhibition", "cage", "addon", "artifact", "accessory", "accessory", "pet")
# What an unsold pet adds to the meat stand, as vegetables, meat and gold.
LEAVINGS: Final = {"meat": (0, 1, 0), "vegetable": (1, 0, 0), "gold": (0, 0, 1), "nothing": (0, 0, 0)}


def deal(state: Petz) -> None:
    """Shuffle every pile, lay out the table, and give everyone a need card of each colour."""
    for pile in state.piles.values():
        state.shuffle(pile)
    lay_out(state)
    for seat in range(state.players):
        state.draw_needs(seat, COLOURS, rule="start", cause=None)


def lay_out(state: Petz) -> None:
    """Deal what lasts the whole game: the face-down rows and the black market."""
    for kind, count in row_lengths(state).items():
        for _ in range(min(count, len(state.piles[kind]))):
            state.draw(state.piles[kind], state.coming[kind])
    if state.options.dark_alleys:
        state.stalls["black market"] = [tile for kind in BLACK_MARKET for tile in draw_tiles(state, kind, 1)]
        state.guard_for_hire = not any(shop.bodyguard for shop in state.shops)


def row_lengths(state: Petz) -> dict[str, int]:
    """How many tiles each face-down row starts with."""
    return {"exhibition": state.rounds - 1, "customer": state.rounds - 1, "facility": FACILITIES}


def set_up_round(state: Petz) -> None:
    """Turn up new tiles, move the neutral imps, fill the food stands, pay income and restock the stalls."""
    reveal_tiles(state)
    if state.options.neutrals_move_first:
        move_neutrals(state)
    reveal_facility(state)
    stock_food(state)
    pay_income(state)
    if not state.options.neutrals_move_first:
        move_neutrals(state)
    stock_stalls(state, opening=not state.opened)


def reveal_tiles(state: Petz) -> None:
    """One more exhibition and one more customer turn up; the last round's two customers come together."""
    last_customers_show = state.turn + 2 >= state.rounds
    turn_up(state, "exhibition", state.turn)
    turn_up(state, "customer", state.turn + 1 if last_customers_show else state.turn)


def reveal_facility(state: Petz) -> None:
    """One more facility turns up, unless a neutral imp blocks the office."""
    if "facility" not in blocked(state):
        turn_up(state, "facility", len(state.known["facility"]) + 1)


def turn_up(state: Petz, kind: str, count: int) -> None:
    """Turn up a row's tiles from the left, until that many show."""
    coming, known = state.coming[kind], state.known[kind]
    while coming and len(known) < count:
        state.move(coming[0], coming, known)
        rule, text = "facility-row" if kind == "facility" else "reveal", "A new {what} turns up: {tile:card}."
        state.emit("reveal", None, text, rule=rule, cause=state.phase_event, what=kind, tile=known[-1])


def move_neutrals(state: Petz) -> None:
    """With fewer than four players, each neutral imp takes a step from the second round on."""
    if state.turn > 1 and state.players < 4:
        state.neutral_steps += 1
        state.emit(
            "neutrals", None, "The neutral imps move on.", rule="neutrals-move", cause=state.phase_event
        )


def blocked(state: Petz) -> tuple[str, ...]:
    """The spaces on which the neutral imps stand."""
    return blocked_spaces(state.players, state.options.dark_alleys, state.neutral_steps)


def stock_food(state: Petz) -> None:
    """Each stand is emptied and filled as the exhibition tile shows, less what neutral imps block."""
    closed = blocked(state)
    for stand, (vegetables, meat) in food_offers(state.exhibition()).items():
        if stand == "mixed" and "green dummy" in closed:
            vegetables = max(vegetables - 1, 0)
        if stand == "mixed" and "red dummy" in closed:
            meat = max(meat - 1, 0)
        state.stands[stand] = (0, 0, 0) if stand in closed else (vegetables, meat, 0)
    text = "The food stands are filled afresh."
    state.emit("restock", None, text, rule="restock-food", cause=state.phase_event)


def food_offers(tile: ExhibitionCard | None) -> dict[str, tuple[int, int]]:
    """The vegetables and meat of each stand, as an exhibition tile or the first round has them."""
    if tile is None:
        return {"vegetables": (2, 0), "mixed": (1, 1), "meat": (0, 2)}
    mixed = tile.mixed_vegetables, tile.mixed_meat
    return {"vegetables": (tile.vegetable_stand, 0), "mixed": mixed, "meat": (0, tile.meat_stand)}


def pay_income(state: Petz) -> None:
    """The first player earns 1 gold, as does the second of four, and the others earn 2."""
    early_places = 2 if state.players == 4 else 1
    for place, shop in enumerate(state.shops_in_order()):
        count = changed_income(state, shop, 1 if place < early_places else 2)
        shop.gold += count
        text = "{seat} earns {count} gold."
        state.emit("income", shop.seat, text, rule="income", cause=state.phase_event, count=count)


def stock_stalls(state: Petz, opening: bool) -> None:
    """Old stock leaves each stall and new stock comes, with more of it when the market first opens."""
    closed = blocked(state)
    state.opened = True
    stock_cages(state, closed, opening)
    stock_addons(state, closed, opening)
    stock_pets(state, closed, opening)
    stock_artifacts(state, closed)
    if state.options.dark_alleys:
        stock_accessories(state, closed, opening)


def stock_cages(state: Petz, closed: tuple[str, ...], opening: bool) -> None:
    """One old cage may stay and two new ones come, or one fewer if a cage space is blocked."""
    new = 3 if opening else 2
    if "cage 1" in closed or "cage 2" in closed:
        new -= 1
    shift_stall(state, "cage", keep=1, new=new, rule="restock-cages")


def stock_addons(state: Petz, closed: tuple[str, ...], opening: bool) -> None:
    """One old addon may stay and a new one comes, but a blocked stall is left as it is."""
    if opening or "addon" not in closed:
        shift_stall(state, "addon", keep=1, new=2 if opening else 1, rule="restock-addons")


def stock_accessories(state: Petz, closed: tuple[str, ...], opening: bool) -> None:
    """Two old accessories may stay, and a new one comes unless the shop is blocked."""
    new = 3 if opening else 0 if "accessory" in closed else 1
    shift_stall(state, "accessory", keep=2, new=new, rule="restock-accessories")


def stock_artifacts(state: Petz, closed: tuple[str, ...]) -> None:
    """Unsold artifacts are discarded, and two new ones come unless the tent is blocked."""
    tent = state.stalls["artifacts"]
    while tent:
        state.scrap(tent.pop(0), state.market)
    if "artifacts" not in closed:
        tent += restock(state, "artifact", 2, rule="restock-artifacts")


def stock_pets(state: Petz, closed: tuple[str, ...], opening: bool) -> None:
    """Unsold older pets leave, unsold young ones grow older, and three young ones come, or two if blocked."""
    stalls = state.stalls
    while stalls["older"]:
        retire_pet(state, stalls["older"].pop(0), closed)
    stalls["older"], stalls["young"] = stalls["young"], []
    if "older" in closed and stalls["older"]:
        lose_to_neutral_imp(state, stalls["older"].pop(0))
    if opening:
        stalls["older"] = restock(state, "pet", 1, rule="opening-market")
    new = 2 if "young 1" in closed or "young 2" in closed else 3
    stalls["young"] = restock(state, "pet", new, rule="restock-pets")


def retire_pet(state: Petz, pet: PetCard, closed: tuple[str, ...]) -> None:
    """A pet that nobody bought leaves the market, and the meat stand gains something unless it is blocked."""
    state.scrap(pet, state.market)
    gain = LEAVINGS["nothing" if "meat" in closed else pet.leaves]
    vegetables, meat, gold = state.stands["meat"]
    state.stands["meat"] = vegetables + gain[0], meat + gain[1], gold + gain[2]
    text = "Nobody bought {pet}, which leaves the market."
    if any(gain):
        text += " The meat stand gains {gain}."
    elif "meat" in closed:
        text += " The meat stand is blocked, and stays empty."
    state.emit(
        "retire", None, text, rule="unsold-pets", cause=state.phase_event, pet=pet.name, gain=goods(*gain)
    )


def lose_to_neutral_imp(state: Petz, pet: PetCard) -> None:
    """A neutral imp on the older pets' space takes one of them away."""
    state.scrap(pet, state.market)
    text = "A neutral imp takes {pet} away."
    state.emit("retire", None, text, rule="blocked-stock", cause=state.phase_event, pet=pet.name)


def shift_stall(state: Petz, kind: str, keep: int, new: int, rule: str) -> None:
    """Drop the top tile, move the lowest leftovers up, and deal new ones below them."""
    top, *lower = slots = state.stalls[kind]
    left = [tile for tile in lower if tile]
    for tile in (top, *left[:-keep]):
        if tile:
            state.scrap(tile, state.market)
    kept = left[-keep:]
    state.stalls[kind] = [*kept, *[None] * (len(slots) - len(kept))]
    for slot, tile in enumerate(restock(state, kind, new, rule=rule), start=len(slots) - new):
        state.stalls[kind][slot] = tile


def restock(state: Petz, kind: str, count: int, rule: str) -> list[Any]:
    """Bring new tiles to the market, and announce them."""
    if tiles := draw_tiles(state, kind, count):
        text, names = "New at the market: {tiles:cards}.", tuple([tile.name for tile in tiles])
        state.emit("restock", None, text, rule=rule, cause=state.phase_event, tiles=names)
    return tiles


def draw_tiles(state: Petz, kind: str, count: int) -> list[Any]:
    """Draw tiles for the market; an empty pile is made anew from its discards, but pets never return."""
    pile, tiles = state.piles[kind], []
    for _ in range(count):
        if not pile and kind != "pet":
            state.move_all(state.discards[kind], pile)
            state.shuffle(pile)
        if pile:
            tiles.append(state.cards[state.draw(pile, state.market)])
    return tiles
