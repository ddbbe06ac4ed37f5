"""The heuristic bot plays cards that it has never seen with sense."""

from random import Random

import pytest

import petlab
from petlab.games.petopolis.bot import heuristic
from tests.games.petopolis.test_sentences import STOCK, table


def choice(game):
    return str(heuristic(game.glance(game.decision.seat), Random(0)))


@pytest.mark.parametrize(
    ("kind", "sentence", "made", "parts", "expected"),
    [
        (
            "event",
            "Choose one: steal a rival's pet; or gain a stone.",
            ["play New"],
            {"pets": [[], ["Dragon"]]},
            "steal a rival's pet",
        ),
        ("event", "Choose one: look at a rival's hand; or gain 2 stones.", ["play New"], {}, "gain 2 stones"),
        ("event", "Anyone gains 3 stones.", ["play New"], {}, "choose A"),
        ("event", "Skip anyone.", ["play New"], {}, "choose B"),
        (
            "event",
            "Draw a card, then you may trash one of your pets.",
            ["play New"],
            {"pets": [["Dragon"]]},
            "pass",
        ),
        (
            "event",
            "Look at the top 3 cards and keep one.",
            ["play New"],
            {"top": ["Owl", "Dragon", "Gust"]},
            "keep Dragon",
        ),
        ("event", "If you have a Snake, win the game.", [], {"pets": [["Snake"]]}, "play New"),
        ("defense", "At the start of your turn, a rival gains 2 stones.", [], {"pets": [["New"]]}, "pass"),
        ("defense", "At the start of your turn, gain a stone.", [], {"pets": [["New"]]}, "react with New"),
        ("defense", "Your hand size is 3 lower.", [], {"stones": [3]}, "collect stones"),
        ("defense", "Your hand size is 3 higher.", [], {"stones": [3]}, "lay New"),
    ],
)
def test_the_bot_sees_what_a_sentence_is_worth(kind, sentence, made, parts, expected):
    assert choice(table(kind, sentence, *made, hands=[["New"], ["Hen"]], **parts)) == expected


@pytest.mark.slow
def test_a_planted_strong_card_is_found_strong():
    sentence = "Take 2 mythical cards from each rival, then gain 4 stones, then draw 3 cards."
    deck = STOCK.adding(name="Jackpot", kind="event", count=2, ability=sentence)
    worth = petlab.card_worth(
        "petopolis", ["Jackpot", "Spyglass"], deck=deck, bots="heuristic", games=50
    ).cards
    assert worth.verdict["Jackpot"] == "higher" != worth.verdict["Spyglass"]


@pytest.mark.slow
def test_a_harmful_card_is_left_in_the_hand():
    sentence = "Trash all your pets, then each rival gains 2 stones."
    deck = STOCK.adding(name="Folly", kind="event", count=8, ability=sentence)

    def plays(bots):
        games = [petlab.play_out(petlab.new_game("petopolis", 3, seed, deck=deck), bots) for seed in range(6)]
        return sum(event.kind == "play" and "Folly" in event.text for game in games for event in game.events)

    assert plays("heuristic") == 0 < plays("random")
