from collections import Counter

import pytest

import petlab
from petlab.games.shapeshift.cards import SmallDeckWarning
from tests.games.shapeshift.tables import FOUR, changes, only_cards, table

STOCK = petlab.load_deck("shapeshift")


def cards_of(**options):
    return petlab.new_game("shapeshift", seed=1, **options).variant.cards


@pytest.mark.rule("cards")
def test_the_deck_is_the_rulebooks():
    cards = cards_of()
    assert Counter(card.kind for card in cards) == {"animal": 30, "fantasy": 13, "optional": 37, "action": 20}
    animals = Counter(card.slot for card in cards if card.kind == "animal")
    assert animals == {"legs": 6, "tail": 5, "wings": 3, "torso": 4, "head": 6, "ears": 4, "back": 2}
    optional = Counter(card.slot for card in cards if card.kind == "optional")
    assert optional == {"gender": 5, "age": 8, "size": 8, "form": 10, "material": 6}
    actions = Counter(card.name for card in cards if card.effect)
    assert len(actions) == 15
    twice = {name for name, count in actions.items() if count == 2}
    assert twice == {"Revert", "Mix it up", "New opportunities", "Safety net", "Shield"}
    assert {card.source for card in cards} == {"rulebook"}


@pytest.mark.rule("optional")
@pytest.mark.parametrize(
    ("preset", "size", "missing"),
    [("base", 50, {"form", "age", "horns"}), ("classroom", 87, {"gender", "age"})],
)
def test_presets(preset, size, missing):
    cards = cards_of(cards=preset)
    assert len(cards) == size
    assert not missing & {card.slot for card in cards}


@pytest.mark.rule("creeper")
def test_creepers_are_marked_as_invented():
    added = set(cards_of(creepers=True)) - set(cards_of())
    assert [(card.kind, card.source) for card in added] == [("creeper", "invented")] * 5


@pytest.mark.rule("editing")
def test_a_deck_under_thirty_cards_gets_a_warning(recwarn):
    parts = dict.fromkeys(FOUR, 1)
    petlab.new_game("shapeshift", deck=only_cards(**parts, Revert=26))
    assert SmallDeckWarning not in [warning.category for warning in recwarn]
    with pytest.warns(SmallDeckWarning, match="29 cards"):
        game = petlab.new_game("shapeshift", deck=only_cards(**parts, Revert=25))
    assert "advises at least 30" in game._repr_html_()


@pytest.mark.rule("hopeless-deck")
def test_a_deck_that_can_put_nobody_out_is_refused():
    with pytest.raises(petlab.DeckError, match=r"takes 4 changes.*only 1"):
        petlab.new_game("shapeshift", deck=only_cards(Gender=40))
    sizes = only_cards(Tiny=40)
    with pytest.raises(petlab.DeckError, match="never put anyone out"):
        petlab.new_game("shapeshift", deck=sizes)
    assert petlab.play_out(
        petlab.new_game("shapeshift", seed=1, deck=sizes, stack_counts="each")
    ).outcome.winners


def test_own_hands_need_enough_cards():
    with pytest.raises(petlab.DeckError, match="50 cards are too few"):
        petlab.new_game("shapeshift", 11, cards="base", shared_hand=False)


@pytest.mark.rule("names")
def test_the_rulebooks_other_spellings_are_read():
    assert changes(table(changes=[["Medium", "tuar"], []]))[0] == ["Large", "Taur"]
    assert STOCK.changed("Feral", look=" Tuar")["Feral"].look == "taur"


@pytest.mark.parametrize(
    ("columns", "fault"),
    [
        ({"kind": "action", "text": "Win!"}, "text but no effect"),
        ({"kind": "action", "effect": "swift", "amount": 0}, "from 1 to 9"),
        ({"kind": "action", "effect": "shield", "amount": 2}, "takes no amount"),
        ({"kind": "action", "effect": "shield", "slot": "tail"}, "has no slot"),
        ({"kind": "animal"}, "needs a slot"),
        ({"kind": "animal", "slot": "tail"}, "its species"),
        ({"kind": "animal", "slot": "age"}, "no body part"),
        ({"kind": "animal", "slot": "tail", "look": "yak", "effect": "swap"}, "only an action"),
        ({"kind": "animal", "slot": "tail", "look": "yak", "like": "wood"}, "cannot be drawn like"),
        ({"kind": "animal", "slot": "tail", "look": "yak", "amount": 2}, "takes no amount"),
        ({"kind": "optional", "slot": "form", "look": "blob"}, "anthro, feral or taur"),
        ({"kind": "optional", "slot": "age", "amount": 0}, "other than 0"),
        ({"kind": "optional", "slot": "age", "colour": "red"}, "only a body part"),
    ],
)
def test_a_row_that_cannot_be_played_is_refused(columns, fault):
    with pytest.raises(petlab.DeckError, match=fault):
        STOCK.adding(name="New", **columns)


def test_a_blank_action_does_nothing():
    deck = STOCK.replacing("Swift", STOCK["Swift"].blank())
    assert "Swift has no effect." in [
        event.text for event in table("play Swift", hand=["Swift"], deck=deck).events
    ]
    assert STOCK["Bat wings"].blank() is None


@pytest.mark.parametrize(
    ("position", "fault"),
    [
        ({"changes": [["Horse legs", "Dragon legs"], []]}, "legs slot is taken"),
        ({"changes": [["Revert"], []]}, "is an action"),
        ({"changes": [["Bat wings"], ["Bat wings"]]}, "more copies"),
        ({"changes": [[*FOUR, "Stone"], [], []]}, "cannot start"),
        ({"changes": [[], [*FOUR, "Stone"]]}, "Only one player"),
        ({"changes": [["Stone"], []], "cards": "base"}, "more copies"),
        ({"changes": [["Anthro", "Tiny"], []], "attached": [{"Anthro": "Tiny"}]}, "cannot be attached"),
        ({"attached": [{"Anthro": "Bat wings"}]}, "has no Anthro"),
        ({"gear": [["Swift"]]}, "not gear"),
        ({"gear": [["Shield", "Shield"]]}, "second Shield"),
        ({"gear": [["Mirror"]]}, "needs both"),
        ({"gear": [["Mirror"]], "reflects": [0]}, "another seat"),
        ({"gear": [["Mirror"]], "reflects": [7]}, "another seat"),
        ({"hands": [["Swift"]]}, "shared_hand=False"),
        ({"hand": ["Bat wing"]}, "Did you mean 'Bat wings'"),
    ],
)
def test_an_impossible_scenario_is_refused(position, fault):
    with pytest.raises(petlab.SetupError, match=fault):
        petlab.scenario("shapeshift", **position)
