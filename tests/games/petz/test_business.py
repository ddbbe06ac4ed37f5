"""Selling, facilities, the last jobs, and aging."""

import pytest

import petlab
from tests.games.petz.tables import events, keeper, menu, pet, play, shop, table, to_round

UNI = pet("Uni", "yellow play", "purple magic", "green poop", "yellow magic")  # the Warlock's match is 5
DUNGUIN = pet("Dunguin", "green poop", "purple magic", "green poop", "yellow play")  # and here it is 3
SELL_UNI = "sell Uni in plot 1 to Warlock"


def business(*shops, **more):
    return table(*shops, **{"phase": "business", "round": 3, "customers": ["Warlock"], **more})


def sale(game):
    data = events(game, "sell")[-1].data
    return data["points"], data["gold"]


@pytest.mark.rule("sell")
def test_each_player_may_sell_one_pet_to_a_customer():
    rival = keeper(pet("Ghosty", "purple magic", "yellow magic", "purple magic", "green poop"))
    game = play(business(keeper(UNI, DUNGUIN), rival), SELL_UNI)
    assert (sale(game), shop(game).reputation, shop(game).gold, shop(game).plots[0].pet) == (
        (10, 2),
        10,
        5,
        None,
    )
    assert menu(game) == ["sell Ghosty in plot 1 to Warlock", "sell no more"]


@pytest.mark.rule("sell", "match", "platform-sale")
def test_refused_sales_say_why():
    small, dull = (
        pet("Ghosty", "purple magic", "yellow magic"),
        pet("Wormie", *["green hunger"] * 3, "yellow poop"),
    )
    game = business(keeper(UNI, small, dull))
    for move, rule in (
        ("sell Ghosty in plot 2 to Warlock", "sell"),
        ("sell Wormie in plot 3 to Warlock", "match"),
        (SELL_UNI + " from the platform", "platform-sale"),
    ):
        with pytest.raises(petlab.IllegalMove) as error:
            game.play(move)
        assert error.value.rule == rule


@pytest.mark.rule("platform-sale")
def test_the_platform_triples_once_a_round():
    game = business(keeper(UNI, DUNGUIN, platform=2, imps=0), round=7, customers=["Warlock", "Farmer Troll"])
    game.play(SELL_UNI + " from the platform")
    assert (sale(game)[0], shop(game).platform, shop(game).imps) == (15, 1, 0)
    assert menu(game) == ["sell Dunguin in plot 2 to Farmer Troll", "sell no more"]


@pytest.mark.rule("mutant-fee")
def test_example_19_a_mutants_price():
    assert sale(play(business(keeper({**UNI, "mutations": 1}, gold=0)), SELL_UNI))[1] == 0
    mutant = {**DUNGUIN, "mutations": 1}
    assert sale(play(business(keeper(mutant, gold=1)), "sell Dunguin in plot 1 to Warlock"))[1] == -1
    assert business(keeper(mutant, gold=0)).decision.kind != "sell"


@pytest.mark.rule("sell")
def test_an_accessory_is_sold_with_its_pet():
    dressed = {**UNI, "accessories": ["Top Hat"], "assigned": [*UNI["assigned"], "purple magic"]}
    game = play(business(keeper(dressed)), SELL_UNI)
    assert sale(game) == (14, 3) and not game.state.shops[0].tiles


@pytest.mark.rule("use-facility")
@pytest.mark.parametrize(
    ("name", "where", "read", "expected"),
    [
        ("Counting House", "", lambda own: own.gold, 2 + 2),  # with the next round's income
        ("Kitchen Garden", "", lambda own: own.vegetables, (0, 2, 0)),
        ("Smokehouse", "", lambda own: own.meat, (0, 2)),
        ("Compost Works", " on plot 1", lambda own: own.plots[0].manure, 1),
        ("Pet Spa", " on plot 1", lambda own: own.plots[0].pet.suffering, 1),
        ("Imp Clinic", "", lambda own: (own.hospital, own.imps), (1, 2)),
    ],
)
def test_every_facility(name, where, read, expected):
    own = keeper({**UNI, "manure": 3, "suffering": 2}, permission=1, imps=0, gold=0, hospital=3)
    game = business(own, round=2, customers=[], facilities=[name])
    assert menu(game) == [f"use {name}{where}", "use no facility"]
    assert read(shop(to_round(play(game, menu(game)[0]), 3))) == expected


@pytest.mark.rule("clean", "odd-jobs")
def test_imps_clean_empty_cages_or_earn_gold():
    game = table(keeper({**UNI, "manure": 3}, {"manure": 2}, {"manure": 1}, imps=3), phase="business")
    play(game, "clean up to 2 manure")
    assert menu(game) == ["clear plot 2", "clear plot 3"]
    play(game, "clear plot 3", "do odd jobs for gold")
    assert [plot.manure for plot in shop(game).plots] == [3, 1, 0, 0]
    assert shop(game).gold == 3 + 2


@pytest.mark.rule("employee", "odd-jobs")
def test_the_employee_cleans_double_but_earns_one():
    game = table(keeper({"manure": 4}, imps=2, artifacts=["Employee of the Month"]), phase="business")
    game.play("clean up to 4 manure")
    assert (shop(game).plots[0].manure, shop(game).gold) == (0, 3 + 1)


@pytest.mark.rule("grow")
@pytest.mark.parametrize(("size", "grown"), [(2, 4), (3, 5), (4, 5), (5, 6), (6, 7), (7, 7)])
def test_growth(size, grown):
    assert shop(table(keeper({"pet": "Uni", "size": size}), phase="aging")).plots[0].pet.size == grown


@pytest.mark.rule("spoil")
@pytest.mark.parametrize(
    ("switches", "rounds"), [({}, (3, 2)), ({"shelf_life": (2, 1)}, (2, 1)), ({"shelf_life": "4/3"}, (4, 3))]
)
def test_how_many_rounds_food_serves(switches, rounds):
    game = table({"vegetables": 1, "meat": 1}, phase="shopping", **switches)
    stocks = [shop(to_round(game, number)) for number in range(1, 6)]
    assert (sum(sum(own.vegetables) for own in stocks), sum(sum(own.meat) for own in stocks)) == rounds


@pytest.mark.rule("box")
def test_an_empty_box_saves_one_food():
    game = table({"artifacts": ["Magic Box"], "boxed": 0, "meat": [1, 1]}, phase="aging")
    game.play("put meat in Magic Box")
    assert (shop(game).boxed, shop(game).meat) == (1, (0, 1))
    assert shop(to_round(game, 5)).boxed == 1
