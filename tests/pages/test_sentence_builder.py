"""Writing a card's sentence or a house rule on a page, and trying the card."""

import re
from html import unescape
from random import Random

import pytest

import petlab
from petlab.abilities.composing import compose
from petlab.analysis.card_trials import card_trial
from petlab.games import find_game, game_names
from petlab.pages.balance.page import BalancePage
from petlab.pages.window import Click, Window
from petlab.pages.workshop.editor import card_ideas
from petlab.pages.workshop.page import WorkshopPage

WITH_WORDS = [name for name in game_names() if find_game(name).words]


def editing(card, game="petopolis"):
    page = WorkshopPage(Window(), game)
    page.handle(Click(act="edit", value=card))
    return page


def type_in(page, **cells):
    page.handle(Click(act="type", fields={f"cell-{name}": text for name, text in cells.items()}))


def menu(page):
    found = re.findall(r'data-put="([^"]*)" data-key="put:([^"]*)"', page.html)
    return {unescape(words): unescape(result) for result, words in found}


def test_a_sentence_is_built_from_menus_alone():
    page = editing("Rockslide")
    for words in ("Build one from menus", "trash", "a rival's", "pet", ", then", "draw", "2", "cards"):
        type_in(page, ability=menu(page)[words])
    assert "trash" not in menu(page) and "cell-effect" not in page.html
    page.handle(Click(act="keep"))
    assert page.deck["Rockslide"].describe() == "Trash a rival's pet, then draw 2 cards."


def test_a_half_typed_word_is_completed_and_a_wrong_one_is_marked_and_replaced():
    page = editing("Rockslide")
    type_in(page, ability="dra")
    assert menu(page)["draw"] == "Draw " and "<mark>" not in page.html
    type_in(page, ability="Trash a rival's <b>, then draw a card")
    assert "<mark>&lt;</mark>" in page.html
    type_in(page, ability="Trash a rival's dog then draw a card")
    assert "<mark>dog</mark>" in page.html
    assert menu(page)["pet"] == "Trash a rival's pet then draw a card"


def test_the_menus_follow_the_kind_and_a_misfit_says_why():
    page = editing("Rockslide")
    type_in(page, ability=" ")
    assert "when this pet hatches" not in menu(page)
    type_in(page, kind="defense")
    assert "when this pet hatches" in menu(page)


def test_erasing_a_sentence_brings_the_keywords_back():
    page = editing("Snake")
    type_in(page, ability=menu(page)["Start from what it does now"])
    assert page.draft.card.ability and not page.draft.faults
    type_in(page, ability="")
    assert page.draft.card == page.deck["Snake"]


@pytest.mark.parametrize(
    ("card", "change", "cleared"),
    [
        ("Heat Lamp", {"effect": "draw"}, ["target"]),
        ("Heat Lamp", {"effect": "steal"}, ["target"]),
        ("Snake", {"kind": "event"}, ["trigger"]),
        ("Rockslide", {"effect": "steal"}, []),
    ],
)
def test_a_change_clears_what_it_made_stale_and_says_so(card, change, cleared):
    page = editing(card)
    type_in(page, **change)
    assert (page.draft.faults, page.draft.cleared) == ({}, cleared)
    assert ("no longer applies" in page.html) is bool(cleared)


@pytest.mark.parametrize("game", WITH_WORDS)
def test_every_idea_opens_as_a_playable_card(game):
    page, ideas = WorkshopPage(Window(), game), card_ideas(find_game(game))
    assert ideas
    for place, sentences in ideas.items():
        for sentence in sentences:
            page.handle(Click(act="idea", value=f"{place}:{sentence}"))
            assert (page.notice, page.draft.faults, page.draft.card.ability) == ("", {}, sentence)
            page.handle(Click(act="cancel"))


