"""Every stock card, played on one table and checked against its text."""

from collections import Counter

import pytest

import petlab
from petlab.games.petopolis.cards import ATTACKS
from tests.games.petopolis.table import eggs, moves, position, refusing_rule

DECK = petlab.load_deck("petopolis")
TABLE = {
    "hands": [["Dog"], ["Owl", "Lucky Find", "Lucky Find"], ["Kraken", "Owl"]],
    "pets": [["Phoenix"], ["Dragon", "Goat", "Hen"], ["Shark"]],
    "eggs": [[], ["Sloth"], []],
    "stones": [1, 3, 1],
    "top": ["Eagle", "Eagle", "Monkey"],
}


def effects(game, skip=("turn", "scenario", "attack", "play", "use", "react")):
    chain = petlab.reaction_graph(
        game, next(event.id for event in game.events if event.kind in ("play", "use"))
    )
    return [node["text"] for _, node in chain.nodes(data=True) if node["kind"] not in skip]


ACTIONS = {
    "Rockslide": (["trash B's Dragon"], ["B's Dragon is trashed."]),
    "Tidal Wave": (["trash B's Goat", "trash C's Shark"], ["B's Goat is trashed.", "C's Shark is trashed."]),
    "Meteor Shower": (["trash B's Hen", "trash C's Shark"], ["B's Hen is trashed.", "C's Shark is trashed."]),
    "Tempting Treat": (["steal B's Dragon"], ["B's Dragon becomes A's egg."]),
    "Picnic Basket": (["steal B's Hen"], ["B's Hen becomes A's egg."]),
    "Lullaby": (["flip A's Phoenix"], ["A's Phoenix turns back into an egg."]),
    "Cold Snap": (
        ["flip B's Hen", "flip C's Shark"],
        ["B's Hen turns back into an egg.", "C's Shark turns back into an egg."],
    ),
    "Heat Lamp": (["hatch B's egg 1"], ["B's egg hatches early: it is Sloth."]),
    "Homesick": (["return B's egg 1"], ["B's Sloth egg goes back to hand."]),
    "Sticky Paws": (["take C's mythical card"], ["A takes Kraken from C's hand."]),
    "Gust": (["discard B's event card"], ["B discards Lucky Find and Lucky Find."]),
    "Clean Sweep": (["discard B's pet card", "discard C's pet card"], ["B discards Owl.", "C discards Owl."]),
    "Spyglass": (
        [],
        ["A sees B's hand: Lucky Find, Lucky Find and Owl.", "A sees C's hand: Owl and Kraken."],
    ),
    "Time Heist": (["take B's stones"], ["A takes 2 stones from B."]),
    "Time Quake": ([], ["B loses 2 stones.", "C loses 1 stone."]),
    "Lucky Find": ([], ["A gains 3 stones."]),
    "Field Trip": ([], ["A draws Eagle, Eagle and Monkey."]),
    "Cheetah": ([], ["A gains 1 stone."]),
    "Shark": (["trash B's Goat"], ["B's Goat is trashed."]),
    "Eagle": (["steal B's Goat"], ["B's Goat becomes A's egg."]),
    "Hen": (["hatch B's egg 1"], ["B's egg hatches early: it is Sloth."]),
    "Sloth": (["flip B's Dragon"], ["B's Dragon turns back into an egg."]),
    "Kangaroo": (["return B's egg 1"], ["A pays a stone for Kangaroo.", "B's Sloth egg goes back to hand."]),
    "Raccoon": (["take C's mythical card"], ["A pays a stone for Raccoon.", "A takes Kraken from C's hand."]),
    "Goat": (["discard C's pet card"], ["C discards Owl."]),
    "Monkey": (["take C's stones"], ["A takes 1 stone from C."]),
    "Owl": ([], ["A draws Eagle and Eagle."]),
    "Beaver": (["discard B's stones"], ["B loses 2 stones."]),
}

