"""A round of Dungeon Petz, phase by phase, and the finals that follow the last."""

from collections.abc import Callable, Sequence
from typing import Final

from petlab.engine import Move, Steps
from petlab.games.petz.assigning import assign_needs, draw_needs
from petlab.games.petz.business import do_business
from petlab.games.petz.cards import MAX_SIZE, ExhibitionCard
from petlab.games.petz.chores import set_up_cages
from petlab.games.petz.evaluation import show_and_meet
from petlab.games.petz.housing import house_pets
from petlab.games.petz.market import set_up_round
from petlab.games.petz.scoring import awards, exhibition_bonus, exhibition_score
from petlab.games.petz.shopping import go_shopping
from petlab.games.petz.state import Petz, Phase, Shop, entry_of, offer

LEAVE_BOX: Final = Move("decline", "leave the box as it is")
# The six phases as the rulebook counts them, by the stage with which each begins.
PHASE_NAMES: Final[dict[Phase, str]] = {
    "setup": "Setup",
    "shopping": "Shopping",
    "housing": "Need cards",
    "evaluation": "Showing off",
    "business": "Business",
    "aging": "Aging",
}


def play_phase(state: Petz) -> Steps[None]:
    phase = state.phase
    if phase == "setup":
        text = "Round {round} of {rounds} begins. {seat} goes first."
        state.phase_event = state.begin_turn(
            state.starter, "round", text, round=state.turn + 1, rounds=state.rounds
        )
    elif phase in PHASE_NAMES:
        state.active = state.starter
        state.phase_event = state.emit("phase", "round", None, None, "{name}.", name=PHASE_NAMES[phase])
    stage, following = STAGES[phase]
    yield from stage(state)
    state.phase = "finals" if phase == "aging" and state.turn == state.rounds else following


def show_off(state: Petz) -> Steps[None]:
    # A shop with no pets has nothing to do, unless its shovel can clear manure that the judges would see.
    exhibition = state.exhibition()
    inspected = exhibition and exhibition.scope == "display" and exhibition.manure
    shops = [state.shops[seat] for seat in state.order()]
    shops = [shop for shop in shops if shop.occupied() or (inspected and "shovel" in shop.powers)]
    for shop in shops:
        yield from set_up_cages(state, shop)
    for shop in shops:
        yield from show_and_meet(state, shop)


def shop_score(shop: Shop, exhibition: ExhibitionCard) -> float:
    """What a shop scores in an exhibition, as it stands."""
    entries = [entry_of(plot, pet) for plot, pet in shop.occupied()]
    other_manure = sum([plot.manure for plot in shop.plots if not plot.pet])
    return exhibition_score(
        exhibition, entries, other_manure, exhibition_bonus(shop.judging, shop.powers.get("whip", 0))
    )


def hold_exhibition(state: Petz) -> Steps[None]:
    if exhibition := state.exhibition():
        scores = [shop_score(shop, exhibition) for shop in state.shops]
        for shop, score in zip(state.shops, scores, strict=True):
            shop.score = score
        _award(state, exhibition.name, scores, awards(scores), "exhibition")
    yield from ()


def _award(state: Petz, show: str, scores: Sequence[float], prizes: Sequence[float], rule: str) -> None:
    for seat in state.order():
        score, points, cause = scores[seat], prizes[seat], state.phase_event
        state.shops[seat].reputation += points
        prize = "wins {points:g} VP." if points > 0 else "loses {cost:g} VP." if points else "wins nothing."
        text, cost = "{show}: {seat} scores {score:g}, and " + prize, max(-points, 0)
        state.emit("award", rule, cause, seat, text, show=show, score=score, points=points, cost=cost)


def grown(size: int) -> int:
    """
    >>> [grown(size) for size in range(2, 8)]
    [4, 5, 5, 6, 7, 7]
    """
    return min(size + (2 if size < 4 else 1), MAX_SIZE)


