"""What an assignment will do, found by rehearsing it through the game's own rules."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from petlab.engine import View
from petlab.engine.events import Event
from petlab.games.petz.assigning import hand_out
from petlab.games.petz.board import Board, shop_position
from petlab.games.petz.evaluation import evaluate_shop
from petlab.games.petz.exhibitions import shop_score
from petlab.games.petz.position import furnish
from petlab.games.petz.resolve import run
from petlab.games.petz.scoring import SELLING_SIZE, match
from petlab.games.petz.state import Gift, Petz, entry_of
from petlab.games.petz.weighing import rehearsed_answer


class Forecast(NamedTuple):
    """What one pet's round adds."""

    suffering: int
    manure: int
    mutations: int
    hospital: int
    lost: bool
    matches: dict[str, int]  # by customer of this round, if the pet can be sold
    story: tuple[str, ...]


class Preview(NamedTuple):
    pets: dict[int, Forecast]  # by plot, from 0
    exhibition: float | None
    imps_left: int


def preview(view: View, seat: int, plan: Sequence[Gift]) -> Preview:
    """The round of a shop whose keeper is careful, with the cards given so far. It reads only the view."""
    table: Board = view.board
    log: list[Event] = []
    state = Petz(view.variant, 0, view.variant.wording._replace(seats=view.names), log)
    state.set_up()
    shop, before = state.shops[seat], table.seats[seat]
    furnish(state, shop, shop_position(before))
    hand_out(state, shop, plan)
    keepers, state.active = shop.occupied(), seat
    powers = view.variant.abilities
    if powers.house or any(view.cards[name].has_sentence for name in powers.by_name):
        _set_the_rest(state, view, seat)
    run(evaluate_shop(state, shop), partial(rehearsed_answer, state))
    pets = {}
    for plot, pet in keepers:
        was = before.plots[plot.index]
        assert was.pet is not None
        own = [event for event in log if event.seat == seat and event.kind != "need"]
        events = [event for event in own if event.fields.get("plot") == plot.number]
        buyers = table.customers if plot.pet and pet.size >= SELLING_SIZE else ()
        pets[plot.index] = Forecast(
            pet.suffering - was.pet.suffering,
            plot.manure - was.manure,
            pet.mutations - was.pet.mutations,
            sum([event.fields["count"] for event in events if event.kind == "hospital"]),
            plot.pet is None,
            {name: match(view.cards[name], entry_of(plot, pet)) for name in buyers},
            tuple([event.text for event in events]),
        )
    score = shop_score(shop, view.cards[table.exhibition]) if table.exhibition else None
    return Preview(pets, score, shop.imps)


def _set_the_rest(state: Petz, view: View, seat: int) -> None:
    """Sentences may read the rivals' shops and the round, and some have had their one use."""
    powers, state.turn = view.variant.abilities, view.turn
    for shop, seen in zip(state.shops, view.board.seats, strict=True):
        if shop.seat != seat:
            bare = seen._replace(hand=(), plots=tuple([plot._replace(cards=()) for plot in seen.plots]))
            furnish(state, shop, shop_position(bare))
    for kind, names in view.board.rows.items():
        for name in names[: view.board.face_up[kind]]:
            state.place(name, state.piles[kind], state.known[kind])
    powers.listen(state)
    used = {
        (event.seat, event.data.get("card") or event.data.get("sentence"))
        for event in view.events
        if event.kind in ("react", "house rule")
    }
    for shop in state.shops:
        held = [(powers.by_name.get(pet.name), pet.card) for pet in shop.pets()]
        for power, card in (*held, *[(rule, None) for rule in powers.house]):
            told_as = power and (str(power.ability) if power.house else power.name)
            if power and power.ability.limit == "game" and (shop.seat, told_as) in used:
                state.listener.note_use(powers.words.use(state, shop.seat, power, card))
