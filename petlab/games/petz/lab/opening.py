"""Takes one seat's shop from a game, as that seat sees it."""

from collections import Counter
from dataclasses import replace
from typing import Any

from petlab.engine import Move, SetupError, View
from petlab.engine.errors import shorten
from petlab.engine.game import Game
from petlab.engine.playout import Redeal
from petlab.games.petz.board import shop_position
from petlab.games.petz.cards import COLOURS
from petlab.games.petz.lab.shops import LabShop
from petlab.games.petz.lab.story import Story, tell
from petlab.games.petz.position import PHASES, PetzPosition, ShopPosition
from petlab.games.petz.state import Shop

ASSIGN = PHASES.index("assign")


def from_game(game: Game, seat: int | None = None, round: int | None = None) -> LabShop:
    """A seat's shop now, or as it gave out its cards in an earlier round. By default, the deciding seat's.

    Once this round's needs are being met, the shop is taken from just before, with the cards that it gave.
    """
    return _shop_and_moves(game, seat, round)[0]


def as_played(game: Game, seat: int, round: int) -> tuple[Story, str]:
    """How a seat met its pets' needs in a round, with the choices that it really made.

    Also the step at which it is still choosing, if any. From there on, the story is only a guess.
    """
    shop, moves = _shop_and_moves(game, seat, round)
    story = tell(shop, None, moves, keeper=game.names[seat])
    return story, next((choice.step for choice in story.choices[len(moves) :]), "")


def _shop_and_moves(game: Game, seat: int | None, round: int | None) -> tuple[LabShop, list[Move]]:
    """The shop, and all the moves that its keeper has made since giving out the cards."""
    if not isinstance(game, Game) or game.definition.name != "petz":
        what = game.definition.title if isinstance(game, Game) else shorten(game)
        raise SetupError(f"The need lab opens a game of Dungeon Petz, not {what}.")
    seat = (game.decision.seat if game.decision else 0) if seat is None else seat
    now = view = game.view(seat)
    if not isinstance(view.seat, int):
        raise SetupError("The need lab shows one shop, so name its seat by number.")
    if round is not None and round not in range(1, game.turn + 1):
        raise SetupError(f"This game has reached round {game.turn}, so it has no round {shorten(round)}.")
    seat, round = view.seat, round or game.turn
    start, position, then = game.start.position, None, game
    if round < game.turn or PHASES.index(now.board.phase) > ASSIGN:
        then = _at_assignment(game, round)
        view = then.view(seat)
        if (view.turn, view.board.phase) != (round, "assign"):
            if isinstance(start, PetzPosition) and (start.round, start.phase) == (round, "evaluation"):
                position = start.shops[seat] if seat < len(start.shops) else ShopPosition()
            elif round < game.turn:
                raise SetupError(f"No need cards were given in round {round} of this game.")
            else:
                view = now
    board = view.board
    if position is None:
        position = shop_position(board.seats[seat])
        assigned = _given(now, view, round) if board.phase == "assign" else []
        cards = [*(position.hand or ()), *board.seats[seat].potions]
    else:
        assigned = [plot.assigned for plot in position.plots or ()]
        seen = game.at(0).view(seat).board.seats[seat]
        hand = [face.name for face in seen.hand] if position.hand is None else position.hand
        cards = [*hand, *[card for cards in assigned for card in cards], *seen.potions[: position.potions]]
    if not any(plot.pet for plot in position.plots or ()):
        raise SetupError(f"{now.names[seat]} has no pet in a cage in round {round}.")
    shop = LabShop(game.variant, position.model_copy(update={"potions": 0, "permission": 0, "bought": []}))
    shop = shop.altered(
        plots=[plot.model_copy(update={"assigned": []}) for plot in position.plots or ()],
        hand=cards,
        imps=Shop(seat, game.options).imps if position.imps is None else position.imps,
        exhibition=board.exhibition or "",
        customer=next(iter(board.customers), ""),
    )
    discards = tuple(name for colour in COLOURS for name in board.discards[colour])
    shop = replace(shop, discards=discards, piles=dict(board.decks))
    if board.phase == "assign" or any(assigned):
        shop = _with_draw(shop, view)
    later = [step for step in game.steps[len(then.steps) :] if not isinstance(step, Redeal)]
    moves = [move for mover, move in later if mover == seat and move.verb not in ("give", "confirm")]
    return shop.assign(assigned), moves


def _at_assignment(game: Game, round: int) -> Game:
    """The game as that round's cards were first in hand, or as near after as it stopped."""
    then = game.at(0)
    for step in game.steps:
        state: Any = then.state
        if (state.turn, PHASES.index(state.phase)) >= (round, ASSIGN):
            break
        if isinstance(step, Redeal):
            then = then.redeal(*step)
        else:
            then.apply(*step)
    return then


def _given(now: View, then: View, round: int) -> list[list[str]]:
    """By plot, the cards that the seat gave in a round, or has picked so far."""
    assert isinstance(now.seat, int)
    plots = then.board.seats[now.seat].plots
    assigned: list[list[str]] = [[] for _ in plots]
    if now.turn == round and now.decision and now.decision.seat == now.seat:
        for gift in now.decision.about.get("plan", ()):
            assigned[gift.plot].append(gift.card)
    gifts = [
        event for event in now.events[len(then.events) :] if (event.kind, event.seat) == ("assign", now.seat)
    ]
    for index, event in zip([index for index, plot in enumerate(plots) if plot.pet], gifts, strict=False):
        assigned[index] = list(event.data["given"])
    return assigned


def _with_draw(shop: LabShop, view: View) -> LabShop:
    """Part the cards into those held before the draw and those drawn, which are known again as unseen."""
    draws = [
        event for event in view.events if (event.kind, event.rule, event.seat) == ("draw", "draw", view.seat)
    ]
    held = Counter(shop.cards)
    latest = list((Counter(draws[-1].data["cards"] if draws else ()) & held).elements())
    spare = list((held - Counter(latest)).elements())[::-1]
    drawn = [
        card
        for cards in shop.blind([*latest, *[card for card in spare if shop.card(card).colour]])
        for card in cards
    ]
    back = Counter(shop.card(card).back for card in drawn)
    piles = {colour: count + back[colour] for colour, count in (shop.piles or {}).items()}
    return replace(
        shop.altered(hand=list((held - Counter(drawn)).elements())), drawn=tuple(drawn), piles=piles
    )
