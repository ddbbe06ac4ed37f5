"""What a group gets at each action space. A move's verb is the stall that it visits."""

from typing import Final, NamedTuple

from petlab.engine import Move, Steps, only
from petlab.games.petz import passives
from petlab.games.petz.cards import COLOURS, ArtifactCard, ExhibitionCard, PetCard, Tile
from petlab.games.petz.menus import shopping as menus
from petlab.games.petz.menus.offers import goods
from petlab.games.petz.scoring import JUDGING_BONUS
from petlab.games.petz.spaces import BLACK_MARKET_FEE
from petlab.games.petz.state import Group, Pet, Petz, Shop

YOUNG_SIZE: Final = 2
OLDER_SIZE: Final = 3


class Stall(NamedTuple):
    """What players call a stall, and the rule that says what happens there."""

    place: str
    rule: str


STALLS: Final = {
    "vegetables": Stall("vegetable stand", rule="buy-food"),
    "mixed": Stall("mixed stand", rule="buy-food"),
    "meat": Stall("meat stand", rule="buy-food"),
    "artifacts": Stall("artifact tent", rule="buy-artifacts"),
    "cage": Stall("cage yard", rule="buy-cage"),
    "addon": Stall("addon stall", rule="buy-addon"),
    "young": Stall("young pets", rule="buy-pet"),
    "older": Stall("older pets", rule="buy-pet"),
    "immigration": Stall("immigration office", rule="immigration"),
    "hospital": Stall("hospital", rule="hospital"),
    "judging": Stall("judges' table", rule="judging"),
    "platform": Stall("platform", rule="platform"),
    "black market": Stall("black market", rule="black-market"),
    "accessory": Stall("accessory shop", rule="buy-accessory"),
    "facility": Stall("facility office", rule="permit"),
    "fortune teller": Stall("Fortune Teller", rule="fortune-teller"),
}


def visit(state: Petz, shop: Shop, group: Group, space: str, move: Move) -> Steps[None]:
    """A group takes an action space, and gets what its stall has to give."""
    stall = move.verb
    sent = take_space(state, shop, group, space, stall)
    match stall:  # the platform gives nothing now: imps wait there for a sale
        case "vegetables" | "mixed" | "meat":
            empty_stand(state, shop, stall, cause=sent)
        case "artifacts":
            yield from take_artifacts(state, shop, cause=sent)
        case "cage" | "addon" | "accessory":
            buy_fitting(state, shop, stall, move.card, cause=sent)
        case "young" | "older":
            buy_pet(state, shop, stall, move.card, cause=sent)
        case "immigration":
            welcome_imps(state, shop, cause=sent)
        case "hospital":
            visit_hospital(state, shop, cause=sent)
        case "judging":
            help_judges(state, shop, cause=sent)
        case "black market":
            yield from visit_black_market(state, shop, move, cause=sent)
        case "facility":
            get_permit(state, shop, cause=sent)
        case "fortune teller":
            yield from visit_fortune_teller(state, shop, cause=sent)


def take_space(state: Petz, shop: Shop, group: Group, space: str, stall: str) -> int:
    """The group's imps stay on the space and its gold is spent; the black market costs gold from home too."""
    state.visitors[space] = shop.seat, group
    if stall == "platform":
        shop.platform += group.imps
    else:
        shop.busy += group.imps
    text = "{seat} sends {group} to the {place}."
    if stall == "black market":
        shop.gold -= BLACK_MARKET_FEE
        text = "{seat} sends {group} to the {place}, " + f"and pays {BLACK_MARKET_FEE} gold from home."
    place, rule = STALLS[stall]
    return state.emit("send", shop.seat, text, rule=rule, cause=state.phase_event, group=group, place=place)


def empty_stand(state: Petz, shop: Shop, stand: str, cause: int) -> None:
    """Take everything on a food stand."""
    vegetables, meat, gold = state.stands[stand]
    state.stands[stand] = (0, 0, 0)
    gain_goods(state, shop, vegetables, meat, gold, rule="buy-food", cause=cause)


