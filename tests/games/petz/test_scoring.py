"""Exhibitions, customers and the finals."""

import pytest

import petlab
from petlab.games.petz.scoring import Entry, awards, exhibition_score, match
from tests.games.petz.tables import board, events, keeper, pet, table

DECK = petlab.load_deck("petz")


def entry(cards, **tokens):
    return Entry(tuple((DECK[name].back, DECK[name].need) for name in cards.split(", ")), **tokens)


MIXED = entry(
    "red anger, green anger, green hunger, yellow disease, yellow play, purple magic, Potion",
    suffering=1,
    mutations=1,
    manure=2,
)
PLAIN = entry("yellow play, yellow play, purple magic")


@pytest.mark.rule("entry")
@pytest.mark.parametrize(
    ("name", "alone", "with_another"),
    [
        ("Arena", 3, 3),  # example 11
        ("Eating Contest", 1, 1),
        ("Freestyle", 2, 4),
        ("Moody Medley", 10, 10),
        ("Beauty Pageant", 1, 2),
        ("Breeders' Prize", 1, 3),
        ("Children's Day", -2, 1),
        ("Magic Show", 1, 2),
    ],
)
def test_every_exhibition(name, alone, with_another):
    assert exhibition_score(DECK[name], [MIXED]) == alone
    assert exhibition_score(DECK[name], [MIXED, PLAIN], other_manure=1) == with_another


@pytest.mark.rule("exhibition", "small-awards")
@pytest.mark.parametrize(
    ("scores", "points"),
    [
        ([5, 5, 3, 0], [7, 7, 4, 0]),  # example 13
        ([0, 2, 0, 4], [0, 6, 0, 8]),  # example 15
        ([1, 2, 3, 4], [2, 4, 6, 8]),
        ([3, 3, 3, 3], [5, 5, 5, 5]),
        ([9, 0.5, 0.5, -1], [8, 5, 5, 0]),
        ([1, 3, 2], [2, 7, 4]),
        ([1, 2], [2, 6]),
    ],
)
def test_awards(scores, points):
    assert awards(scores) == points


@pytest.mark.rule("exhibition", "entry", "whip", "judging")
@pytest.mark.parametrize(("name", "scores"), [("Magic Show", [0.5, 2, 0]), ("Arena", [0, 0, 0])])
def test_bonuses_alone_enter_only_a_display_exhibition(name, scores):
    escaping = keeper(pet("Drago", "red anger", "purple anger"), imps=0)
    game = table({"artifacts": ["Whip of Obedience"]}, {"judging": True}, escaping, round=2, exhibition=name)
    assert [event.data["score"] for event in events(game, "award")] == scores
    assert [own.reputation for own in board(game).seats] == ([4, 7, 0] if any(scores) else scores)


@pytest.mark.rule("entry")
def test_unmet_needs_count():
    game = table(keeper(pet("Wormie", "green hunger", "green hunger")), round=2, exhibition="Eating Contest")
    assert events(game, "suffering") and events(game, "award", 0)[0].data["score"] == 4


@pytest.mark.rule("match")
def test_examples_17_and_18_matches():
    girl = entry("yellow play, red play, green hunger, red anger", suffering=1, manure=3)
    assert match(DECK["Dungeon Girl"], girl) == 3
    troll = entry("green poop, green poop, red poop, purple magic", suffering=1)
    assert match(DECK["Farmer Troll"], troll) == 5
    assert all(customer.suffering < 0 for customer in DECK.sheets["customers"])


RICH = keeper(
    {
        "pet": "Uni",
        "size": 5,
        "suffering": 1,
        "mutations": 1,
        "accessories": ["Scarf"],
        "addon": "Ward Stone",
    },
    {"cage": "Paddock", "manure": 2},
    gold=5,
    meat=1,
    vegetables=2,
    potions=1,
    bodyguard=True,
    hospital=1,
    platform=1,
    waiting=1,
    artifacts=["Whip of Obedience", "Canned Food", "Lollipop"],
    reputation=100,
)
POOR = {"gold": 3, "waiting": 1}


@pytest.mark.rule("business-final", "display-final", "finals", "win", "achievement")
@pytest.mark.parametrize(
    ("switches", "ranked"),
    [
        ({}, False),
        ({"rules": "published"}, True),
        ({"finals": "ranked"}, True),
        ({"rules": "published", "finals": "points"}, False),
    ],
)
def test_the_finals(switches, ranked):
    game = table(RICH, POOR, phase="finals", round=7, **switches)
    rich, poor = board(game).seats
    assert rich.finals == (2.5 + 3 + 1 + 1 + 1 + 4 - 6, 2 + 1 + 1 + 2 - 1 - 1 - 2)
    assert poor.finals == (-0.5, 0)  # example 21
    assert (rich.reputation, poor.reputation) == (112 if ranked else 108.5, -0.5)
    assert game.outcome.winners == (0,)


@pytest.mark.rule("win", "spoil")
def test_a_tie_is_shared_and_food_ages_before_the_finals():
    game = table({"meat": [0, 3]}, {}, {"reputation": -1}, phase="aging", round=7)
    assert game.outcome.winners == (0, 1)
