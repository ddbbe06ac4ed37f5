"""Laying out a game, and the first phase of each round: new tiles, food, income and stock."""

from typing import Any, Final

from petlab.engine import Steps
from petlab.games.petz.cards import COLOURS, FACILITIES, ExhibitionCard
from petlab.games.petz.spaces import blocked_spaces
from petlab.games.petz.state import Petz, goods

BLACK_MARKET: Final = ("exhibition", "cage", "addon", "artifact", "accessory", "accessory", "pet")
_LEAVINGS: Final = {"meat": (0, 1, 0), "vegetable": (1, 0, 0), "gold": (0, 0, 1), "nothing": (0, 0, 0)}


def blocked(state: Petz) -> tuple[str, ...]:
    return blocked_spaces(state.players, state.options.dark_alleys, state.neutral_steps)


def deal(state: Petz) -> None:
    for pile in state.piles.values():
        state.shuffle(pile)
    lay_out(state)
    for seat in range(state.players):
        state.draw_needs(seat, COLOURS, "start", None)


def lay_out(state: Petz) -> None:
    """Deal what lasts the whole game: the face-down rows and the black market."""
    for kind, count in row_lengths(state).items():
        for _ in range(min(count, len(state.piles[kind]))):
            state.draw(state.piles[kind], state.coming[kind])
    if state.options.dark_alleys:
        state.stalls["black market"] = [tile for kind in BLACK_MARKET for tile in _deal(state, kind, 1)]
        state.guard_for_hire = not any(shop.bodyguard for shop in state.shops)


def row_lengths(state: Petz) -> dict[str, int]:
    return {"exhibition": state.rounds - 1, "customer": state.rounds - 1, "facility": FACILITIES}


def _deal(state: Petz, kind: str, count: int) -> list[Any]:
    pile, tiles = state.piles[kind], []
    for _ in range(count):
        if not pile and kind != "pet":
            state.move_all(state.discards[kind], pile)
            state.shuffle(pile)
        if pile:
            tiles.append(state.cards[state.draw(pile, state.market)])
    return tiles


def _restock(state: Petz, kind: str, count: int, rule: str) -> list[Any]:
    if tiles := _deal(state, kind, count):
        names = tuple([tile.name for tile in tiles])
        state.emit("restock", rule, state.phase_event, None, "New at the market: {tiles:cards}.", tiles=names)
    return tiles


def set_up_round(state: Petz) -> Steps[None]:
    reveal_tiles(state)
    if state.options.neutrals_move_first:
        _move_neutrals(state)
    if "facility" not in blocked(state):
        turn_up(state, "facility", len(state.known["facility"]) + 1)
    stock_food(state)
    _pay_income(state)
    if not state.options.neutrals_move_first:
        _move_neutrals(state)
    stock_stalls(state, opening=not state.opened)
    yield from ()  # a phase like the others, though it has nothing to ask


def reveal_tiles(state: Petz) -> None:
    turn_up(state, "exhibition", state.turn)
    turn_up(state, "customer", state.turn + (state.turn + 2 >= state.rounds))


def turn_up(state: Petz, kind: str, count: int) -> None:
    """Turn up a row's tiles from the left, until that many show."""
    coming, known = state.coming[kind], state.known[kind]
    while coming and len(known) < count:
        state.move(coming[0], coming, known)
        rule, text = "facility-row" if kind == "facility" else "reveal", "A new {what} turns up: {tile:card}."
        state.emit("reveal", rule, state.phase_event, None, text, what=kind, tile=known[-1])


def _move_neutrals(state: Petz) -> None:
    if state.turn > 1 and state.players < 4:
        state.neutral_steps += 1
        state.emit("neutrals", "neutrals-move", state.phase_event, None, "The neutral imps move on.")


