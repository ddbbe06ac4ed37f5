"""The log reads as sentences, and they are true."""

import re

import pytest

import petlab
from petlab.games.petz import resolve_pet
from tests.games.petz.tables import events, form, keeper, menu, pet, play, table


@pytest.mark.parametrize("players", [2, 3, 4])
def test_no_sentence_or_move_counts_nothing_or_less(players):
    for seed in range(4):
        game = petlab.play_out(
            petlab.new_game("petz", players=players, seed=seed, disease_needs_card=seed > 0)
        )
        for text in [event.text for event in game.events] + [str(move) for _, move in game.steps]:
            assert not re.search(r"(?<![\d.])(0|-[\d.]+) [a-zV]|\b1 (vegetables|imps)", text), text


def test_food_and_fees_are_told():
    game = play(form(table(phase="shopping", players=4)), "empty the meat stand", "hire the Bodyguard")
    assert events(game, "food")[0].text == "A gets 2 meat."
    assert events(game, "send")[1].text == "B sends 1 imp to the black market, and pays 1 gold from home."


def test_an_empty_potion_shelf_is_told():
    game = play(form(table({"potions": 5}, phase="shopping", players=4)), "visit the hospital")
    assert game.events[-1].text == "No potion is left for A."


def test_example_19_a_mutant_that_costs_gold():
    mutant = pet("Dunguin", "green poop", "purple magic", "green poop", "yellow play", mutations=1)
    game = table(keeper(mutant), phase="business", round=3, customers=["Farmer Troll"])
    game.play(menu(game)[0])
    assert events(game, "sell")[0].text == "A sells Dunguin to Farmer Troll for 8 VP, and pays 1 gold."


def test_a_facility_names_the_pet_that_it_heals():
    sad = pet("Wormie", "green hunger", "green hunger", suffering=1)
    game = table(keeper(sad, permission=1), phase="business", facilities=["Pet Spa"])
    game.play("use Pet Spa on plot 1")
    assert events(game, "facility")[0].text == "A uses Pet Spa, which takes 1 suffering off Wormie."


def test_a_lone_glowie_hits_nobody():
    game = table(keeper(pet("Glowie", "purple magic", "green poop", "yellow magic")))
    assert "no other pet" in events(game, "radiate")[0].text


@pytest.mark.parametrize(
    ("needs", "manure", "cause"),
    [(["disease"] * 3, 0, "3 disease"), (["disease"], 2, "1 disease and 2 manure"), ([], 3, "3 manure")],
)
def test_an_illness_names_only_its_causes(needs, manure, cause):
    log = resolve_pet(needs, manure=manure, disease_needs_card=False).events
    assert f"Pet falls ill from {cause}." in [event.text for event in log]
