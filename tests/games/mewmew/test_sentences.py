"""Cards and house rules that are written as sentences, each played on a small table."""

from random import Random

import pytest

import petlab
from petlab.display.scene import Scene
from petlab.engine.timeline import Timeline
from petlab.games.mewmew import GAME

STOCK = petlab.load_deck("mewmew")
HANDS = [
    ["New", "Tree Mouse", "Tree Bear"],
    ["Fire Rabbit", "Fire Wolf", "Fire Elephant"],
    ["Water Rabbit", "Water Wolf", "Water Cat"],
]
MOUSE_RULE = "When you play a Mouse, the next player draws a card."


def deck_with(sentence, count=1):
    return STOCK.adding(name="New", kind="special", count=count, ability=sentence)


def table(sentence, *moves, **parts):
    deck = deck_with(sentence)
    assert deck["New"].describe() == sentence
    parts = {"hands": HANDS, "sanctuary": ["Tree Fox"], "players": len(parts.get("hands", HANDS))} | parts
    return petlab.scenario("mewmew", deck=deck, moves=moves, **parts)


def sizes(game):
    return [len(hand) for hand in game.state.hands]


def asked(game):
    return game.decision.seat, game.decision.prompt


@pytest.mark.rule("sentence-card", "skipped")
def test_a_skip_leaves_the_same_card_to_beat():
    game = table("Skip the next player.", "play New")
    assert asked(game) == (2, "Beat Tree 5.")
    assert game.events[-2].text == "B misses a turn."


@pytest.mark.rule("skipped")
def test_a_skip_in_a_duel_wins_the_lead():
    assert asked(table("Skip the next player.", "play New", hands=HANDS[:2])) == (0, "Play any card.")


def test_play_is_reversed_and_the_next_player_is_the_other_neighbour():
    assert asked(table("Reverse the direction of play.", "play New"))[0] == 2
    game = table("Reverse the direction of play, then the next player draws a card.", "play New")
    assert sizes(game) == [2, 3, 4]


def test_the_next_player_draws_and_is_skipped():
    game = table("The next player draws 2 cards, then skip the next player.", "play New")
    assert (sizes(game), game.decision.seat) == ([2, 5, 3], 2)


def test_a_house_rule_fires_for_a_mouse_and_is_cited():
    game = table("Do nothing.", "play Tree Mouse", sanctuary=[], house_rules=[MOUSE_RULE])
    assert sizes(game) == [2, 4, 3]
    played, rule, drew = game.events[-4:-1]
    assert (rule.cause, drew.cause, rule.rule, drew.rule) == (played.id, rule.id, "house-rule", "house-rule")
    assert sizes(table("Do nothing.", "play Tree Bear", house_rules=[MOUSE_RULE])) == [2, 3, 3]


def test_a_hand_that_an_ability_empties_goes_out():
    game = table("Discard 2 cards.", "play New", "discard Tree Mouse", "discard Tree Bear", calls="auto")
    assert game.outcome.winners == (0,)


def test_a_gift_is_seen_by_two_and_leaves_a_call_due():
    game = table("Give a card to a rival.", "play New", "choose C", "give Tree Mouse")
    told = [next(one.text for one in game.view(seat).events if one.kind == "gift") for seat in (1, 2)]
    assert told == ["A card goes from A to C.", "Tree Mouse goes from A to C."]
    assert "A calls MewMew" in map(str, game.side_moves)


def test_a_special_with_a_trigger_stays_in_play_and_is_drawn_at_every_step():
    sentence = "When a rival plays an Elephant, they draw a card."
    game = table(sentence, "play New", "play Fire Elephant", "react with New")
    assert sizes(game) == [2, 3, 3] and game.view(1).board.seats[0].in_play == ("New",)
    timeline = Timeline(game)
    assert sentence in [Scene(timeline.view(at, 2)).html for at in range(len(timeline.frames))][-1]


def test_a_passive_refuses_a_card_and_says_why():
    rule = "You cannot go out with a special."
    game = table("Do nothing.", hands=[["New"], *HANDS[1:]], house_rules=[rule])
    with pytest.raises(petlab.IllegalMove, match=f"By house rule 1: {rule}"):
        game.play("play New")


def test_an_animal_does_what_it_says_when_it_is_played():
    deck = STOCK.changed("Tree Bear", ability="call for fire")
    assert deck["Tree Bear"].describe() == "Rank 7, Tree. Call for Fire."
    game = petlab.scenario("mewmew", deck=deck, hands=[HANDS[0][1:], HANDS[1]], moves=["play Tree Bear"])
    assert game.decision.prompt == "Play any Fire animal."


def test_a_special_needs_a_sentence():
    with pytest.raises(petlab.PetlabError, match="needs a sentence"):
        STOCK.adding(name="New", kind="special")


@pytest.mark.parametrize(
    ("sentence", "best"),
    [
        ("Discard 2 cards.", "play New"),
        ("Draw 3 cards.", "draw a card"),
        ("Each rival discards 2 cards.", "draw a card"),
    ],
)
def test_the_bot_plays_a_good_card_and_draws_rather_than_play_a_harmful_one(sentence, best):
    game = table(sentence, sanctuary=["Energy Tiger"])
    assert str(GAME.heuristic(game.view(0), Random(0))) == best


def test_the_bot_aims_at_whoever_is_about_to_go_out():
    game = table("A rival draws 2 cards.", "play New", hands=[*HANDS[:2], ["Water Cat"]])
    assert str(GAME.heuristic(game.view(0), Random(0))) == "choose C"


@pytest.mark.slow
def test_a_planted_strong_card_wins_games():
    def wins(sentence):
        parts = {"deck": deck_with(sentence), "hands": [[*HANDS[0], "Fire Cat", "Fire Fox"]], "hand_size": 5}
        games = (petlab.scenario("mewmew", players=3, seed=seed, **parts) for seed in range(60))
        return sum(petlab.play_out(game, "heuristic").outcome.winners == (0,) for game in games)

    assert wins("Discard 2 cards, then each rival draws 2 cards.") > 2 * wins("Do nothing.")
