from dataclasses import replace

import pytest

from petlab import SetupError
from petlab.analysis.deck_check import check_deck, deal_with
from petlab.bots.seating import play_out
from petlab.engine import Card, GameDefinition, Move, Rule, State
from petlab.engine.game import Game
from petlab.engine.variant import Variant
from petlab.games import find_game

PETOPOLIS = find_game("petopolis")


class Bare(State):
    def set_up(self):
        pass


def take_turn(state):
    """Each card does what its name says. Nobody is ever offered the Dud."""
    state.begin_turn(state.turn % 2, "play")
    moves = [Move("play", card=card.name) for card in state.cards if card.name != "Dud"]
    move = yield state.ask("play", "play", state.active, "Play.", moves)
    while move.card in ("Echo", "Nag"):
        state.emit("echo", "play", None, state.active, "{card} again.", card=move.card)
        if move.card == "Nag":
            yield state.ask("play", "play", state.active, "Again.", [move])
    if move.card == "Crash":
        raise KeyError("no such pile")
    if move.card == "Win":
        state.end([state.active], "won", "play", None, "{seat} wins.")


def checked(*names):
    game = GameDefinition(
        name="toy",
        players=range(2, 3),
        rules=[Rule("play", "Play a card.")],
        cards=[Card(name=name) for name in names],
        state=Bare,
        play=take_turn,
    )
    return check_deck(game, game.stock, games=4, seed=11)


def test_a_card_that_is_never_played_is_found_in_a_playable_deck():
    check = checked("Win", "Dud")
    assert check.is_playable
    assert [(found.kind, found.words) for found in check.findings] == [
        ("never played", "Dud was never played.")
    ]


def test_a_stall_comes_with_a_seed_that_shows_it():
    check = checked("Wait")
    [stall] = check.findings
    assert (stall.kind, stall.games, check.obstacle) == ("stall", 4, "4 of 4 games stalled.")
    variant, bots, seed = stall.trial
    assert play_out(Game(variant, seed), bots).outcome.reason == "turn cap"


@pytest.mark.parametrize("card", ["Echo", "Nag"])
def test_an_endless_chain_is_stopped_and_names_its_card(card):
    check = checked(card)
    assert [(found.kind, found.trial.seed) for found in check.findings] == [("endless", 11)]
    assert card in check.obstacle


def test_rules_that_break_make_a_deck_unplayable():
    assert "no such pile" in checked("Crash").obstacle


def test_player_counts_that_the_deck_cannot_seat_are_listed():
    last = [card.name for card in PETOPOLIS.stock if card.kind == "mythical"][-1]
    check = check_deck(PETOPOLIS, PETOPOLIS.stock.changed(last, count=0), games=1)
    assert list(check.refusals) == [7]
    assert check.is_playable
    assert "mythicals" in check_deck(PETOPOLIS, replace(PETOPOLIS.stock, sheets={"cards": ()})).obstacle


def test_the_batch_turns_on_the_options_that_bring_cards_in():
    mewmew = find_game("mewmew")
    assert "Hurricane" not in {card.name for card in Variant(mewmew).cards}
    assert check_deck(mewmew, mewmew.stock, games=1).left_in_box == []


def test_a_card_to_try_is_a_first_move():
    deck = PETOPOLIS.stock.adding(name="Newt", count=4, kind="skill", effect="draw")
    assert "Newt" in {move.card for move in deal_with(PETOPOLIS, deck, "Newt").decision.moves}
    with pytest.raises(SetupError, match="No game deals Newt"):
        deal_with(PETOPOLIS, deck.changed("Newt", count=0), "Newt")