def age(state: Petz) -> Steps[None]:
    for seat in state.order():
        state.active, shop = seat, state.shops[seat]
        for _, pet in shop.occupied():
            if pet.size < MAX_SIZE:
                pet.size = grown(pet.size)
                text = "{seat}'s {pet} grows to size {size}."
                state.emit("grow", "grow", state.phase_event, seat, text, pet=pet.name, size=pet.size)
        if "box" in shop.powers:
            yield from _refill_box(state, shop)
        _age_food(state, shop)
        shop.imps += shop.busy
        shop.busy, shop.used, shop.playing, shop.judging, shop.score = 0, (), (), False, None
        for plot in shop.plots:
            if plot.boosts:
                plot.boosts = ()
                plot.refit()
    state.visitors = {}
    state.emit("home", "imps-home", state.phase_event, None, "The imps come home.")
    if state.turn < state.rounds:
        _pass_start(state)


def _refill_box(state: Petz, shop: Shop) -> Steps[None]:
    box = shop.artifact("box").name
    while shop.boxed < shop.powers["box"] and (foods := [food for food in shop.food if any(shop.food[food])]):
        moves = [*[offer("store", "put {value} in {card}", box, food) for food in foods], LEAVE_BOX]
        move = yield state.ask(
            "store", "box", shop.seat, "Food is about to age. Refill {card}?", moves, card=box
        )
        if move.verb == "decline":
            return
        shop.take_oldest(move.value)
        shop.boxed += 1
        state.emit(
            "store",
            "box",
            state.phase_event,
            shop.seat,
            "{seat} puts {food} in {card}.",
            food=move.value,
            card=box,
        )


def _age_food(state: Petz, shop: Shop) -> None:
    for food, chambers in shop.food.items():
        chambers.insert(0, 0)
        if count := chambers.pop():
            spoiled = "{count} spoiled meat." if food == "meat" else "{count:#spoiled vegetable}."
            text = "{seat} throws out " + spoiled
            state.emit("spoil", "spoil", state.phase_event, shop.seat, text, food=food, count=count)


def _pass_start(state: Petz) -> None:
    onward, rule = state.around((state.starter + 1) % state.players), "pass-start"
    state.starter = onward[0]
    if state.players == 4 and state.turn + 1 == state.rounds and state.options.catch_up_start:
        state.starter, rule = min(onward, key=lambda seat: state.shops[seat].reputation), "catch-up"
    text = (
        "{seat} trails, and so will start the last round." if rule == "catch-up" else "{seat} will go first."
    )
    state.emit("starter", rule, state.phase_event, state.starter, text)


def business_score(shop: Shop) -> float:
    goods = sum(map(sum, shop.food.values())) + shop.boxed + len(shop.potions) + shop.bodyguard
    away = shop.hospital + shop.platform + shop.waiting
    return shop.gold / 2 + goods + sum([artifact.worth for artifact in shop.artifacts]) - 2 * away


def display_score(shop: Shop) -> float:
    score = len(shop.crates)
    for plot in shop.plots:
        score += bool(plot.cage) + bool(plot.addon) - plot.manure
        if pet := plot.pet:
            score += 2 + len(pet.accessories) - pet.suffering - pet.mutations
    return score


def hold_finals(state: Petz) -> Steps[None]:
    state.phase_event = state.emit("phase", "finals", None, None, "The two final exhibitions.")
    for name, rule, judge in (
        ("Business final", "business-final", business_score),
        ("Display final", "display-final", display_score),
    ):
        scores = prizes = [judge(shop) for shop in state.shops]
        if state.options.ranks_finals:
            prizes = [prize + min(score, 0) for prize, score in zip(awards(scores), scores, strict=True)]
        for shop, score in zip(state.shops, scores, strict=True):
            shop.finals += (score,)
        _award(state, name, scores, prizes, rule)
    best = max(shop.reputation for shop in state.shops)
    winners = [shop.seat for shop in state.shops if shop.reputation == best]
    text = "{winners:seats} " + ("wins" if len(winners) == 1 else "share the win") + " with {points:g} VP!"
    yield from ()
    state.end(winners, "reputation", "win", state.phase_event, text, points=best)


STAGES: Final[dict[Phase, tuple[Callable[[Petz], Steps[None]], Phase]]] = {
    "setup": (set_up_round, "shopping"),
    "shopping": (go_shopping, "housing"),
    "housing": (house_pets, "needs"),
    "needs": (draw_needs, "assign"),
    "assign": (assign_needs, "evaluation"),
    "evaluation": (show_off, "exhibition"),
    "exhibition": (hold_exhibition, "business"),
    "business": (do_business, "aging"),
    "aging": (age, "setup"),
    "finals": (hold_finals, "finals"),
}