# An event of A's, the answer that B's defender gives, and how that ends.
TRASH, STEAL = ("Rockslide", "trash B's Goat"), ("Tempting Treat", "steal B's Goat")
FLIP, TAKE, HEIST = (
    ("Lullaby", "flip B's Goat"),
    ("Sticky Paws", "take B's pet card"),
    ("Time Heist", "take B's stones"),
)
DEFENSES = {
    "Snake": (TRASH, ["react with Snake", "trash A's Phoenix"], "A's Phoenix is trashed."),
    "Tiger": (STEAL, ["react with Tiger", "steal A's Phoenix"], "A's Phoenix becomes B's egg."),
    "Turtle": (TRASH, ["block with Turtle"], "B's Turtle naps: it is an egg again."),
    "Dog": (STEAL, ["block with Dog"], "B's Dog naps: it is an egg again."),
    "Elephant": (HEIST, ["block with Elephant"], "B pays a stone for Elephant."),
    "Penguin": (FLIP, ["block with Penguin"], "B's Penguin naps: it is an egg again."),
    "Hedgehog": (TAKE, ["block with Hedgehog"], "B's Hedgehog blocks it."),
    "Skunk": (STEAL, ["react with Skunk", "flip A's Phoenix"], "A's Phoenix turns back into an egg."),
    "Octopus": (
        ("Gust", "discard B's pet card"),
        ["react with Octopus", "take A's pet card"],
        "B takes Dog from A's hand.",
    ),
    "Crab": (HEIST, ["react with Crab"], "B takes 1 stone from A."),
    "Goose": (FLIP, ["react with Goose", "trash A's Beaver"], "A's Beaver is trashed."),
    "Rabbit": (TRASH, ["react with Rabbit"], "B draws Eagle and Eagle."),
    "Squirrel": (TAKE, ["react with Squirrel"], "B gains 1 stone."),
    "Rooster": (STEAL, ["react with Rooster", "hatch B's egg 1"], "B's egg hatches early: it is Sloth."),
}


def with_card(zone, seat, name, table=TABLE):
    return table | {zone: [[*cards, name] if at == seat else cards for at, cards in enumerate(table[zone])]}


@pytest.mark.rule("benefit")
@pytest.mark.parametrize("name", ACTIONS)
def test_an_event_or_skill_does_what_it_says(name):
    aims, expected = ACTIONS[name]
    is_event = DECK[name].kind == "event"
    table = with_card("hands" if is_event else "pets", 0, name)
    game = position(
        f"{'play' if is_event else 'use'} {name}", *aims, deck=DECK.changed(name, count=6), **table
    )
    assert effects(game) == expected


@pytest.mark.parametrize("name", DEFENSES)
def test_a_defender_does_what_it_says(name):
    (event, aim), answer, expected = DEFENSES[name]
    table = with_card("pets", 0, "Beaver", with_card("pets", 1, name, with_card("hands", 0, event)))
    assert effects(position(f"play {event}", aim, *answer, **table))[-1] == expected


@pytest.mark.parametrize("name", [card.name for card in DECK if card.kind == "mythical"])
def test_every_mythical_counts_towards_the_win(name):
    assert position(players=7, eggs=[[name]], mythicals_to_win=1).outcome.winners == (0,)


@pytest.mark.parametrize("name", [card.name for card in DECK if card.only == "ordinary"])
def test_ordinary_means_never_a_mythical(name):
    card = DECK[name]
    table = {"hands": [["Lullaby"], ["Kraken"]], "pets": [["Phoenix"], ["Dragon"]]}
    if card.kind == "defense":
        game = position("play Lullaby", "flip B's Dragon", **with_card("pets", 1, name, table))
    else:
        game = position(**with_card("hands" if card.kind == "event" else "pets", 0, name, table))
    assert all(move.card != name for move in game.decision.moves)


def test_the_deck_is_whole_and_every_card_is_tested():
    kinds = Counter(card.kind for card in DECK)
    assert (
        kinds["event"] >= 12 and kinds["skill"] >= 10 and kinds["defense"] >= 10 and kinds["mythical"] == 16
    )
    assert {card.name for card in DECK if card.kind != "mythical"} == {*ACTIONS, *DEFENSES}
    assert {card.effect for card in DECK} >= set(ATTACKS)
    assert all(any(card.answers(attack) and card.trigger != "any" for card in DECK) for attack in ATTACKS)
    assert {card.name for card in DECK if card.source != "invented"} == {"Snake", "Tiger", "Cheetah"}


def test_a_new_card_needs_no_python():
    deck = DECK.adding(name="Guardian", kind="defense", trigger="steal", effect="block", only="mythical")
    assert (
        deck["Guardian"].describe()
        == "When a rival steals your pet, block it if it is aimed at a mythical card."
    )
    table = with_card("pets", 1, "Guardian", with_card("hands", 0, "Tempting Treat"))
    assert position("play Tempting Treat", "steal B's Dragon", deck=deck, **table).decision.kind == "block"
    assert (
        position("play Tempting Treat", "steal B's Goat", deck=deck, **table).decision.kind == "extra-action"
    )


