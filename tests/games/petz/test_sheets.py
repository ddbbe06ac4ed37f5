"""The components, as the sheets give them and as an owner of the box may change them."""

from collections import Counter

import pytest

import petlab
from petlab.games.petz.cards import NEEDS
from tests.games.petz.tables import events, keeper, pet, play, shop, table

DECK = petlab.load_deck("petz")


def test_the_base_box():
    backs = Counter(card.back for card in petlab.new_game("petz", dark_alleys=False).variant.cards)
    box = {"pet": 18, "cage": 11, "addon": 6, "artifact": 10, "customer": 8, "exhibition": 8, "potion": 5}
    assert {back: backs[back] for back in box} == box


@pytest.mark.parametrize(
    ("colour", "counts"),
    [
        ("green", [16, 10, 0, 4, 0, 2]),
        ("red", [3, 3, 4, 12, 0, 2]),
        ("yellow", [2, 2, 12, 0, 4, 4]),
        ("purple", [0, 0, 4, 4, 12, 4]),
    ],
)
def test_the_need_decks(colour, counts):
    deck = {
        card.need: card.count for card in DECK.sheets["needs"] if card.colour == colour and not card.spare
    }
    assert [deck.get(need, 0) for need in NEEDS[:6]] == counts


def test_cages_add_up_and_prices_follow_the_diet():
    for cage in DECK.sheets["cages"]:
        total = cage.strength + cage.antimagic + cage.grazing + cage.absorbing + cage.toys + cage.experimental
        assert total == (2 if cage.printed else 3)
    least = {"carnivore": 3, "herbivore": 2, "omnivore": 1}
    for card in DECK.sheets["pets"]:
        assert [card.price(size) - least[card.diet] for size in (4, 5, 6, 7)] == [0, 1, 2, 3]


@pytest.mark.rule("own-numbers")
def test_invented_numbers_are_marked_and_can_be_replaced():
    for sheet in ("pets", "addons", "accessories", "customers", "facilities"):
        assert {card.source for card in DECK.sheets[sheet]} == {"invented"}
    deck = DECK.changed("Uni", bars="p p, r r g g y", price_4=9, source="publisher")
    uni = pet("Uni", "purple magic", "purple play", "red play", "red poop")
    game = table(keeper(uni), phase="business", round=3, customers=["Warlock"], deck=deck)
    assert events(play(game, "sell Uni in plot 1 to Warlock"), "sell")[0].data["gold"] == 9


@pytest.mark.parametrize(
    ("addon", "feature"),
    [
        ("Extra Bars", "strength"),
        ("Ward Stone", "antimagic"),
        ("Meat Feeder", "meat"),
        ("Bouncy Ball", "toys"),
        ("Hay Rack", "grazing"),
        ("Litter Tray", "absorbing"),
    ],
)
def test_every_addon(addon, feature):
    plot = shop(table(keeper({"cage": "Iron Cage", "addon": addon}), phase="shopping")).plots[0]
    assert getattr(plot.home, feature) == getattr(plot.bare, feature) + 1 and sum(plot.home) == 4


@pytest.mark.parametrize(
    ("name", "columns", "words"),
    [
        ("Uni", {"bars": "GRYB"}, "seven letters"),
        ("Book of Games", {"other_colour": ""}, "two different colours"),
        ("Lollipop", {"colour": "red"}, "only a book"),
        ("green poop", {"colour": ""}, "potion has no colour"),
        ("Magic Show", {"magic": 0}, "nothing scores"),
        ("Paddock", {"printed": True}, "Exactly one cage"),
    ],
)
def test_a_row_that_cannot_be_played_is_refused(name, columns, words):
    with pytest.raises(petlab.PetlabError, match=words):
        petlab.new_game("petz", deck=DECK.changed(name, **columns))


def test_too_few_exhibitions_are_refused():
    with pytest.raises(petlab.PetlabError, match="needs 7 exhibitions, but the deck has 6"):
        petlab.new_game("petz", deck=DECK.changed("Arena", count=0).changed("Freestyle", count=0))
