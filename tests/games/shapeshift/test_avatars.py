from xml.etree import ElementTree

import pytest

import petlab
from petlab.games.shapeshift.avatars import figure_of
from petlab.games.shapeshift.cards import FORMS, PARTS
from petlab.games.shapeshift.portraits import card_picture, portrait
from petlab.games.shapeshift.species import BUILDS
from petlab.games.shapeshift.state import Worn
from tests.games.shapeshift.tables import avatar, table

STOCK = petlab.load_deck("shapeshift")


def wearing(*changes, deck=STOCK, theme=None):
    """Each change is a name, or a name and its host."""
    worn = [Worn(change) if isinstance(change, str) else Worn(*change) for change in changes]
    return figure_of(worn, deck.by_name, seat=1, theme=theme)


def drawing(figure):
    return str(portrait(figure, labelled=False))


@pytest.mark.rule("whole-body", "made-of", "wings")
@pytest.mark.parametrize(
    ("changes", "sentence"),
    [
        ([], "An ordinary man."),
        (["Griffin tail", ("Feral", "Griffin tail")], "A feral griffin."),
        (["Canine tail", "Bunny ears", ("Anthro", "Canine tail")], "An anthro red fox with bunny ears."),
        (["Canine tail", "Canine head", ("Taur", "Canine tail")], "A red fox taur."),
        (
            ["Age +10", "Bat wings", "Lizard head", "Canine legs"],
            "A 30-year-old man with bat wings, an iguana head and red fox legs.",
        ),
        (
            ["Dragon tail", ("Anthro", "Dragon tail"), "Wyvern torso & arms", "Tiny"],
            "A tiny anthro red dragon with a wyvern torso with wings for arms.",
        ),
        (["Stone", "Unicorn horn", "Gender"], "A woman made of stone, with a unicorn horn."),
        (["Bat wings", ("Wood", "Bat wings")], "A man with wooden bat wings."),
        (["Age -10", ("Plush", "Age -10")], "A 10-year-old boy made of plush."),
        (["Feral"], "A man, who will turn feral with the first animal change."),
    ],
)
def test_sentences(changes, sentence):
    assert wearing(*changes).sentence == sentence


@pytest.mark.rule("wings")
def test_the_playtests_dragon_has_four_wings_and_no_arms():
    parts = wearing("Dragon tail", ("Anthro", "Dragon tail"), "Wyvern torso & arms").parts
    assert (parts["wings"].shape, parts["torso"].shape) == ("dragon", "leather")
    assert "torso" not in wearing("Bird wings").parts


@pytest.mark.rule("theme")
def test_a_species_is_random_but_keeps_its_theme():
    seen = set()
    for seed in range(20):
        parts = avatar(table(changes=[["Feline legs", "Feline head"], []], seed=seed), 0).parts
        assert parts["legs"].coat == parts["head"].coat
        seen.add(parts["legs"].coat.name)
    assert len(seen) > 2


@pytest.mark.rule("all-fours")
def test_only_a_form_gives_four_legs_and_no_hands_are_needed():
    def hooves(*changes):
        return drawing(wearing("Horse legs", *changes)).count("M-8 45H8")

    assert [hooves(), *(hooves((form, "Horse legs")) for form in ("Anthro", "Feral", "Taur"))] == [2, 2, 4, 4]
    assert table(changes=[["Snake legs", "Feral"], []]).decision.seat == 0


def test_every_change_has_a_picture_of_its_own():
    changes = [card for card in STOCK if card.slot]
    assert len({drawing(wearing()), *(drawing(wearing(card.name)) for card in changes)}) == len(changes) + 1
    assert len({card_picture(card) for card in changes}) == len(changes)


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("host", ["Unicorn horn", "Snake hair", "Wyvern torso & arms"])
def test_every_change_shows_on_every_form(form, host):
    body = [host, (form.title(), host)]
    others = [card for card in STOCK if card.slot not in ("", "form", STOCK[host].slot)]
    others = [card for card in others if card.look != STOCK[host].look]
    plain = drawing(wearing(*body))
    assert [card.name for card in others if drawing(wearing(*body, card.name)) == plain] == []


@pytest.mark.slow
@pytest.mark.parametrize("look", [*BUILDS, "octopus"])
def test_any_species_can_be_drawn_in_any_slot(look):
    for slot in PARTS:
        deck = STOCK.adding(name="New", kind="animal", slot=slot, look=look)
        alone = drawing(wearing("New", deck=deck))
        assert alone != drawing(wearing())
        assert ElementTree.fromstring(drawing(wearing("New", ("Feral", "New"), deck=deck))).tag.endswith(
            "svg"
        )


def test_new_cards_borrow_what_they_can():
    deck = STOCK.adding(name="Fox ears", kind="animal", slot="ears", look="Fox")
    deck = deck.adding(name="Yak head", kind="animal", slot="head", look="yak", like="horse", art="🐂")
    deck = deck.adding(
        name="Gold", kind="optional", slot="material", look="gold", like="metal", colour="gold"
    )
    figure = wearing("Fox ears", "Yak head", "Gold", deck=deck)
    assert figure.sentence == "A man made of gold, with fox ears and a yak head."
    assert (figure.parts["ears"].shape, figure.parts["head"].shape) == ("tall", "horse")
    assert (figure.material.pattern, figure.emblems) == ("metal", ("🐂",))


def test_a_cards_words_stay_words():
    deck = STOCK.adding(name="<b>{x}", kind="animal", slot="tail", look='"><script>{0}')
    page = table(changes=[["<b>{x}"], []], deck=deck)._repr_html_()
    assert "<script>" not in page
    assert "&lt;script&gt;{0} tail" in page


def test_the_game_ends_with_a_gallery_led_by_the_winner():
    game = petlab.play_out(petlab.new_game("shapeshift", 5, seed=3))
    frames = game._repr_html_().split("<figure")[1:]
    assert len(frames) == 5
    assert avatar(game, game.outcome.winners[0]).sentence in frames[0]