@pytest.mark.parametrize(
    ("columns", "complaint"),
    [
        ({"kind": "skill", "text": "Eats a hat."}, "text but no effect"),
        ({"kind": "defense", "effect": "trash"}, "needs a trigger"),
        ({"kind": "event", "effect": "block"}, "only a defense pet can block"),
        ({"kind": "event", "effect": "trash", "target": "you"}, "can target 'you'"),
        ({"kind": "mythical", "effect": "draw"}, "mythical has no effect"),
    ],
)
def test_a_card_that_cannot_be_played_is_refused(columns, complaint):
    with pytest.raises(petlab.DeckError, match=complaint):
        DECK.adding(name="Odd", **columns)


def test_a_deck_short_of_mythicals_is_refused():
    with pytest.raises(petlab.DeckError, match="7 players need 16 mythicals"):
        petlab.new_game("petopolis", 7, deck=DECK.changed("Yeti", count=0))


@pytest.mark.rule("one-by-one")
def test_a_tidal_wave_is_two_attacks_and_its_text_allows_two_rivals():
    assert DECK["Tidal Wave"].describe() == "Trash 2 of your rivals' ordinary pets."
    table = {"hands": [["Tidal Wave"]], "pets": [[], ["Turtle", "Goat"], ["Hen"]]}
    game = position("play Tidal Wave", "trash B's Goat", "block with Turtle", **table)
    assert moves(game) == ["trash B's Goat", "trash C's Hen"]


@pytest.mark.rule("blind-pick")
def test_a_gust_takes_only_cards_with_the_chosen_back():
    game = position("play Gust", "discard B's mythical card", hands=[["Gust"], ["Kraken", "Owl", "Hen"]])
    assert effects(game) == ["B discards Kraken."]


@pytest.mark.rule("cost")
@pytest.mark.parametrize(
    ("kind", "trigger", "clicks"),
    [
        ("skill", "", ["use Dormouse"]),
        ("defense", "trash", ["play Rockslide", "trash B's Owl", "react with Snake", "trash A's Hen"]),
    ],
)
def test_a_napping_pet_may_flip_itself(kind, trigger, clicks):
    deck = DECK.adding(name="Dormouse", kind=kind, trigger=trigger, effect="flip", target="you", cost="nap")
    assert deck["Dormouse"].describe().endswith("back to an egg. To do so, it naps as an egg.")
    table = {"hands": [["Rockslide"]], "pets": [["Dormouse", "Hen"], ["Snake", "Owl"]]}
    answer = ["react with Dormouse"] if trigger else []
    game = position(*clicks, *answer, "flip A's Dormouse", deck=deck, **table)
    assert eggs(game, 0) == ["Dormouse"]


@pytest.mark.rule("twins")
def test_revenge_takes_the_twin_that_could_still_be_used():
    table = {"pets": [["Shark", "Shark"], ["Snake", "Owl"]], "stones": [1, 0]}
    game = position("use Shark", "trash B's Owl", "react with Snake", "trash A's Shark", **table)
    assert refusing_rule(game, "use Shark") == "skill-once"


@pytest.mark.rule("twins")
def test_you_flip_your_own_used_twin():
    table = {"hands": [["Lullaby"], []], "pets": [["Owl", "Owl"], []], "stones": [2, 0]}
    assert "use Owl" in moves(position("use Owl", "play Lullaby", "flip A's Owl", **table))


@pytest.mark.rule("fresh-stones")
def test_a_fresh_stone_cannot_pay_for_a_block_and_the_log_says_so():
    table = {"hands": [["Tidal Wave"], []], "pets": [[], ["Elephant", "Squirrel", "Owl", "Hen"]]}
    game = position("play Tidal Wave", "trash B's Owl", "react with Squirrel", "trash B's Hen", **table)
    silent = [event.rule for event in game.events if event.kind == "silent" and "Elephant" in event.text]
    assert silent == ["cost", "fresh-stones"]


def test_a_card_that_flips_several_pets_makes_several_eggs():
    deck = DECK.adding(name="Frost", kind="event", effect="flip", amount=2)
    assert deck["Frost"].describe() == "Flip 2 of your rivals' pets back to eggs."
