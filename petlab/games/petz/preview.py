"""What an assignment will do, found by rehearsing it through the game's own rules."""

from collections.abc import Sequence
from typing import NamedTuple

from petlab.engine import Eye, Move, View
from petlab.engine.decisions import Decision
from petlab.engine.events import Event
from petlab.games.petz.assigning import hand_out
from petlab.games.petz.board import Board, shop_position, shop_seen
from petlab.games.petz.care import CARE, careful_move
from petlab.games.petz.evaluation import evaluate_shop
from petlab.games.petz.exhibitions import shop_score
from petlab.games.petz.position import furnish
from petlab.games.petz.resolve import run
from petlab.games.petz.scoring import SELLING_SIZE, match
from petlab.games.petz.state import Gift, Petz, entry_of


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
    keepers = shop.occupied()

    def choose(decision: Decision) -> Move:
        if decision.kind not in CARE:
            return decision.moves[0]
        seen = shop_seen(state, shop, Eye(state, seat))
        return careful_move(decision.kind, decision.moves, decision.about, seen, view.cards, view.options)

    run(evaluate_shop(state, shop), choose)
    pets = {}
    for plot, pet in keepers:
        was = before.plots[plot.index]
        assert was.pet is not None
        events = [event for event in log if event.fields.get("plot") == plot.number and event.kind != "need"]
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
