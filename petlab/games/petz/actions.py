"""What each action space offers, and what a group gets there. A move's verb is the stall that it visits."""

from typing import Any, Final

from petlab.engine import Move, Steps, only
from petlab.games.petz.cards import COLOURS, ArtifactCard, ExhibitionCard, PetCard
from petlab.games.petz.market import food_offers
from petlab.games.petz.scoring import JUDGING_BONUS
from petlab.games.petz.state import Group, Pet, Petz, Shop, goods, offer

BLACK_MARKET_FEE: Final = 1
HIRE_GUARD: Final = Move("black market", "hire the Bodyguard")
PLAIN_ERRANDS: Final = {
    space: Move(space, words)
    for space, words in {
        "vegetables": "empty the vegetable stand",
        "mixed": "empty the mixed stand",
        "meat": "empty the meat stand",
        "artifacts": "take the artifacts",
        "immigration": "fetch new imps",
        "hospital": "visit the hospital",
        "judging": "help the judges",
        "platform": "climb the platform",
        "facility": "get a facility permit",
        "fortune teller": "visit the Fortune Teller",
    }.items()
}
_PICKS: Final = {
    "cage": "take {card}",
    "addon": "take {card}",
    "accessory": "take {card}",
    "young": "buy {card}",
    "older": "buy the older {card}",
    "black market": "buy {card} on the black market",
}
_RULES: Final = {
    **dict.fromkeys(("vegetables", "mixed", "meat"), "buy-food"),
    **dict.fromkeys(("young", "older"), "buy-pet"),
    **{stall: f"buy-{stall}" for stall in ("artifacts", "cage", "addon", "accessory")},
    **{stall: stall for stall in ("immigration", "hospital", "judging", "platform")},
    "black market": "black-market",
    "facility": "permit",
    "fortune teller": "fortune-teller",
}
PLACES: Final = {
    "vegetables": "vegetable stand",
    "mixed": "mixed stand",
    "meat": "meat stand",
    "artifacts": "artifact tent",
    "cage": "cage yard",
    "addon": "addon stall",
    "young": "young pets",
    "older": "older pets",
    "immigration": "immigration office",
    "hospital": "hospital",
    "judging": "judges' table",
    "platform": "platform",
    "black market": "black market",
    "accessory": "accessory shop",
    "facility": "facility office",
    "fortune teller": "Fortune Teller",
}


def pick(stall: str, tile: Any) -> Move:
    """The move that takes one tile from a stall."""
    if type(tile) is ExhibitionCard:
        return offer(stall, "buy food on the black market", "", tile.name)
    return offer(stall, _PICKS[stall], tile.name)


def errands(state: Petz, stall: str) -> list[Move]:
    if stall in PLAIN_ERRANDS:
        return [PLAIN_ERRANDS[stall]]
    moves = list({tile.name: pick(stall, tile) for tile in state.stalls[stall] if tile}.values())
    return [*moves, HIRE_GUARD] if stall == "black market" and state.guard_for_hire else moves


def arrivals(state: Petz, shop: Shop) -> int:
    """The imps that a visit to immigration would bring now."""
    return max(shop.waiting - max(state.options.immigrants - state.turn, 0), 0)


def act(state: Petz, shop: Shop, group: Group, space: str, move: Move) -> Steps[None]:
    stall, seat, rule = move.verb, shop.seat, _RULES[move.verb]
    state.visitors[space] = seat, group
    if stall == "platform":
        shop.platform += group.imps
    else:
        shop.busy += group.imps
    text = "{seat} sends {group} to the {place}."
    if stall == "black market":
        shop.gold -= BLACK_MARKET_FEE
        text = f"{text[:-1]}, and pays {BLACK_MARKET_FEE} gold from home."
    cause = state.emit("send", rule, state.phase_event, seat, text, group=group, place=PLACES[stall])

    if stall in state.stands:
        stock, state.stands[stall] = state.stands[stall], (0, 0, 0)
        _take_food(state, shop, *stock, rule, cause)
    elif stall == "artifacts":
        while state.stalls[stall]:
            yield from _acquire(state, shop, state.stalls[stall].pop(0), rule, cause)
    elif stall == "black market":
        yield from _black_market(state, shop, move, cause)
    elif stall in _PICKS:
        slots = state.stalls[stall]
        slot = next(index for index, tile in enumerate(slots) if tile and tile.name == move.card)
        tile, slots[slot] = slots[slot], None
        if isinstance(tile, PetCard):
            del slots[slot]
        yield from _acquire(state, shop, tile, rule, cause, size=3 if stall == "older" else 2)
    elif stall == "immigration":
        count = arrivals(state, shop)
        shop.waiting -= count
        shop.busy += count
        text = "{seat} welcomes {count:#new imp}." if count else "No imp is waiting for {seat}."
        state.emit("immigrate", rule, cause, seat, text, count=count)
    elif stall == "hospital":
        take_potion(state, shop, rule, cause)
        discharge(state, shop, shop.hospital, rule, cause)
    elif stall == "judging":
        shop.judging = state.exhibition() is not None
        text = "{seat} gets +{count} in this round's exhibition."
        idle = "{seat} gains nothing, as this round has no exhibition."
        state.emit("judging", rule, cause, seat, text if shop.judging else idle, count=JUDGING_BONUS)
    elif stall == "facility":
        shop.permission = len(state.known["facility"])
        text = "{seat} may now choose from {count:#facility/facilities}."
        state.emit("permit", rule, cause, seat, text, count=shop.permission)
    elif stall == "fortune teller":
        yield from _tell_fortune(state, shop, cause)