def take_artifacts(state: Petz, shop: Shop, cause: int) -> Steps[None]:
    """Take every artifact in the tent."""
    tent = state.stalls["artifacts"]
    while tent:
        yield from gain_artifact(state, shop, tent.pop(0), rule="buy-artifacts", cause=cause)


def buy_fitting(state: Petz, shop: Shop, stall: str, name: str, cause: int) -> None:
    """Take one cage, addon or accessory, and leave a gap where it lay."""
    slots, tile = state.stalls[stall], state.row(name)
    slots[slot_of(name, slots)] = None
    gain_fitting(state, shop, tile, rule=STALLS[stall].rule, cause=cause)


def buy_pet(state: Petz, shop: Shop, stall: str, name: str, cause: int) -> None:
    """Take one young pet, or an older one, which is a size larger."""
    pets = state.stalls[stall]
    size = OLDER_SIZE if stall == "older" else YOUNG_SIZE
    gain_pet(state, shop, pets.pop(slot_of(name, pets)), size, rule="buy-pet", cause=cause)


def slot_of(name: str, slots: list[Tile | None]) -> int:
    """Where on a stall the first tile of that name lies."""
    return [tile.name if tile else None for tile in slots].index(name)


def welcome_imps(state: Petz, shop: Shop, cause: int) -> None:
    """Fetch the new imps who are due, to start work next round."""
    count = arrivals(state, shop)
    shop.waiting -= count
    shop.busy += count
    text = "{seat} welcomes {count:#new imp}." if count else "No imp is waiting for {seat}."
    state.emit("immigrate", shop.seat, text, rule="immigration", cause=cause, count=count)


def arrivals(state: Petz, shop: Shop) -> int:
    """The imps that a visit to immigration would bring now."""
    return max(shop.waiting - max(state.options.immigrants - state.turn, 0), 0)


def visit_hospital(state: Petz, shop: Shop, cause: int) -> None:
    """Get a potion, and fetch all the shop's imps out of hospital."""
    gain_potion(state, shop, rule="hospital", cause=cause)
    discharge(state, shop, shop.hospital, rule="hospital", cause=cause)


def discharge(state: Petz, shop: Shop, most: int, rule: str, cause: int) -> None:
    """Up to that many imps leave hospital, to start work next round."""
    if count := min(most, shop.hospital):
        shop.hospital -= count
        shop.busy += count
        text = "{seat} fetches {count:#imp} from hospital."
        state.emit("discharge", shop.seat, text, rule=rule, cause=cause, count=count)


def help_judges(state: Petz, shop: Shop, cause: int) -> None:
    """Get a bonus in this round's exhibition, if there is one."""
    shop.judging = state.exhibition() is not None
    if shop.judging:
        text = "{seat} gets +{count} in this round's exhibition."
    else:
        text = "{seat} gains nothing, as this round has no exhibition."
    state.emit("judging", shop.seat, text, rule="judging", cause=cause, count=JUDGING_BONUS)


def visit_black_market(state: Petz, shop: Shop, move: Move, cause: int) -> Steps[None]:
    """Hire the Bodyguard, or take one of the lots."""
    if move == menus.HIRE_GUARD:
        shop.bodyguard, state.guard_for_hire = True, False
        state.emit("hire", shop.seat, "{seat} hires the Bodyguard.", rule="bodyguard", cause=cause)
        return
    lots = state.stalls["black market"]
    lot = lots.pop(slot_of(move.card or move.value, lots))  # the move for food has its tile as the value
    if isinstance(lot, ExhibitionCard):
        yield from take_crate(state, shop, lot, cause=cause)
    elif isinstance(lot, ArtifactCard):
        yield from gain_artifact(state, shop, lot, rule="black-market", cause=cause)
    elif isinstance(lot, PetCard):
        gain_pet(state, shop, lot, YOUNG_SIZE, rule="black-market", cause=cause)
    else:
        gain_fitting(state, shop, lot, rule="black-market", cause=cause)


def take_crate(state: Petz, shop: Shop, tile: ExhibitionCard, cause: int) -> Steps[None]:
    """An exhibition tile on the black market stands for the food of any one stand that it shows."""
    state.scrap(tile, state.market)
    move = yield menus.ask_crate(state, shop, tile)
    vegetables, meat = move.value
    gain_goods(state, shop, vegetables, meat, gold=0, rule="black-market", cause=cause)


