"""The deck, the deal, and beating the top card."""

from collections import Counter

import pytest

import petlab
from tests.games.mewmew.tables import hand, leader, menu, play, playable, refusing_rule, sizes, table

SPECIES = ["Mouse", "Rabbit", "Cat", "Monkey", "Fox", "Wolf", "Bear", "Lion", "Tiger", "Elephant"]
ELEMENTS = ["Tree", "Fire", "Water", "Energy"]
ANIMALS = [f"{element} {species}" for species in SPECIES for element in ELEMENTS]  # weakest first


@pytest.mark.rule("deck", "animals", "special-elements", "edition")
def test_the_deck():
    cards = petlab.new_game("mewmew").variant.cards
    standard = {"animal": 40, "stampede": 4, "trap": 4, "shield": 4, "woof": 2}
    assert Counter(card.kind for card in cards) == standard
    assert [card.name for card in cards[:40]] == ANIMALS
    assert [card.element.title() for card in cards[40:] if card.element] == ELEMENTS
    special = petlab.new_game("mewmew", special_edition=True).variant.cards
    assert Counter(card.kind for card in special) == standard | {"crossing": 2, "hurricane": 2, "scratch": 2}


@pytest.mark.rule("deal", "players")
@pytest.mark.parametrize(
    ("players", "options", "each", "wild"),
    [(4, {}, 7, 26), (7, {}, 7, 5), (8, {"decks": 2}, 7, 52), (8, {"hand_size": 5}, 5, 14)],
)
def test_the_deal(players, options, each, wild):
    game = petlab.new_game("mewmew", players, seed=1, **options)
    assert sizes(game) == [each] * players
    assert game.view(None).board.wild == wild


def test_eight_players_are_told_of_the_second_deck():
    with pytest.raises(petlab.DeckError, match="'decks'"):
        petlab.new_game("mewmew", 8)


@pytest.mark.rule("opening", "lead", "turn")
def test_the_first_player_opens_with_any_card_and_nobody_cuts_in_before():
    for seed in range(10):
        game = petlab.new_game("mewmew", 4, seed, starting_seat=2)
        assert (game.decision.seat, game.turn) == (2, 1)
        assert playable(game) == hand(game, 2)
        assert "draw a card" not in menu(game)
        assert not game.side_moves
    assert play(table(["Tree Fox", "Fire Fox", "Water Fox"]), "play Tree Fox").decision.seat == 1


@pytest.mark.rule("stronger", "elements", "mouse", "elephant-on-elephant")
@pytest.mark.parametrize("top", ANIMALS)
def test_what_beats_each_animal(top):
    beating = ANIMALS[:4] if "Elephant" in top else ANIMALS[ANIMALS.index(top) + 1 :]
    assert playable(table(ANIMALS, ["Trap"], on=top, players=2)) == set(beating)


@pytest.mark.rule("elements", "elephant-on-elephant")
@pytest.mark.parametrize(
    ("top", "card", "rule"),
    [("Water Fox", "Fire Fox", "elements"), ("Tree Elephant", "Energy Elephant", "elephant-on-elephant")],
)
def test_an_equal_rank_is_refused_by_its_rule(top, card, rule):
    assert refusing_rule(table([card, "Tree Rabbit"], on=top), f"play {card}") == rule


def test_a_stronger_elephant_by_its_switch():
    game = table(ANIMALS, ["Trap"], on="Fire Elephant", players=2, elephant_on_elephant=True)
    assert playable(game) == {*ANIMALS[:4], "Water Elephant", "Energy Elephant"}


@pytest.mark.parametrize(
    ("top", "card", "rule"),
    [
        ("Fire Fox", "Tree Fox", "elements"),
        ("Fire Fox", "Energy Monkey", "stronger"),
        ("Energy Elephant", "Energy Tiger", "mouse"),
        ("Tree Elephant", "Fire Elephant", "elephant-on-elephant"),
        ("Water Stampede", "Fire Tiger", "stampede-lock"),
        ("Water Stampede", "Fire Stampede", "lock"),
        ("Fire Fox", "Woof", "woof-alone"),
    ],
)
def test_a_refusal_names_its_rule(top, card, rule):
    assert refusing_rule(table([card, "Trap"], on=top), f"play {card}") == rule


@pytest.mark.rule("after-mouse")
def test_a_mouse_on_an_elephant_needs_rank_two():
    hands = ["Tree Mouse", "Tree Fox", "Fire Fox"], ["Energy Mouse", "Tree Rabbit"]
    assert playable(play(table(*hands, on="Energy Elephant"), "play Tree Mouse")) == {"Tree Rabbit"}
    assert playable(play(table(*hands), "play Tree Mouse")) == {"Energy Mouse", "Tree Rabbit"}


@pytest.mark.rule("speak", "speak-free")
@pytest.mark.parametrize(
    ("card", "cry"),
    [("Fire Cat", "Gato"), ("Water Cat", "Mèo"), ("Tree Lion", "Roar"), ("Fire Tiger", "Roar")],
)
def test_an_animal_is_called_out(card, cry):
    game = play(table([card, "Trap", "Shield"]), f"play {card}")
    assert f"A plays {card}: “{cry}!”" in [event.text for event in game.events]