def food_offers(tile: ExhibitionCard | None) -> dict[str, tuple[int, int]]:
    """The vegetables and meat of each stand, as an exhibition tile or the first round has them."""
    if tile is None:
        return {"vegetables": (2, 0), "mixed": (1, 1), "meat": (0, 2)}
    mixed = tile.mixed_vegetables, tile.mixed_meat
    return {"vegetables": (tile.vegetable_stand, 0), "mixed": mixed, "meat": (0, tile.meat_stand)}


def stock_food(state: Petz) -> None:
    closed = blocked(state)
    for stand, (vegetables, meat) in food_offers(state.exhibition()).items():
        if stand == "mixed":
            vegetables = max(vegetables - ("green dummy" in closed), 0)
            meat = max(meat - ("red dummy" in closed), 0)
        state.stands[stand] = (0, 0, 0) if stand in closed else (vegetables, meat, 0)
    state.emit("restock", "restock-food", state.phase_event, None, "The food stands are filled afresh.")


def _pay_income(state: Petz) -> None:
    for place, seat in enumerate(state.order()):
        count = 1 if place < (2 if state.players == 4 else 1) else 2
        state.shops[seat].gold += count
        state.emit("income", "income", state.phase_event, seat, "{seat} earns {count} gold.", count=count)


def stock_stalls(state: Petz, opening: bool) -> None:
    closed, stalls = blocked(state), state.stalls
    state.opened = True
    fewer_cages = "cage 1" in closed or "cage 2" in closed
    _shift(state, "cage", 1, 2 + opening - fewer_cages, "restock-cages")
    if opening or "addon" not in closed:
        _shift(state, "addon", 1, 1 + opening, "restock-addons")
    _age_market_pets(state, closed)
    if opening:
        stalls["older"] = _restock(state, "pet", 1, "opening-market")
    stalls["young"] = _restock(state, "pet", 3 - ("young 1" in closed or "young 2" in closed), "restock-pets")
    for artifact in stalls["artifacts"]:
        state.scrap(artifact, state.market)
    stalls["artifacts"] = []
    stalls["artifacts"] = _restock(state, "artifact", 0 if "artifacts" in closed else 2, "restock-artifacts")
    if state.options.dark_alleys:
        _shift(state, "accessory", 2, 3 if opening else int("accessory" not in closed), "restock-accessories")


def _shift(state: Petz, kind: str, keep: int, new: int, rule: str) -> None:
    """Drop the top tile, move the lowest leftovers up, and deal new ones below them."""
    top, *lower = slots = state.stalls[kind]
    left = [tile for tile in lower if tile]
    for tile in (top, *left[:-keep]):
        if tile:
            state.scrap(tile, state.market)
    kept = left[-keep:]
    state.stalls[kind] = [*kept, *[None] * (len(slots) - len(kept))]
    for slot, tile in enumerate(_restock(state, kind, new, rule), len(slots) - new):
        state.stalls[kind][slot] = tile


def _age_market_pets(state: Petz, closed: tuple[str, ...]) -> None:
    stalls, cause = state.stalls, state.phase_event
    while stalls["older"]:
        pet = stalls["older"].pop(0)
        state.scrap(pet, state.market)
        leaves = "nothing" if "meat" in closed else pet.leaves
        (vegetables, meat, gold), more = state.stands["meat"], _LEAVINGS[leaves]
        state.stands["meat"] = vegetables + more[0], meat + more[1], gold + more[2]
        text = "Nobody bought {pet}, which leaves the market."
        if any(more):
            text += " The meat stand gains {gain}."
        elif "meat" in closed:
            text += " The meat stand is blocked, and stays empty."
        state.emit("retire", "unsold-pets", cause, None, text, pet=pet.name, gain=goods(*more))
    stalls["older"], stalls["young"] = stalls["young"], []
    if "older" in closed and stalls["older"]:
        pet = stalls["older"].pop(0)
        state.scrap(pet, state.market)
        state.emit("retire", "blocked-stock", cause, None, "A neutral imp takes {pet} away.", pet=pet.name)