def get_permit(state: Petz, shop: Shop, cause: int) -> None:
    """From now on, the shop may choose among the facilities that are face up today."""
    shop.permission = len(state.known["facility"])
    text = "{seat} may now choose from {count:#facility/facilities}."
    state.emit("permit", shop.seat, text, rule="permit", cause=cause, count=shop.permission)


def visit_fortune_teller(state: Petz, shop: Shop, cause: int) -> Steps[None]:
    """Borrow a need card of each colour, and peek at one coming exhibition or customer."""
    shop.fortune = True
    state.draw_needs(shop.seat, COLOURS, rule="fortune-teller", cause=cause)
    if state.coming["exhibition"] or state.coming["customer"]:
        move = yield menus.ask_peek(state, shop)
        kind, index = move.value
        tile = state.coming[kind][index - len(state.known[kind])]
        state.show([tile], state.coming[kind], to=only(shop.seat))
        state.emit(
            "peek",
            shop.seat,
            "{seat} foresees the {what} {tile:card}.",
            rule="fortune-teller",
            cause=cause,
            seen_by=only(shop.seat),
            cover="{seat} peeks at a coming {what}.",
            what=kind,
            tile=tile,
        )


def gain_goods(state: Petz, shop: Shop, vegetables: int, meat: int, gold: int, rule: str, cause: int) -> None:
    """New food goes into the freshest chamber."""
    shop.food["vegetables"][0] += vegetables
    shop.food["meat"][0] += meat
    shop.gold += gold
    text, haul = "{seat} gets {haul}.", goods(vegetables, meat, gold)
    state.emit(
        "food",
        shop.seat,
        text,
        rule=rule,
        cause=cause,
        haul=haul,
        vegetables=vegetables,
        meat=meat,
        gold=gold,
    )


def gain_potion(state: Petz, shop: Shop, rule: str, cause: int) -> None:
    """Take a potion, if one is left."""
    if state.potions:
        state.draw(state.potions, shop.potions)
        state.emit("potion", shop.seat, "{seat} gets a potion.", rule=rule, cause=cause)
    else:
        state.emit("no-potion", shop.seat, "No potion is left for {seat}.", rule=rule, cause=cause)


def gain_fitting(state: Petz, shop: Shop, tile: Tile, rule: str, cause: int) -> None:
    """A cage, addon or accessory waits in its crate until shopping is over."""
    shop.crates += (tile,)
    carry_home(state, shop, tile, rule=rule, cause=cause)


def gain_pet(state: Petz, shop: Shop, tile: PetCard, size: int, rule: str, cause: int) -> None:
    """A new pet waits for a cage, and some come with a potion."""
    pet = Pet(tile, size, state.find(tile.name, state.market))
    shop.strays.append(pet)
    bought = carry_home(state, shop, tile, rule=rule, cause=cause)
    if passives.own(state, shop, pet, passives.brings_potion):
        gain_potion(state, shop, rule="skelly", cause=bought)


def gain_artifact(state: Petz, shop: Shop, tile: ArtifactCard, rule: str, cause: int) -> Steps[None]:
    """An artifact works at once: a box comes full, and a book adds to the hand for good."""
    shop.keep((*shop.artifacts, tile))
    bought = carry_home(state, shop, tile, rule=rule, cause=cause)
    if tile.effect == "box":
        shop.boxed += tile.amount
    elif tile.effect == "book":
        move = yield menus.ask_book_colour(state, shop, tile)
        state.draw_needs(shop.seat, (move.value,) * tile.amount, rule="book", cause=bought)


def carry_home(state: Petz, shop: Shop, tile: Tile, rule: str, cause: int) -> int:
    """A tile goes from the market to the shop."""
    state.hand_on(tile, state.market, shop.tiles)
    text = "{seat} gets {card}."
    return state.emit("buy", shop.seat, text, rule=rule, cause=cause, card=tile.name, copy=shop.tiles[-1])