@pytest.mark.rule("draw")
def test_a_drawn_card_is_kept_and_secret():
    game = play(table(["Tree Cat", "Fire Cat"], on="Fire Fox", top=["Energy Lion"]), "draw a card")
    assert "Energy Lion" in hand(game, 0)
    assert game.decision.seat == 1
    assert "Energy Lion" not in str(game.view(1).to_dict())


@pytest.mark.rule("must-play", "specials")
def test_only_an_animal_that_fits_forces_a_play():
    assert refusing_rule(table(["Tree Lion", "Trap"], on="Fire Fox"), "draw a card") == "must-play"
    game = table(["Tree Lion", "Trap", "Shield", "Woof", "Fire Stampede"], on="Fire Elephant")
    assert menu(game) == {"play Trap", "play Shield", "play Woof", "play Fire Stampede", "draw a card"}


@pytest.mark.rule("reset", "full-circle")
def test_a_full_circle_gives_the_lead_back():
    game = table(["Energy Tiger", "Tree Mouse", "Tree Cat"], players=4, clockwise=False)
    play(game, "play Energy Tiger", "draw a card", "draw a card")
    assert leader(game) is None
    game.play("draw a card")
    assert (leader(game), playable(game)) == (0, {"Tree Mouse", "Tree Cat"})
    assert play(game, "play Tree Cat").decision.seat == 3


def test_a_play_starts_the_circle_again():
    game = table(["Tree Cat", "Fire Cat"], ["Tree Lion", "Tree Mouse", "Fire Mouse"], on="Fire Fox")
    play(game, "draw a card", "play Tree Lion", "draw a card")
    assert (leader(game), game.decision.seat) == (None, 0)


@pytest.mark.rule("empty-wild")
def test_an_empty_wild_is_remade_from_all_but_the_last_play():
    deck = petlab.load_deck("mewmew")
    used = [
        "Tree Lion",
        "Tree Cat",
        "Fire Cat",
        "Tree Rabbit",
        "Fire Rabbit",
        "Tree Wolf",
        "Fire Wolf",
        "Fire Fox",
    ]
    for card in deck:
        deck = deck.changed(card.name, count=int(card.name in used))
    hands = used[:3], used[3:5], used[5:7]
    game = table(*hands, on="Fire Fox", deck=deck, decks=1, hand_size=2)
    play(game, "play Tree Lion", "draw a card")
    assert "Fire Fox" in hand(game, 1)
    assert game.view(None).board.sanctuary == ("Tree Lion",)
    game.play("draw a card")
    assert (sizes(game), leader(game)) == ([2, 3, 2], 0)


def test_the_turn_cap_ends_a_game_with_no_winner():
    assert petlab.play_out(petlab.new_game("mewmew", 7, seed=1, turn_cap=2)).outcome == ((), "turn cap")


def test_a_new_animal_needs_no_python():
    deck = petlab.load_deck("mewmew").adding(name="Ant", kind="animal", rank=1, element="tree", trait="tiny")
    game = table(["Ant", "Tree Fox"], on="Fire Elephant", deck=deck)
    assert playable(game) == {"Ant"}
    assert (
        playable(
            table(["Ant", "Tree Fox"], on="Fire Elephant", deck=deck.replacing("Ant", deck["Ant"].blank()))
        )
        == set()
    )


@pytest.mark.parametrize(
    ("columns", "complaint"),
    [
        ({"kind": "animal", "element": "fire"}, "needs a rank"),
        ({"kind": "animal", "rank": 3}, "needs an element"),
        ({"kind": "stampede"}, "needs an element"),
        ({"kind": "trap", "rank": 3}, "only an animal has a rank"),
        ({"kind": "woof", "element": "fire"}, "has an element"),
    ],
)
def test_a_card_that_cannot_be_played_is_refused(columns, complaint):
    with pytest.raises(petlab.DeckError, match=complaint):
        petlab.load_deck("mewmew").adding(name="Oddity", **columns)


@pytest.mark.parametrize(
    ("position", "complaint"),
    [
        ({"hands": [[], ["Trap"]]}, "has won already"),
        ({"hands": [["Tree Cat"], ["Tree Cat"]]}, "more copies"),
        ({"hands": [["Scratch"], ["Trap"]]}, "more copies"),
        ({"sanctuary": ["Trap"]}, "one play"),
        ({"sanctuary": ["Woof", "Tree Cat", "Fire Cat"]}, "one element"),
        ({"called": [0]}, "exactly one card"),
        ({"players": 7, "cleared": ANIMALS[:6]}, "Too few cards"),
    ],
)
def test_an_impossible_scenario_is_refused(position, complaint):
    with pytest.raises(petlab.SetupError, match=complaint):
        petlab.scenario("mewmew", **position)