@pytest.mark.parametrize("game", WITH_WORDS)
def test_no_menu_leads_to_a_word_that_cannot_stand_there(game):
    words, rng = find_game(game).words, Random(1)
    for place in words.places:
        typed = " "
        for _ in range(8):
            now = compose(words, typed, place)
            assert not (now.fault and now.fault.sentence), typed
            assert now.menus or now.reads, typed
            if now.menus:
                typed = rng.choice(rng.choice(now.menus)[1]).result


def test_house_rules_are_written_a_line_at_a_time():
    page, key = BalancePage(Window(), "petopolis"), "option:house_rules"
    page.handle(Click(act="question", value="compare"))
    page.handle(Click(act="type", fields={key: "you cannot have more than three stones"}))
    assert menu(page)["Add another"] == "You cannot have more than 3 stones.\n "
    page.handle(Click(act="type", fields={key: "You cannot fly\npa"}))
    assert "<mark>fly</mark>" in page.html and menu(page)["pay"] == "You cannot fly\nPay "


@pytest.mark.parametrize(
    ("kind", "sentence", "move"),
    [
        ("event", "Take a pet from the trash into your hand.", "play Newt"),
        ("skill", "Pay a stone: draw 2 cards.", "use Newt"),
        ("defense", "When any egg hatches, draw a card.", "react with Newt"),
    ],
)
def test_try_it_stops_where_the_card_works(kind, sentence, move):
    deck = petlab.load_deck("petopolis").adding(name="Newt", count=4, kind=kind, ability=sentence)
    game, fires = card_trial(find_game("petopolis"), deck, "Newt", seconds=60, seed=0)
    assert fires and move in map(str, game.decision_for(0).moves)


@pytest.mark.parametrize(("spies", "seed"), [(0, 1), (0, 18), (5, 0), (5, 2)])
def test_try_it_does_not_take_stealing_or_laying_a_skill_for_using_it(spies, seed):
    deck = petlab.load_deck("petopolis").adding(
        name="Newt", count=4, kind="skill", ability="Pay a stone: draw 2 cards."
    )
    if spies:
        spying = "When a rival lays an egg, draw a card."
        deck = deck.adding(name="Spy", count=spies, kind="defense", ability=spying)
    game, fires = card_trial(find_game("petopolis"), deck, "Newt", seconds=60, seed=seed)
    assert fires and "use Newt" in map(str, game.decision_for(0).moves)


def test_try_it_prefers_a_moment_at_which_no_step_is_skipped():
    deck = petlab.load_deck("petopolis").adding(
        name="Newt", count=4, kind="event", ability="Steal a rival's pet, then draw 2 cards."
    )
    game, _ = card_trial(find_game("petopolis"), deck, "Newt", seconds=60, seed=0)
    game.play("play Newt")
    assert game.decision.moves[0].verb == "steal"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "card", "sentence", "move"),
    [
        ("shapeshift", "Swift", "Give one of your changes to a rival.", "play Swift"),
        ("petz", "Wormie", "When this pet is fed, gain 1 gold.", "react with Wormie"),
    ],
)
def test_try_it_waits_until_the_card_has_something_to_act_on(name, card, sentence, move):
    deck = petlab.load_deck(name).changed(card, count=4, ability=sentence)
    game, fires = card_trial(find_game(name), deck, card, seconds=60, seed=0)
    before = len(game.events)
    game.play(move)
    assert fires and "silent" not in [event.kind for event in game.events[before:]]


def test_a_pet_with_an_old_keyword_opens_as_it_reads_and_takes_a_sentence():
    page = editing("Skelly", "petz")
    assert not page.draft.faults and "<mark>" not in page.html and "Comes with a potion." in page.html
    type_in(page, ability="this pet ignores two magic")
    assert page.draft.card.describe().endswith("This pet ignores 2 magic.")


def test_try_it_says_when_a_card_never_worked():
    never = "If you have at least 99 stones, draw a card."
    deck = petlab.load_deck("petopolis").adding(name="Newt", kind="event", ability=never)
    assert card_trial(find_game("petopolis"), deck, "Newt", seconds=0).fires is False