def _take_food(state: Petz, shop: Shop, vegetables: int, meat: int, gold: int, rule: str, cause: int) -> None:
    shop.food["vegetables"][0] += vegetables
    shop.food["meat"][0] += meat
    shop.gold += gold
    text, haul = "{seat} gets {haul}.", goods(vegetables, meat, gold)
    state.emit("food", rule, cause, shop.seat, text, haul=haul, vegetables=vegetables, meat=meat, gold=gold)


def take_potion(state: Petz, shop: Shop, rule: str, cause: int) -> None:
    if state.potions:
        state.draw(state.potions, shop.potions)
        state.emit("potion", rule, cause, shop.seat, "{seat} gets a potion.")
    else:
        state.emit("no-potion", rule, cause, shop.seat, "No potion is left for {seat}.")


def discharge(state: Petz, shop: Shop, most: int, rule: str, cause: int) -> None:
    if count := min(most, shop.hospital):
        shop.hospital -= count
        shop.busy += count
        state.emit(
            "discharge", rule, cause, shop.seat, "{seat} fetches {count:#imp} from hospital.", count=count
        )


def _acquire(state: Petz, shop: Shop, tile: Any, rule: str, cause: int, size: int = 2) -> Steps[None]:
    state.hand_on(tile, state.market, shop.tiles)
    if isinstance(tile, PetCard):
        shop.strays.append(Pet(tile, size))
    elif isinstance(tile, ArtifactCard):
        shop.keep((*shop.artifacts, tile))
        shop.boxed += tile.amount if tile.effect == "box" else 0
    else:
        shop.crates += (tile,)
    got = state.emit("buy", rule, cause, shop.seat, "{seat} gets {card}.", card=tile.name)
    if isinstance(tile, PetCard) and tile.ability == "potion":
        take_potion(state, shop, "skelly", got)
    elif isinstance(tile, ArtifactCard) and tile.effect == "book":
        moves = [
            offer("read", "read about {value} needs", "", colour)
            for colour in (tile.colour, tile.other_colour)
        ]
        prompt = "{card} gives you one more need card to choose from, for good. Which colour?"
        move = yield state.ask("book", "book", shop.seat, prompt, moves, card=tile.name)
        state.draw_needs(shop.seat, (move.value,) * tile.amount, "book", got)


def _black_market(state: Petz, shop: Shop, move: Move, cause: int) -> Steps[None]:
    if move == HIRE_GUARD:
        shop.bodyguard, state.guard_for_hire = True, False
        state.emit("hire", "bodyguard", cause, shop.seat, "{seat} hires the Bodyguard.")
        return
    lots = state.stalls["black market"]
    tile = lots.pop([lot.name for lot in lots].index(move.card or move.value))
    if not isinstance(tile, ExhibitionCard):
        yield from _acquire(state, shop, tile, "black-market", cause)
        return
    state.scrap(tile, state.market)
    moves = [
        offer("food", "take {haul}", "", food, haul=goods(*food))
        for food in dict.fromkeys(food_offers(tile).values())
    ]
    vegetables, meat = (
        yield state.ask("crate", "black-market", shop.seat, "Pick one crate of food.", moves)
    ).value
    _take_food(state, shop, vegetables, meat, 0, "black-market", cause)


def peek(kind: str, index: int) -> Move:
    """The move that looks at a face-down tile, counted from the start of its row."""
    return offer("peek", "peek at {kind} {number}", "", (kind, index), kind=kind, number=index + 1)


def _tell_fortune(state: Petz, shop: Shop, cause: int) -> Steps[None]:
    shop.fortune = True
    state.draw_needs(shop.seat, COLOURS, "fortune-teller", cause)
    moves = [
        peek(kind, len(state.known[kind]) + place)
        for kind in ("exhibition", "customer")
        for place in range(len(state.coming[kind]))
    ]
    if moves:
        prompt = "Which face-down tile does the Fortune Teller show you?"
        kind, index = (yield state.ask("peek", "fortune-teller", shop.seat, prompt, moves)).value
        tile, seer = state.coming[kind][index - len(state.known[kind])], only(shop.seat)
        state.show([tile], state.coming[kind], seer)
        text, cover = "{seat} foresees the {what} {tile:card}.", "{seat} peeks at a coming {what}."
        state.emit("peek", "fortune-teller", cause, shop.seat, text, seer, cover, what=kind, tile=tile)
