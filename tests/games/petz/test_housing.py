"""The third phase: cages, pets, accessories, and drawing and assigning need cards."""

from collections import Counter

import pytest

import petlab
from tests.games.petz.tables import board, events, idle, keeper, menu, play, shop, table, to_round


def colours(game, seat=0):
    return Counter(face.back for face in shop(game, seat).hand)


@pytest.mark.rule("install", "scrap")
def test_a_new_cage_keeps_the_plots_pet_manure_and_addon():
    plot = {"pet": "Uni", "addon": "Ward Stone", "manure": 2}
    game = table(keeper(plot, bought=["Strongroom", "Paddock", "Extra Bars"]), phase="housing")
    play(game, "put Strongroom on plot 1", "throw Paddock away", "put Extra Bars on plot 2")
    first, second, *_ = shop(game).plots
    assert (first.cage, first.home[:2], first.manure, first.pet.name) == ("Strongroom", (3, 1), 2, "Uni")
    assert (second.addon, second.home.strength, shop(game).crates) == ("Extra Bars", 0, ())
    with pytest.raises(petlab.IllegalMove, match="no cage"):
        game.play("put Uni in plot 2")


@pytest.mark.rule("house")
def test_tokens_move_with_a_pet_and_manure_stays():
    plots = {"pet": "Uni", "suffering": 1, "mutations": 1, "manure": 2}, {"pet": "Drago"}
    game = play(table(keeper(*plots), phase="housing"), "put Uni in plot 2", "put Drago in plot 1")
    seen = [
        (plot.pet.name, plot.pet.suffering, plot.pet.mutations, plot.manure) for plot in shop(game).plots[:2]
    ]
    assert seen == [("Drago", 0, 0, 2), ("Uni", 1, 1, 0)]


@pytest.mark.rule("no-cage")
@pytest.mark.parametrize(("move", "lost"), [("put Drago in plot 1", "Uni"), ("let Drago go", "Drago")])
def test_a_pet_without_a_cage_is_lost(move, lost):
    game = play(table(keeper({"pet": "Uni"}, bought=["Drago"], reputation=20), phase="housing"), move)
    assert [event.data["pet"] for event in events(game, "lost")] == [lost]
    assert shop(game).reputation == 18


@pytest.mark.rule("accessories")
def test_an_accessory_is_one_more_bar():
    game = table(
        keeper({"pet": "Wormie", "accessories": ["Scarf"]}, bought=["Top Hat", "Scarf"]), phase="housing"
    )
    play(game, "keep Wormie in plot 1", "put Top Hat on Wormie in plot 1")
    assert colours(game) == {"green": 4, "red": 1, "yellow": 1, "purple": 2}
    assert (shop(game).plots[0].pet.size, shop(game).crates) == (2, ("Scarf",))


@pytest.mark.rule("draw", "assign")
def test_example_7_the_hand_before_and_after_assigning():
    game = table(keeper({"pet": "Birdie", "size": 5}), phase="needs")  # 1 green, 2 purple and 2 yellow bars
    assert colours(game) == {"red": 1, "green": 2, "purple": 3, "yellow": 3}
    red = next(face.name for face in shop(game).hand if face.back == "red")
    with pytest.raises(petlab.IllegalMove, match="no open red bar"):
        game.play(f"give Birdie {red}")
    idle(game, lambda game: events(game, "assign"))
    assert set(colours(game).values()) == {1}


@pytest.mark.rule("assign", "evaluate")
def test_assigned_cards_stay_hidden_until_that_shop_is_evaluated():
    first = keeper({"pet": "Wormie"}, hand=["green hunger"] * 3, vegetables=2)
    second = keeper({"pet": "Uni"}, hand=["yellow disease", "purple disease"])
    game = table(first, second, phase="assign")
    play(game, "confirm these needs", "give Uni yellow disease", "confirm these needs")
    assert game.decision.kind == "feed"
    assert [face.name for face in game.view(1).board.seats[0].plots[0].cards] == ["green hunger"] * 2
    assert game.view(0).board.seats[1].plots[0].cards == ((None, "purple"), (None, "yellow"))
    assert "yellow disease" not in str(game.view(0).to_dict())


@pytest.mark.rule("potion", "discard-needs")
def test_a_potion_stands_in_and_costs_a_card_of_that_colour():
    hand = ["yellow play", "yellow disease", "purple magic", "purple anger"]
    game = table(keeper({"pet": "Uni"}, hand=hand, potions=1), phase="assign")
    play(game, "give Uni Potion for yellow", "give Uni purple magic", "confirm these needs")
    assert menu(game) == ["discard yellow play", "discard yellow disease"]
    to_round(play(game, "discard yellow disease"), 2)
    assert [face.name for face in shop(game).hand] == ["yellow play", "purple anger"]
    assert (board(game).potions, shop(game).plots[0].pet.suffering) == (5, 0)
    assert board(game).discards["purple"] == ("purple magic",)


@pytest.mark.rule("crystal-ball")
def test_the_crystal_ball_swaps_three_at_most():
    hand = ["green poop", "red anger", "yellow disease", "purple disease"]
    top = ["green hunger", "red play", "yellow magic"]
    game = table({"hand": hand, "artifacts": ["Crystal Ball"]}, phase="needs", top=top)
    play(game, "swap green poop", "swap red anger", "swap yellow disease")
    assert [face.name for face in shop(game).hand] == [*top, "purple disease"]
    assert game.decision.kind != "swap"


@pytest.mark.rule("empty-deck")
def test_an_empty_deck_is_rebuilt_and_then_spares_stand_in():
    deck = petlab.load_deck("petz")
    for name, count in (("green hunger", 0), ("green anger", 0), ("green disease", 0), ("green poop", 4)):
        deck = deck.changed(name, count=count)
    game = table(keeper({"pet": "Wormie", "size": 4, "cage": "Meadow Pen"}), phase="needs", deck=deck)
    assert [face.name for face in shop(game).hand if face.back == "green"] == ["green poop"] * 3 + [
        "spare green hunger"
    ]
    idle(game, lambda game: game.turn == 2 and game.decision.kind in ("assign", "confirm"))
    assert events(game, "reshuffle") and colours(game)["green"] == 5
